; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13
; good: 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: first lane of a constant taken for the immediate of all
; cause: The constant that is added to the offsets is taken for a splat of its first lane.
; report: none found
; found: fuzzing
; confirmed: on 13 opt's output has the immediate 0 and no trace of the other lanes

target triple = "thumbv8.1m.main-none-eabi"

define void @f(ptr %p, <4 x i32> %x, i1 %again) #0 {
entry:
  br label %loop

loop:
  %offsets = add <4 x i32> %x, <i32 0, i32 1, i32 2, i32 3>
  %at = getelementptr i32, ptr %p, <4 x i32> %offsets
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> zeroinitializer, <4 x ptr> align 4 %at, <4 x i1> splat (i1 true))
  br i1 %again, label %loop, label %exit

exit:
  ret void
}

attributes #0 = { "target-features"="+mve" }

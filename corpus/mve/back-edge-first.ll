; format: 1
; RUN: opt -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-none-eabihf -mattr=+mve < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17
; good: 18 19 20 21 22
; finding: llvm-wrong: hoisted addend lost from a phi that lists its back edge first
; witness: %p=&a[0], %out=&b[0]; a: 84 bytes, a[20..]=14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 ...; b: 16 bytes -> 34 35 36 37 3c 3d 3e 3f; LLVM gives 20 21 22 23 28 29 2a 2b
; cause: When the phi lists its back edge first, the new start is removed in place of the old one, and the addend is lost.
; report: llvm/llvm-project#78208
; found: upstream
; confirmed: on 17 opt's output starts the phi at the offsets without the 5

target triple = "thumbv8.1m.main-none-eabihf"

define void @f(ptr %p, ptr %out) #0 {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %v = phi <4 x i32> [ %v.next, %loop ], [ <i32 0, i32 2, i32 4, i32 6>, %entry ]
  %offsets = add <4 x i32> %v, splat (i32 5)
  %at = getelementptr i32, ptr %p, <4 x i32> %offsets
  %x = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %at, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %x, ptr %out, align 4
  %v.next = add <4 x i32> %v, splat (i32 8)
  %i.next = add i32 %i, 1
  %last = icmp eq i32 %i.next, 2
  br i1 %last, label %exit, label %loop

exit:
  ret void
}

attributes #0 = { "target-features"="+mve" }

; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 17 18 19 20 21 22
; good: 13 14 15 16
; finding: llvm-wrong: lane mask with a later start becomes a wrong count of elements
; pass: machine-sink
; defuse: shows code
; defuse: tame phi
; defuse: hide phi in vector/get.active.lane.mask
; defuse: hide constant in vector/get.active.lane.mask
; defuse: avoid vector/get.active.lane.mask
; defuse: avoid vector/masked.load
; defuse: gate machine-sink
; witness: %p=&a[0]; a: 128 bytes -> lane 0 of the result is 0x0; LLVM gives lane 0 of the result is 0x3020100
; cause: A lane mask whose index starts beyond its limit becomes a vctp of their negative difference, which turns every lane on.
; report: none found
; found: fuzzing
; confirmed: the assembly counts down from -3 into vctp.32

target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(ptr %p) #0 {
entry:
  %add = add i32 9, 3
  %add2 = add i32 %add, 12
  br label %loop

loop:
  %phi = phi i32 [ 12, %entry ], [ %add3, %loop ]
  %add3 = add i32 %phi, 4
  %call = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 %phi, i32 9)
  %call2 = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %call, <4 x i32> zeroinitializer)
  %cmp = icmp eq i32 %add3, %add2
  br i1 %cmp, label %exit, label %loop

exit:
  ret <4 x i32> %call2
}

attributes #0 = { "target-features"="+mve" }

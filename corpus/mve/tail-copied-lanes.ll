; format: 1
; RUN: llc -mtriple=thumbv8.1m.main-none-eabihf < %s
; component: mve
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21
; good: 22
; finding: llvm-wrong: tail predication leaves a copy out of the inactive lanes
; witness: %p=&a[0], %rest=<-7, 0xc732dc35, 3, 0x7fffffff>, %k=<-1, -3, 16, 0>; a: 16 bytes, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f -> lane 3 of the result is 0x7fffffff; LLVM gives lane 3 of the result is 0xf0e0d0c
; cause: The copy that fills the inactive lanes comes under the loop's predicate, so they keep the previous iteration's value.
; report: llvm/llvm-project#163941
; found: upstream
; confirmed: on 21 the assembly has the vmov of %rest between dlstp and letp

target triple = "thumbv8.1m.main-none-eabihf"

define <4 x i32> @f(ptr %p, <4 x i32> %rest, <4 x i32> %k) #0 {
entry:
  br label %loop

loop:
  %left = phi i32 [ 7, %entry ], [ %left.next, %loop ]
  %active = call <4 x i1> @llvm.arm.mve.vctp32(i32 %left)
  %old = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %active, <4 x i32> zeroinitializer)
  %sum = add <4 x i32> %old, %k
  %x = select <4 x i1> %active, <4 x i32> %sum, <4 x i32> %rest
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %x, ptr align 4 %p, <4 x i1> %active)
  %left.next = add i32 %left, -4
  %last = icmp sle i32 %left, 4
  br i1 %last, label %exit, label %loop

exit:
  ret <4 x i32> %x
}

attributes #0 = { "target-features"="+mve" }

; One function for each fault of LLVM 22 that Go avoids, named after its hazard rule.

target triple = "thumbv8.1m.main-none-eabi"

; 3 << iv is hoisted as iv << 3.
define void @shift-amount(ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %o = shl <4 x i32> splat (i32 3), %iv
  %a = getelementptr i32, ptr %p, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 1)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The phi gains 9, and with it the increment that is stored after the loop.
define void @shared-increment(ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %o = add <4 x i32> %iv, splat (i32 9)
  %a = getelementptr i32, ptr %p, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop
exit:
  %beside = getelementptr i8, ptr %out, i32 16
  store <4 x i32> %iv.next, ptr %beside, align 4
  ret void
}

; The phi starts below zero once -4 is hoisted, so the increment that keeps nuw wraps.
define void @increment-flags(ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %base = getelementptr i8, ptr %p, i32 32
  %o = add <4 x i32> %iv, splat (i32 -4)
  %a = getelementptr [2 x i32], ptr %base, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add nuw <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The new increment goes before the instruction ahead of the branch, and the latch has none.
define void @bare-latch(ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %latch ]
  %o = mul <4 x i32> %iv, splat (i32 3)
  %a = getelementptr i64, ptr %p, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %latch
latch:
  br label %loop
exit:
  ret void
}

; A step of 512 bytes becomes a write-back, whose immediate ends at 508.
define void @immediate(ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %a = getelementptr i32, ptr %p, <4 x i32> %iv
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 128)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The increment is replaced by addresses, also where it is stored.
define void @write-back-users(ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %a = getelementptr i32, ptr %p, <4 x i32> %iv
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop
exit:
  %beside = getelementptr i8, ptr %out, i32 16
  store <4 x i32> %iv.next, ptr %beside, align 4
  ret void
}

; Only odd iterations reach the gather that is to advance the phi.
define void @write-back-skipped(ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %latch ]
  %odd = trunc i32 %i to i1
  br i1 %odd, label %then, label %latch
then:
  %a = getelementptr i32, ptr %p, <4 x i32> %iv
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  br label %latch
latch:
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; The base is added before the loop, but computed in it.
define void @write-back-base(ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %base = getelementptr i32, ptr %p, i32 %i
  %a = getelementptr i32, ptr %base, <4 x i32> %iv
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; Neither of the two inner indices is a vector.
define <4 x i32> @scalar-chain(ptr %p) {
  %q = getelementptr i32, ptr %p, i32 1
  %r = getelementptr i32, ptr %q, i32 2
  %a = getelementptr i32, ptr %r, <4 x i32> <i32 0, i32 5, i32 2, i32 9>
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  ret <4 x i32> %g
}

; The index i8 -1 is merged as 255.
define <4 x i32> @merged-offsets(ptr %p) {
  %q = getelementptr i32, ptr %p, <4 x i32> <i32 1, i32 5, i32 2, i32 9>
  %a = getelementptr i32, <4 x ptr> %q, i8 -1
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  ret <4 x i32> %g
}

; Offsets of 16 bits are cut to the 8 that a lane of this gather holds.
define <16 x i8> @wide-offsets(ptr %p, ptr %offsets) {
  %x = load <16 x i16>, ptr %offsets, align 2
  %small = and <16 x i16> %x, splat (i16 511)
  %o = zext <16 x i16> %small to <16 x i32>
  %a = getelementptr i8, ptr %p, <16 x i32> %o
  %g = call <16 x i8> @llvm.masked.gather.v16i8.v16p0(<16 x ptr> align 1 %a, <16 x i1> splat (i1 true), <16 x i8> poison)
  ret <16 x i8> %g
}

; The offsets are truncated to the type of the data, which is no integer.
define void @float-offsets(ptr %p, ptr %out) "target-features"="+mve.fp" {
  %a = getelementptr half, ptr %p, <8 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21>
  %g = call <8 x half> @llvm.masked.gather.v8f16.v8p0(<8 x ptr> align 2 %a, <8 x i1> splat (i1 true), <8 x half> poison)
  store <8 x half> %g, ptr %out, align 2
  ret void
}

; The gather absorbs the extension, and the select gets one wide and one narrow operand.
define <4 x i32> @narrow-pass-through(ptr %p, <4 x i32> %x) {
  %m = icmp sgt <4 x i32> %x, zeroinitializer
  %a = getelementptr i8, ptr %p, <4 x i32> <i32 0, i32 5, i32 2, i32 9>
  %g = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> align 1 %a, <4 x i1> %m, <4 x i8> splat (i8 -7))
  %w = sext <4 x i8> %g to <4 x i32>
  ret <4 x i32> %w
}

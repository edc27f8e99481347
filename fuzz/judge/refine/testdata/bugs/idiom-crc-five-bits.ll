; command: opt -passes=loop-idiom
; why: A CRC narrower than a byte is used as a table index without being moved up to the byte's top bits.
; report: llvm/llvm-project#213040
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
define i5 @f(i5 %state, i8 %byte) {
entry:
  br label %bit
bit:
  %k = phi i32 [ 0, %entry ], [ %k1, %bit ]
  %s = phi i5 [ %state, %entry ], [ %s1, %bit ]
  %b = phi i8 [ %byte, %entry ], [ %b1, %bit ]
  %bw = trunc i8 %b to i5
  %mix = xor i5 %s, %bw
  %top = icmp slt i5 %mix, 0
  %up = shl i5 %s, 1
  %red = xor i5 %up, 9
  %s1 = select i1 %top, i5 %red, i5 %up
  %b1 = shl i8 %b, 1
  %k1 = add nuw nsw i32 %k, 1
  %more = icmp ult i32 %k, 7
  br i1 %more, label %bit, label %end
end:
  ret i5 %s1
}

; command: opt -passes=loop-fusion
; why: The loops are fused although the second reads a fixed cell that the first goes on writing.
; report: llvm/llvm-project#191238
target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
define void @f(ptr noalias %total, ptr noalias %data) {
entry:
  br label %sum
sum:
  %i = phi i64 [ 0, %entry ], [ %i1, %sum ]
  %sq = mul i64 %i, %i
  store i64 %sq, ptr %total
  %i1 = add nuw nsw i64 %i, 1
  %m1 = icmp ne i64 %i1, 6
  br i1 %m1, label %sum, label %mid
mid:
  br label %scale
scale:
  %j = phi i64 [ 0, %mid ], [ %j1, %scale ]
  %t = load i64, ptr %total
  %d = sub i64 %t, %j
  %p = getelementptr inbounds i64, ptr %data, i64 %j
  store i64 %d, ptr %p
  %j1 = add nuw nsw i64 %j, 1
  %m2 = icmp ne i64 %j1, 6
  br i1 %m2, label %scale, label %done
done:
  ret void
}

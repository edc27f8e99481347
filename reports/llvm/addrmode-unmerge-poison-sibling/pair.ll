target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i8 @src(ptr %p, i1 %c) {
entry:
  %base = load ptr, ptr %p
  %far = getelementptr inbounds i8, ptr %base, i64 100000
  %to = select i1 %c, ptr blockaddress(@src, %big), ptr blockaddress(@src, %small)
  indirectbr ptr %to, [label %big, label %small]

big:
  call void @keep(ptr %far)
  ret i8 0

small:
  %near = getelementptr i8, ptr %base, i64 1
  %v = load i8, ptr %near
  ret i8 %v
}

declare void @keep(ptr)

define i8 @tgt(ptr %p, i1 %c) {
entry:
  %base = load ptr, ptr %p, align 8
  %far = getelementptr inbounds i8, ptr %base, i64 100000
  %to = select i1 %c, ptr blockaddress(@tgt, %big), ptr blockaddress(@tgt, %small)
  indirectbr ptr %to, [label %big, label %small]

big:
  call void @keep(ptr %far)
  ret i8 0

small:
  %near = getelementptr i8, ptr %far, i64 -99999
  %v = load i8, ptr %near, align 1
  ret i8 %v
}

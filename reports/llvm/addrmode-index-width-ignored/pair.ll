target datalayout = "e-m:e-p:64:64:64:32-i64:64-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @src(ptr %p, i64 %i, i1 %c) {
entry:
  %n = ptrtoint ptr %p to i64
  %sum = add i64 %n, %i
  %a = inttoptr i64 %sum to ptr
  %b = getelementptr i8, ptr %a, i32 4
  br i1 %c, label %use, label %no

use:
  call void @report(ptr %b)
  ret void

no:
  ret void
}

declare void @report(ptr) #0

define void @tgt(ptr %p, i64 %i, i1 %c) {
entry:
  br i1 %c, label %use, label %no

use:
  %sunkaddr = getelementptr i8, ptr %p, i64 %i
  %sunkaddr1 = getelementptr i8, ptr %sunkaddr, i64 4
  call void @report(ptr %sunkaddr1)
  ret void

no:
  ret void
}

attributes #0 = { cold }

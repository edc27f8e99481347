; command: opt -passes=slp-vectorizer
; why: The subtraction joins the other lane as an addition of the negated constant and keeps nuw.
; report: llvm/llvm-project#209023
target triple = "x86_64-unknown-linux-gnu"
define void @f(ptr %span) {
  %lenp = getelementptr inbounds i8, ptr %span, i64 8
  %pos = load i64, ptr %span
  %len = load i64, ptr %lenp
  %pos2 = add nuw i64 %pos, 12
  %len2 = sub nuw i64 %len, 12
  store i64 %pos2, ptr %span
  store i64 %len2, ptr %lenp
  ret void
}

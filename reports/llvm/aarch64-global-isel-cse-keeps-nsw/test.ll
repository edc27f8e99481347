; RUN: llc -O2 -global-isel -mtriple=aarch64-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target triple = "aarch64-linux-gnu"

define i1 @f(i64 %x, i64 %x2) {
entry:
  %sub = sub i64 %x, %x2
  %sub2 = sub nsw i64 %x, %x2
  %select = select i1 false, i64 %sub2, i64 %sub
  %cmp = icmp sgt i64 %select, 0
  ret i1 %cmp
}

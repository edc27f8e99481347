; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target triple = "x86_64-unknown-linux-gnu"

define i20 @f(ptr %p) {
entry:
  %load = load <6 x i20>, ptr %p
  %extract = extractelement <6 x i20> %load, i32 1
  ret i20 %extract
}

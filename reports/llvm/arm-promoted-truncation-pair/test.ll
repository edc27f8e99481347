; RUN: llc -mtriple=armv7a-unknown-linux-gnueabihf < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-unknown-linux-gnueabihf"

define i1 @f(i8 zeroext %x) {
  %wide = zext i8 %x to i24
  %byte = trunc i24 %wide to i8
  %low = trunc i8 %byte to i6
  %half = zext i6 %low to i16
  %r = icmp ule i16 %half, 9
  ret i1 %r
}

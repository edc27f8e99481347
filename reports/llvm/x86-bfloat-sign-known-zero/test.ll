; RUN: llc -O2 -mtriple=x86_64-unknown-linux-gnu < %s | FileCheck %s
; With the fix built, llvm/utils/update_llc_test_checks.py writes the checks.

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, bfloat %x) {
entry:
  %fsub = fsub bfloat %x, 0xR7F80
  %bitcast = bitcast bfloat %fsub to i16
  %and = and i16 %bitcast, -32768
  %bitcast2 = bitcast i16 %and to bfloat
  store bfloat %bitcast2, ptr %p, align 4
  ret void
}

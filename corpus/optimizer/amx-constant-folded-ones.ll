; format: 1
; RUN: opt -passes='instcombine<no-verify-fixpoint>' -S < %s
; component: optimizer
; passes: instcombine
; kind: crash
; bad: 22
; finding: llvm-crash: SIGSEGV at Constant::getAllOnesValue in instcombine<max-iterations=1;no-verify-fixpoint>
; pass: instcombine<max-iterations=1;no-verify-fixpoint>
; defuse: shows crash
; defuse: crash SIGSEGV at Constant::getAllOnesValue in instcombine<max-iterations=1;no-verify-fixpoint>
; bug: amx-constant-folded

define void @f() {
entry:
  %bitcast = bitcast <256 x i32> splat (i32 -1) to x86_amx
  %bitcast2 = bitcast x86_amx %bitcast to <256 x i32>
  ret void
}

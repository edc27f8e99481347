; format: 1
; RUN: opt -S -passes='instcombine<no-verify-fixpoint>' < %s
; component: optimizer
; kind: crash
; bad: 18 19 20 21 22
; finding: llvm-crash: the verifier rejects the output in instcombine ;; bitcast x86.tdpbssd.internal
; pass: instcombine
; defuse: shows crash
; defuse: vague-crash the verifier rejects the output
; defuse: hide constant in vector/bitcast
; defuse: avoid x86.tdpbssd.internal
; defuse: gate instcombine
; cause: A bitcast of a constant to x86_amx is folded to a constant of that type, which cannot exist.
; report: none found
; found: seeds
; confirmed: the verifier rejects the output
; since: 2026-12-31

define void @f() {
entry:
  %bitcast = bitcast <256 x i32> zeroinitializer to x86_amx
  %bitcast2 = bitcast <256 x i32> zeroinitializer to x86_amx
  %bitcast3 = bitcast <256 x i32> zeroinitializer to x86_amx
  %call = call x86_amx @llvm.x86.tdpbssd.internal(i16 1, i16 4, i16 4, x86_amx %bitcast, x86_amx %bitcast2, x86_amx %bitcast3)
  ret void
}

declare x86_amx @llvm.x86.tdpbssd.internal(i16, i16, i16, x86_amx, x86_amx, x86_amx)

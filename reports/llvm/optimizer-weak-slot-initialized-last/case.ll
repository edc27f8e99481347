; format: 1
; RUN: opt -passes=objc-arc -S < %s
; component: optimizer
; kind: crash
; bad: 15 16 17 18 19 20 21 22
; finding: llvm-crash: SIGSEGV at ObjCARCOptPass::run in objc-arc ;; alloca objc.destroyWeak objc.initWeak
; pass: objc-arc
; defuse: shows crash
; defuse: vague-crash SIGSEGV at ObjCARCOptPass::run in objc-arc
; defuse: hide alloca in objc.destroyWeak
; defuse: hide alloca in objc.initWeak
; defuse: hide argument in objc.initWeak
; defuse: avoid objc.destroyWeak
; defuse: avoid objc.initWeak
; defuse: gate objc-arc
; cause: objc-arc dies as it deletes the calls on a weak slot that is destroyed before it is initialized.
; report: none found
; found: seeds
; confirmed: opt alone crashes
; since: 2026-12-31

define void @f(ptr %p) {
entry:
  %alloca = alloca ptr, i32 0, align 8
  call void @llvm.objc.destroyWeak(ptr %alloca)
  %call = call ptr @llvm.objc.initWeak(ptr %alloca, ptr %p)
  ret void
}

declare void @llvm.objc.destroyWeak(ptr)

declare ptr @llvm.objc.initWeak(ptr, ptr)

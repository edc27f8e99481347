; format: 1
; RUN: opt -passes=tailcallelim -S < %s
; component: optimizer
; kind: wrong
; bad: 13 14 15 16 17 18 19 20 21 22
; finding: llvm-wrong: new undefined behaviour: memory access to an object whose life has ended in tailcallelim ;; alloca call lifetime.end store
; pass: tailcallelim
; defuse: shows code
; defuse: hide alloca in call
; defuse: hide alloca in store
; defuse: avoid lifetime.end
; defuse: gate tailcallelim
; witness: %x=2; @_Z15globalIncrementPKi #154 does not return -> expected it gets to a call @_Z15globalIncrementPKi(the address of a local or heap object), which does not return; got memory access to an object whose life has ended
; cause: A recursion becomes a loop that ends the life of an alloca and uses it again, where no marker starts it.
; report: none found
; found: seeds
; confirmed: the output stores to the slot after its lifetime.end
; since: 2026-12-31

define void @f(i32 %x) {
entry:
  %alloca = alloca i32, align 4
  store i32 0, ptr %alloca, align 2
  call void @_Z15globalIncrementPKi(ptr %alloca)
  call void @f(i32 0)
  call void @llvm.lifetime.end.p0(ptr %alloca)
  ret void
}

declare void @_Z15globalIncrementPKi(ptr captures(none) readonly) #0

declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { nofree noinline norecurse nounwind uwtable }
attributes #1 = { nounwind willreturn memory(argmem: readwrite) }

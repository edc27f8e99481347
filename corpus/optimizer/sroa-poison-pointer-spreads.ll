; format: 1
; RUN: opt -passes='sroa<preserve-cfg>' -S < %s
; component: optimizer
; passes: sroa<preserve-cfg>
; kind: wrong
; bad: 22
; finding: llvm-wrong: poison appeared in sroa ;; alloca load store
; pass: sroa
; defuse: shows code
; defuse: define argument
; defuse: hide alloca in store
; defuse: hide alloca in vector/load
; defuse: gate sroa
; witness: %x={<poison, poison>, <poison, poison>}; a: 1 bytes of noise 3917; b: 1 bytes of noise 3387 -> expected <0, 0, poison, poison, poison, poison, poison, poison, poison, poison, poison, poison, ...>; got <poison, poison, poison, poison, poison, poison, poison, poison, poison, poison, poison, poison, ...>
; bug: sroa-poison-byte-spreads

target datalayout = "e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:32:64-f32:32:32-f64:64:64-v64:64:64-v128:128:128-a0:0:64-n8:16:32:64"

define <16 x i8> @f({ <2 x ptr>, <2 x ptr> } %x) {
entry:
  %alloca = alloca { <2 x ptr>, <2 x ptr> }
  store { <2 x ptr>, <2 x ptr> } %x, ptr %alloca
  store i16 0, ptr %alloca, align 1
  %load = load <16 x i8>, ptr %alloca
  ret <16 x i8> %load
}

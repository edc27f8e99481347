; format: 1
; RUN: llc -start-before=arm-isel -stop-after=finalize-isel -simplify-mir -mtriple=thumbv8a-unknown-linux-gnueabihf -O3 < %s
; component: arm
; kind: differ
; bad: 22
; finding: differ: address in another form: neither is cheaper
; cause: Go selects `str =0, [v33b, #1]!` (t2STR_PRE), LLVM `str =0, [v33b, #1]` (t2STRi12); Go needs 3 integer instructions, LLVM 3
; acknowledged: Even: Go writes the address back where LLVM uses an offset.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8a-unknown-linux-gnueabihf"

define i8 @f(ptr %p, i32 %x) {
entry:
  %gep = getelementptr i8, ptr %p, i32 1
  %ptrtoint = ptrtoint ptr %gep to i32
  %add = add i32 %ptrtoint, %x
  %inttoptr = inttoptr i32 %add to ptr
  store i32 0, ptr %inttoptr, align 1
  %ptrtoint2 = ptrtoint ptr %inttoptr to i32
  %trunc = trunc i32 %ptrtoint2 to i8
  %trunc2 = trunc i32 %x to i8
  %sub = sub i8 %trunc, %trunc2
  ret i8 %sub
}

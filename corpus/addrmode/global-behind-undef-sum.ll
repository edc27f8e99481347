; format: 1
; RUN: opt -S -passes='require<profile-summary>,function(codegenprepare)' -mtriple=armv7a-linux-gnueabihf -addr-sink-new-phis -cgpp-huge-func=0 -disable-cgp-select2branch < %s
; component: addrmode
; flags: -addr-sink-new-phis -cgpp-huge-func=0 -disable-cgp-select2branch
; kind: differ
; bad: 22
; finding: differ: the global differs: neither is cheaper
; cause: the global of argument %gep2 in `call void @rarely.p0(ptr %gep2)`
; acknowledged: Even: the index adds undef, which Go takes for 0 and LLVM leaves in a register.

target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "armv7a-linux-gnueabihf"

@g = external global [512 x i8]

define void @f() {
entry:
  %add = add nuw i8 0, undef
  %zext = zext i8 %add to i16
  %gep = getelementptr i8, ptr @g, i16 %zext
  %gep2 = getelementptr i64, ptr %gep, i16 1
  br label %exit

exit:
  call void @rarely.p0(ptr %gep2)
  ret void
}

declare void @rarely.p0(ptr) #0

attributes #0 = { cold }

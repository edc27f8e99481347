; command: opt -passes=verify
; why: opt changes nothing. The address is the output's block and the callee is the baseline's.
define i8 @jump(ptr %where) noinline {
  indirectbr ptr %where, [label %left, label %right]
left:
  ret i8 11
right:
  ret i8 93
}
define i8 @go(i1 %c) {
  %where = select i1 %c, ptr blockaddress(@jump, %left), ptr blockaddress(@jump, %right)
  %r = call i8 @jump(ptr %where)
  ret i8 %r
}

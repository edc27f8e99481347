; command: opt -passes=default<O2>
; why: writing through a readonly parameter is undefined, byval or not.
define i32 @scratch(ptr noalias readonly byval(i32) align 4 %copy) {
  %before = load i32, ptr %copy
  store i32 4242, ptr %copy
  call void @nothing()
  %after = load i32, ptr %copy
  ret i32 %after
}
declare void @nothing()

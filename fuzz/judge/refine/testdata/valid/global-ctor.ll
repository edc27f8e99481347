; command: opt -passes=default<O2>
; why: constructors run before @get_limit, so it returns 613.
@limit = internal global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @setup, ptr null }]
define internal void @setup() {
  store i32 613, ptr @limit
  ret void
}
define i32 @get_limit() {
  %v = load i32, ptr @limit
  ret i32 %v
}

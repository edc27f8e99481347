; command: opt -passes=default<O2>
; why: what the callee writes is poison once it returns.
define void @wipe(ptr dead_on_return %p) noinline {
  store i32 31, ptr %p
  ret void
}
define void @caller(ptr %p) {
  call void @wipe(ptr dead_on_return %p)
  ret void
}

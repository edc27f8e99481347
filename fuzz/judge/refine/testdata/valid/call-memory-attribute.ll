; command: opt -passes=default<O2>
; why: %c=true breaks the call's attributes.
define void @cond(ptr %q, i1 %c) noinline {
  br i1 %c, label %w, label %e
w:
  store i32 55, ptr %q
  br label %e
e:
  ret void
}
define i32 @around(ptr %p, i1 %c) {
  store i32 21, ptr %p
  call void @cond(ptr readonly %p, i1 %c) memory(argmem: read)
  %v = load i32, ptr %p
  ret i32 %v
}

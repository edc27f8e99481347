; command: opt -passes=default<O2>
; why: inputs on which @clamp does not return its argument break `returned`.
define i32 @clamp(i32 returned %x) noinline {
  %y = and i32 %x, 1023
  ret i32 %y
}
define i32 @use(i32 %x) {
  %r = call i32 @clamp(i32 %x)
  ret i32 %r
}

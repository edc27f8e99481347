; command: opt -passes=ipsccp
; why: A recursive call that widens its own arguments is not visited again, so the first argument stays a constant.
; report: llvm/llvm-project#219503
@hops = global i32 0
define internal void @hop(i8 %now, i8 %then) {
entry:
  %stop = icmp eq i8 %now, 90
  br i1 %stop, label %base, label %again
again:
  call void @hop(i8 %then, i8 90)
  ret void
base:
  store i32 6, ptr @hops
  ret void
}
define i32 @f() {
  call void @hop(i8 1, i8 1)
  %r = load i32, ptr @hops
  ret i32 %r
}

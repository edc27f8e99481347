; command: opt -passes=default<O2>
; why: a noalias result is storage that the caller cannot otherwise see.
define noalias ptr @pick(ptr %pool) noinline {
  %p = load ptr, ptr %pool
  ret ptr %p
}
define i32 @fresh(ptr %pool, ptr %old) {
  %p = call ptr @pick(ptr %pool)
  store i32 12, ptr %old
  store i32 99, ptr %p
  %v = load i32, ptr %old
  ret i32 %v
}

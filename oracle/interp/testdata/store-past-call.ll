; refuted: @publish sees other bytes (a documented limit).
declare void @publish(ptr)
define void @src(ptr %box) {
  store i32 6400, ptr %box
  call void @publish(ptr %box)
  ret void
}
define void @tgt(ptr %box) {
  call void @publish(ptr %box)
  store i32 6400, ptr %box
  ret void
}

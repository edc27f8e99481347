; command: opt -passes=verify
; why: an atomic operation without align is aligned to its size, not to its type's ABI alignment.
define i64 @swap_in(ptr %cell, i64 %fresh) {
  %pair = cmpxchg ptr %cell, i64 0, i64 %fresh seq_cst seq_cst
  %old = extractvalue { i64, i1 } %pair, 0
  ret i64 %old
}

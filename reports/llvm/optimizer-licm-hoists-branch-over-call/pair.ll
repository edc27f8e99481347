define void @src(ptr %p, i1 %c) {
entry:
  br label %loop

loop:
  call void @unknown.effect()
  br i1 %c, label %bb, label %loop

bb:
  %gep = getelementptr i32, ptr %p, i64 0
  store i32 0, ptr %gep, align 4
  br label %loop
}

declare void @unknown.effect()

define void @tgt(ptr %p, i1 %c) {
entry:
  %gep = getelementptr i32, ptr %p, i64 0
  br i1 %c, label %bb.licm, label %loop.backedge.licm

bb.licm:
  br label %loop.backedge.licm

loop.backedge.licm:
  br label %loop

loop:
  call void @unknown.effect()
  br i1 %c, label %bb, label %loop.backedge

loop.backedge:
  br label %loop

bb:
  store i32 0, ptr %gep, align 4
  br label %loop.backedge
}

; command: opt -passes=default<O2>
; why: sret(T) points to a whole T, but the buffer is cut to 8 bytes.
define void @maybe(ptr sret([6 x i64]) align 8 %out, i1 %wanted) {
entry:
  br i1 %wanted, label %fetch, label %done
fetch:
  %last = getelementptr i8, ptr %out, i64 40
  %v = load i64, ptr %last
  br label %done
done:
  %r = phi i64 [ %v, %fetch ], [ 77, %entry ]
  store i64 %r, ptr %out
  ret void
}

; command: opt -passes=lower-matrix-intrinsics
; why: the pass stores a matrix column by column on purpose. With %loud=false it can be compared.
define void @transposed(<4 x i32> %m, ptr %out, i1 %loud) {
  %t = call <4 x i32> @llvm.matrix.transpose.v4i32(<4 x i32> %m, i32 2, i32 2)
  br i1 %loud, label %write, label %done
write:
  store volatile <4 x i32> %t, ptr %out, align 4
  br label %done
done:
  ret void
}
declare <4 x i32> @llvm.matrix.transpose.v4i32(<4 x i32>, i32, i32)

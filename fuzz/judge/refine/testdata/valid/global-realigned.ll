; command: opt -passes=infer-alignment
; why: the output raises the alignment of @table along with the load's.
target triple = "riscv64-linux-gnu"
@table = dso_local global [1216 x i8] zeroinitializer, align 16
define <32 x float> @row() {
  %v = load <32 x float>, ptr @table, align 4
  ret <32 x float> %v
}

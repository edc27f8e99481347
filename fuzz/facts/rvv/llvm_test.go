package rvv_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/internal/judgetest"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestRealCodeAgrees(t *testing.T) {
	const source = `
void use(void *);
void identity(float *m) { m[0] = 1; m[1] = 0; m[2] = 0; m[3] = 1; }
void seed(long *s) { s[0] = 11; s[1] = 22; s[2] = 33; s[3] = 44; }
void narrow(int *s) { s[0] = 1; s[2] = 2; s[4] = 3; }
void cleared(void) { int counts[32] = {0}; use(counts); }
void greet(char *to) { __builtin_memcpy(to, "hello\n", 7); }
int pick(int *p, int x) { switch (*p) { case 0: return x; case 7: return p[1]; } return p[2] == x; }
void scale(float *to, const float *from, int n, int row) { for (int i = 0; i < n; i++) to[row + i] = 2 * from[i]; }`
	text := llvmtest.Clang(t, "c", source, "-O2", "--target=riscv64-linux-gnu", "-march=rv64gcv", "-ffreestanding")
	for _, r := range judgetest.Text(t, "rvv", llvmtest.Release(t), llvm.Config{}, text) {
		assert.Equal(t, verdict.Agree, r.Verdict, "%s: %s", r.Function, r.Detail)
		assert.NotEmpty(t, r.Facts, r.Function)
	}
}

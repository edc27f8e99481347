package scev_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/scev"
)

// loopsInARow returns a function of guarded array loops, each below all the conditions of those before it.
func loopsInARow(loops int) string {
	var text strings.Builder
	text.WriteString("define void @f(ptr %p, ptr %sizes) {\nentry:\n  br label %before0\n")
	for i := range loops {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "$", fmt.Sprint(i+1)).Replace(`before#:
  %size# = getelementptr inbounds i32, ptr %sizes, i64 #
  %n# = load i32, ptr %size#
  %some# = icmp sgt i32 %n#, 0
  br i1 %some#, label %loop#, label %done
loop#:
  %i# = phi i32 [ 0, %before# ], [ %next#, %loop# ]
  %wide# = sext i32 %i# to i64
  %slot# = getelementptr inbounds i32, ptr %p, i64 %wide#
  %old# = load i32, ptr %slot#
  %new# = add nsw i32 %old#, %i#
  store i32 %new#, ptr %slot#
  %next# = add nsw i32 %i#, 1
  %more# = icmp slt i32 %next#, %n#
  br i1 %more#, label %loop#, label %before$
`))
	}
	fmt.Fprintf(&text, "before%d:\n  br label %%done\ndone:\n  ret void\n}\n", loops)
	return text.String()
}

// BenchmarkScaling shows how the time for one instruction grows with the function.
func BenchmarkScaling(b *testing.B) {
	for _, loops := range []int{4, 40, 400} {
		f := parse(b, loopsInARow(loops)).Func("f")
		b.Run(fmt.Sprint(loops, "-loops"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				scev.Report(f, nil)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*f.Size()), "ns/instr")
		})
	}
}

// BenchmarkFile analyses every function of the IR file that SCEV_BENCH_FILE names; by default the probes.
func BenchmarkFile(b *testing.B) {
	path := os.Getenv("SCEV_BENCH_FILE")
	if path == "" {
		path = "../../corpus/scev/probes.ll"
	}
	text, err := os.ReadFile(path)
	require.NoError(b, err)
	funcs := parse(b, string(text)).Definitions()
	b.Run("report", func(b *testing.B) {
		for b.Loop() {
			for _, f := range funcs {
				scev.Report(f, nil)
			}
		}
	})
	b.Run("library", func(b *testing.B) {
		for b.Loop() {
			for _, f := range funcs {
				a := scev.New(f)
				_ = a.String()
				a.Close()
			}
		}
	})
}

package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

func TestAFaultFiresOnItsPatternAlone(t *testing.T) {
	const text = `define i1 @f(<2 x i8> %x, ptr %p) {
  %a = load <2 x i8>, ptr %p
  %b = add nsw <2 x i8> %a, %x
  %c = add nsw <2 x i8> %x, %a
  %d = tail call i8 @g()
  %e = icmp samesign ult i8 %d, 3
  ret i1 %e
}
define <2 x i8> @h(<2 x i8> %a) {
  %b = add <2 x i8> %a, %a
  ret <2 x i8> %b
}
declare i8 @g()
`
	m, err := ir.Parse("a.ll", text)
	require.NoError(t, err)
	patterns := patternsOf(m)
	require.Equal(t, []pattern{{"add", "<2 x i8>", "load"}, {"icmp ult", "i8", "call"}}, patterns)
	filter := func(f drawnFault) (string, error) {
		awk := exec.CommandContext(t.Context(), "awk", f.Awk)
		awk.Stdin = strings.NewReader(text)
		out, err := awk.Output()
		return string(out), err
	}
	for i, edit := range [][2]string{{"  %b = add nsw", "%b = sub"}, {"  %e = icmp samesign ult", "%e = icmp slt"}} {
		out, err := filter(patterns[i].fault(false))
		require.NoError(t, err)
		assert.Equal(t, strings.Replace(text, edit[0], edit[1], 1), out)
		_, err = filter(patterns[i].fault(true))
		assert.Error(t, err)
	}
	_, err = filter(pattern{"add", "i8", "load"}.fault(true))
	assert.NoError(t, err)
}

package entry_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/internal/entry"
)

func FuzzParser(f *testing.F) { fromFiles(f, entry.FuzzParser, "corpus/*/*.ll") }
func FuzzScevReader(f *testing.F) {
	fromFiles(f, entry.FuzzScevReader, "oracle/llvm/scevprint/testdata/*.txt")
}
func FuzzMIRReader(f *testing.F) { fromFiles(f, entry.FuzzMIRReader, "oracle/llvm/mir/testdata/*.mir") }
func FuzzScev(f *testing.F)      { fromBytes(f, entry.FuzzScev) }
func FuzzAddrmode(f *testing.F)  { fromBytes(f, entry.FuzzAddrmode) }
func FuzzArm(f *testing.F)       { fromBytes(f, entry.FuzzArm) }
func FuzzMve(f *testing.F)       { fromBytes(f, entry.FuzzMve) }
func FuzzRvv(f *testing.F)       { fromBytes(f, entry.FuzzRvv) }

func fromFiles(f *testing.F, point func([]byte) int, pattern string) {
	paths, err := filepath.Glob(filepath.Join("..", "..", pattern))
	require.NoError(f, err)
	require.NotEmpty(f, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		require.Equal(f, 1, point(data), path)
		f.Add(data)
	}
	f.Fuzz(func(_ *testing.T, data []byte) { point(data) })
}

// Runs of one byte make every choice the same, which is where a generator would fail to end.
func fromBytes(f *testing.F, point func([]byte) int) {
	require.Equal(f, 1, point(nil))
	for _, b := range []string{"\x00", "\x01", "\x63", "\xff", "lockstep"} {
		f.Add([]byte(strings.Repeat(b, 600)))
	}
	f.Fuzz(func(_ *testing.T, data []byte) { point(data) })
}

func TestEveryModelHasAnEntry(t *testing.T) {
	source, err := os.ReadFile("entry.go")
	require.NoError(t, err)
	for _, name := range preset.Names() {
		if kinds, _ := preset.Named(name).Facts(); kinds == nil {
			continue
		}
		assert.Contains(t, strings.ToLower(string(source)), "func fuzz"+name+`(data []byte) int { return component("`+name+`"`)
	}
}

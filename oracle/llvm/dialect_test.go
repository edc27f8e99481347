package llvm_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Every installed release must accept its dialect of the probes, and print something that reads back as the same
// functions. LLVM 22 is always among them.
func TestInstalledReleasesReadTheirDialects(t *testing.T) {
	paths, err := filepath.Glob("../../corpus/*/probes.ll")
	require.NoError(t, err)
	paths = append(paths, "internal/dialect/testdata/recent.ll")
	releases := llvm.Installed()
	require.NotEmpty(t, releases)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		original, err := ir.Parse(path, string(data))
		require.NoError(t, err)
		for _, release := range releases {
			m := original.Clone()
			release.Lower(m)
			require.NoError(t, ir.Verify(m))
			text, err := release.Write(m)
			for err != nil {
				var refusal *ir.InexpressibleError
				require.ErrorAs(t, err, &refusal)
				require.True(t, strings.HasPrefix(refusal.What, "llvm."), err)
				m.Func(refusal.Function).Erase()
				text, err = release.Write(m)
			}
			out, err := release.Run(t.Context(), llvm.Command{Tool: "opt", Args: []string{"-S"}}, []byte(text))
			require.NoError(t, err)
			require.Empty(t, string(out.Stderr), "%s on %s", path, release.Version)
			back, err := release.Read(out.Stdout)
			require.NoError(t, err)
			require.NoError(t, ir.Verify(back))
			for _, f := range m.Definitions() {
				require.Equal(t, outline(f), outline(back.Func(f.Name)), "@%s of %s on %s", f.Name, path, release.Version)
			}
		}
	}
}

// outline lists what must survive a release: each instruction's name, operation, flags and type.
func outline(f *ir.Func) (lines []string) {
	names := ir.NamesOf(f)
	for v := range f.Instrs() {
		if v.Op != ir.BitCast {
			lines = append(lines, strings.Join([]string{names.ValueName(v), v.Op.String(), v.Flags.String(), v.Type.String(), v.Intrinsic()}, " "))
		}
	}
	return lines
}

//go:build linux

package machine

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// attempts builds a function that makes one system call, and returns a call of it for each list of words. The address
// of a file's name is BufferStart.
func attempts(t *testing.T, target testTarget, instruction, registers, file string, words ...[]uint64) []Result {
	word := fmt.Sprint("i", 8*target.machine.WordBytes)
	text := fmt.Sprintf(`define W @f(W %%n, W %%a, W %%b, W %%c) {
  %%r = call W asm sideeffect %q, %q(W %%n, W %%a, W %%b, W %%c)
  ret W %%r
}`, instruction, registers)
	image := target.link(t, strings.ReplaceAll(text, "W", word))
	calls := make([]Call, len(words))
	for i := range calls {
		calls[i] = Call{Entry: address(t, image, "f"), Words: words[i], Memory: []Region{{BufferStart, []byte(file + "\x00")}}}
	}
	results, err := image.Run(t.Context(), calls, Options{})
	require.NoError(t, err)
	return results
}

func TestCodeGetsNoFileSocketOrProcess(t *testing.T) {
	const here, create, unixDomain, stream, sigchld = ^uint64(99), 0x41, 1, 1, 17
	for _, c := range []struct {
		target                        testTarget
		instruction, registers        string
		openat, unlink, socket, clone uint64
	}{
		{x86, "syscall", "={rax},{rax},{rdi},{rsi},{rdx},~{rcx},~{r11}", 257, 263, 41, 56},
		{aarch64, "svc 0", "={x0},{x8},{x0},{x1},{x2}", 56, 35, 198, 220},
	} {
		file := filepath.Join(t.TempDir(), "kept")
		require.NoError(t, os.WriteFile(file, nil, 0o600))
		for i, result := range attempts(t, c.target, c.instruction, c.registers, file,
			[]uint64{c.openat, here, BufferStart, 0}, []uint64{c.openat, here, BufferStart, create},
			[]uint64{c.unlink, here, BufferStart, 0}, []uint64{c.socket, unixDomain, stream, 0}, []uint64{c.clone, sigchld, 0, 0},
		) {
			if c.target.machine.IsNative() {
				assert.Equal(t, Illegal, result.Status, "attempt %d on the host", i)
			} else {
				assert.Equal(t, Returned, result.Status)
				assert.Negative(t, int64(result.Words[0]), "attempt %d on %s", i, c.target.name)
			}
		}
		assert.FileExists(t, file)
	}
}

func TestCodeOnTheBoardGetsNoSemihosting(t *testing.T) {
	const readClock = 0x10
	results := attempts(t, m55, "bkpt 0xab", "={r0},{r0},{r1},{r2},{r3}", "", []uint64{readClock, 0, 0, 0})
	assert.Equal(t, Illegal, results[0].Status)
}

func TestAFaultOfTheMachineNamesItsCure(t *testing.T) {
	linker, err := findLinker()
	require.NoError(t, err)
	for _, c := range []struct{ tool, script, want string }{
		{"", "", "qemu-arm is not installed; run scripts/setup.sh, or install Debian's qemu-user"},
		{"qemu-arm", "exit 127", "qemu-arm is broken: exit status 127; run scripts/setup.sh"},
		{"qemu-arm", "exit 0", "qemu-arm is broken: it ends without running the program"},
		{"ld.lld-34", "exit 127", "is broken: exit status 127; run scripts/setup.sh, or install Debian's lld-22"},
		{"ld.lld-34", "exit 0", "is broken: its output is unreadable"},
	} {
		t.Run(c.tool+" "+c.script, func(t *testing.T) {
			dir := t.TempDir()
			require.NoError(t, os.Symlink(linker, filepath.Join(dir, "ld.lld")))
			if c.tool != "" {
				write := `printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0"`
				require.NoError(t, exec.Command("sh", "-c", write, filepath.Join(dir, c.tool), c.script).Run())
			}
			t.Setenv("PATH", dir)
			var broken *ToolError
			require.ErrorAs(t, ARM.Try(t.Context(), "soft"), &broken)
			assert.ErrorContains(t, broken, c.want)
		})
	}
	require.NoError(t, ARM.Try(t.Context(), "soft"))
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "absent"))
	assert.ErrorContains(t, X86.Try(t.Context(), ""), "set TMPDIR")
}

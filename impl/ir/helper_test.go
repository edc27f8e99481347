package ir_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func parse(t testing.TB, text string) *ir.Module {
	t.Helper()
	m, err := ir.Parse("test.ll", text)
	require.NoError(t, err)
	require.NoError(t, ir.Verify(m))
	return m
}

func testdata(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(data)
}

func runOpt(t testing.TB, text string, args ...string) llvm.Output {
	t.Helper()
	out, err := llvmtest.Release(t).Run(t.Context(), llvm.Command{Tool: "opt", Args: args}, []byte(text))
	require.NoError(t, err)
	return out
}

var comments = regexp.MustCompile(`(?m)^;.*\n| +; preds = .*`)

// canonical returns the text as opt prints it, without comments. Even a warning fails the test.
func canonical(t testing.TB, text string, args ...string) string {
	t.Helper()
	out := runOpt(t, text, append(args, "-S")...)
	require.Empty(t, string(out.Stderr))
	return comments.ReplaceAllString(string(out.Stdout), "")
}

var compiled sync.Map

// realModule returns clang's IR for "stb_image" at -O2, or for the C++ sample with -g at "-O0" or "-O2".
func realModule(t testing.TB, name string) string {
	t.Helper()
	if text, ok := compiled.Load(name); ok {
		return text.(string)
	}
	var text string
	if strings.HasPrefix(name, "-O") {
		text = llvmtest.Clang(t, "c++", testdata(t, "exceptions.cpp"), name, "-g")
	} else {
		text = llvmtest.Clang(t, "c", "#define STB_IMAGE_IMPLEMENTATION\n#include <stb/stb_image.h>\n", "-O2")
	}
	compiled.Store(name, text)
	return text
}

func value(t testing.TB, f *ir.Func, name string) *ir.Value {
	t.Helper()
	for v := range f.Instrs() {
		if v.Name == name {
			return v
		}
	}
	require.FailNow(t, "no value is called "+name)
	return nil
}

func users(v *ir.Value) (names []string) {
	for _, use := range v.Uses() {
		names = append(names, use.User.Name)
	}
	return names
}

func blockNames(blocks []*ir.Block) (names []string) {
	for _, b := range blocks {
		names = append(names, b.Name)
	}
	return names
}

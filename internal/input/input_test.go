package input_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

const function = "define i8 @f(i8 %x) {\n  ret i8 %x\n}\n"

// load writes pairs of name and content into a new folder, and loads the first.
func load(t *testing.T, release *llvm.Release, files ...string) (*input.File, error) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		require.NoError(t, os.WriteFile(files[i], []byte(files[i+1]), 0o600))
	}
	loader := input.Loader{Release: func() (*llvm.Release, error) { return release, nil }}
	file, err := loader.Load(t.Context(), files[0])
	left, _ := filepath.Glob("*")
	assert.Len(t, left, len(files)/2, "loading wrote a file")
	return file, err
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return packed.String()
}

func commands(file *input.File) (lines []string) {
	for _, variant := range file.Variants {
		lines = append(lines, variant.Command.String())
	}
	return lines
}

func TestEncodings(t *testing.T) {
	release := llvmtest.Release(t)
	out, err := release.Run(t.Context(), llvm.Command{Tool: "opt", Args: []string{"-f"}}, []byte(function))
	require.NoError(t, err)
	bitcode := string(out.Stdout)
	for name, content := range map[string]string{
		"a.ll": function, "a.bc": bitcode, "a.ll.gz": gzipped(function), "a.bc.gz": gzipped(bitcode), "unnamed": bitcode,
		"windows.ll": "\uFEFF" + strings.ReplaceAll(function, "\n", "\r\n"),
		"utf16.ll":   "\xFF\xFE" + strings.Join(strings.Split(function, ""), "\x00") + "\x00",
		"web.ll":     strings.ReplaceAll(function, " ", "\u00A0"),
		"issue.md":   "It fails:\n```c\nint f;\n```\n~~~llvm\n" + function + "~~~\nWhy?",
	} {
		file, err := load(t, release, name, content)
		require.NoError(t, err, name)
		assert.Equal(t, function, file.Variants[0].Module.Func("f").String(), name)
	}
	_, err = load(t, release, "cut.bc", bitcode[:len(bitcode)/2])
	assert.ErrorContains(t, err, "cut.bc: LLVM "+release.Version+" cannot read the bitcode")
}

func TestBadInput(t *testing.T) {
	for content, want := range map[string]string{
		" \n":                  "a.ll:1: the file is empty",
		gzipped(function)[:30]: "a.ll: the gzip stream is cut off",
		"Text\n\n```\ndefine i8 @f() {\n ret i16 0\n}\n```": "a.ll:5: the function must return i8 (ret in @f)",
	} {
		_, err := load(t, nil, "a.ll", content)
		assert.EqualError(t, err, want)
	}
	file, err := load(t, nil, "a.ll", "define future")
	assert.ErrorAs(t, err, new(*ir.Error))
	assert.Equal(t, "define future", file.Text)

	_, err = input.Loader{}.Load(t.Context(), "missing.ll")
	assert.EqualError(t, err, "missing.ll: no such file or directory")
	require.NoError(t, os.Truncate("a.ll", ir.MaxFileSize+1))
	_, err = input.Loader{}.Load(t.Context(), "a.ll")
	assert.EqualError(t, err, "a.ll: the file's size is over the limit of 256 MiB")
}

func TestCompilerExplorer(t *testing.T) {
	file, err := input.FromText("a.ll", `; kept
define linkonce_odr noundef i32 @ns::Box::get(int, void (*)(int)) const(ptr %this, i32 %n) #0 comdat !dbg !10 {
  %r = call i32 @square(int)(i32 %n) #2, !dbg !11
  store ptr @vtable for ns::Box, ptr %this, !tbaa !4
  ret i32 %r
}`)
	require.NoError(t, err)
	assert.NotNil(t, file.Variants[0].Module.Func("ns::Box::get(int, void (*)(int)) const"))
	assert.Contains(t, file.Notices, "a.ll: repaired: declared the missing symbols @square(int), @vtable for ns::Box")
	assert.Len(t, file.Notices, 5)

	again, err := input.FromText("a.ll", file.Text)
	require.NoError(t, err)
	assert.Empty(t, again.Notices)
	assert.True(t, strings.HasPrefix(file.Text, "; kept\n"))
}

func TestRunLines(t *testing.T) {
	file, err := input.FromText("a.ll", `
; DEFINE: %{features} = -mattr=+v
; RUN: sed 's/iXLen/i32/g' %s | llc -mtriple=riscv32 %{features} \
; RUN:   -verify-machineinstrs | FileCheck %s --check-prefixes=A,B
; RUN: sed -e 's|i\(X\)Len|i64|g' -e "s/@f/&64/" < %s > %t.ll
; RUN: env A=1 llc -mtriple riscv64 -mattr -c %t.ll -o - 2>&1 | FileCheck %s
; RUN: %if x86 %{ cat %s | sed s/iXLen/i32/g | opt -S -passes='print<scalar-evolution>,verify' %} %else %{ false %}
define iXLen @f(iXLen %x) {
  ret iXLen %x
}`)
	require.NoError(t, err)
	assert.Equal(t, []string{
		"llc -mtriple=riscv32 -mattr=+v -verify-machineinstrs", "llc -mtriple=riscv64 -mattr=-c",
		"opt -S -passes='print<scalar-evolution>,verify'",
	}, commands(file))
	assert.Equal(t, ir.I32, file.Variants[0].Module.Func("f").Result())
	assert.Equal(t, ir.I64, file.Variants[1].Module.Func("f64").Result())
	assert.Same(t, file.Variants[0].Module, file.Variants[2].Module)
	assert.Empty(t, file.Notices)
}

func TestRunLinesReachNoShell(t *testing.T) {
	for line, want := range map[string][2]string{
		"opt -S $(touch made; true) %s":   {"opt -S", "dropped $(touch made; true): lockstep runs no shell"},
		"opt -S \"-x=`touch made`\" %s":   {"opt -S", "dropped -x=`touch made`"},
		"llc -O1 %s; touch made":          {"llc -O1", "did not run touch"},
		"llc -O1 < %s > made":             {"llc -O1", "dropped the redirection to made"},
		"llc -O1 %s -o made && rm -r x":   {"llc -O1", "dropped -o=made"},
		"sed 's/a/b/w made' %s | llc":     {"''", "ignored the line: of sed, only"},
		"sed -i s/a/b/ %s":                {"''", "sed -i is not supported"},
		"opt 'unclosed":                   {"''", "without closing quote"},
		"LD_PRELOAD=x.so /bin/llc -O1 %s": {"llc -O1", "took /bin/llc as llc"},
	} {
		file, err := load(t, nil, "a.ll", "; RUN: "+line+"\n"+function)
		require.NoError(t, err)
		assert.Equal(t, []string{want[0]}, commands(file), line)
		assert.Contains(t, strings.Join(file.Notices, "\n"), want[1], line)
	}
}

func TestRunLinesAreFoundAsLitFindsThem(t *testing.T) {
	for header, want := range map[string][]string{
		"; for small cores, RUN: llc -O1 < %s":                       {"llc -O1"},
		"; RUN: llc -O1 %s\n; END.\n; RUN: llc -O2 %s":               {"llc -O1"},
		"; THE END. Or not\n; RUN: llc -O2 %s":                       {"llc -O2"},
		"; RUN: not llc -O1 %s\n; RUN: llc -O2 %s | not grep x":      {"llc -O2"},
		"; RUN: not --crash llc -O1 %s\n; RUN: ! llc -O2 %s | cat":   {"''"},
		"; RUN: llc -O1 < %S/Inputs/b.ll\n; RUN: (llc -O2 %s; true)": {"llc -O2"},
		`@s = constant [9 x i8] c"RUN: llc\00"`:                      {"''"},
	} {
		file, err := input.FromText("a.ll", header+"\n"+function)
		require.NoError(t, err)
		assert.Equal(t, want, commands(file), header)
	}
}

func TestAnUnusableRunLineCostsOnlyThatLine(t *testing.T) {
	file, err := input.FromText("a.ll", "; RUN: opt -passes=dce -S %s\n; RUN: opt -passes=dec -S %s\n"+function)
	require.NoError(t, err)
	require.ErrorContains(t, file.DropUnusable(t.Context(), llvmtest.Wrap(t, "opt", "exit 1")), "opt is broken")
	require.NoError(t, file.DropUnusable(t.Context(), llvmtest.Release(t)))
	assert.Equal(t, []string{"opt -passes=dce -S"}, commands(file))
	assert.Contains(t, file.Notices[0], "a.ll:2: left out the RUN line")
}

func TestSedCannotGrowWithoutBound(t *testing.T) {
	grow := " -e 's/.*/" + strings.Repeat("&", 1000) + "/'"
	_, err := input.FromText("a.ll", "; RUN: sed"+grow+grow+" %s | llc\n"+function)
	assert.ErrorContains(t, err, "larger than the limit")
}

func TestSanitize(t *testing.T) {
	for line, want := range map[string]struct {
		command string
		notices int
	}{
		"llc-18 -O2 -mtriple aarch64 in.ll -o -":                            {"llc -O2 -mtriple=aarch64", 0},
		"opt -S input -inline-threshold 5 -disable-output -- -":             {"opt -S -inline-threshold=5 -disable-output", 0},
		"llc -filetype=obj -output-asm-variant=1 -combiner-load-x":          {"llc -filetype=obj -output-asm-variant=1 -combiner-load-x", 0},
		"opt -load x.so --load-pass-plugin=y -O1":                           {"opt -O1", 2},
		"opt @options -exec-on-ir-change=sh -print-changed=cdiff":           {"opt", 3},
		"opt -pass-remarks-output r -time-trace -info-output-file=i -o out": {"opt", 4},
		"llc -view-isel-dags -save-stats -run-pass=dot-machine-cfg":         {"llc", 3},
		"opt -passes=function(dot-cfg),gvn,view-dom,dot-callgraph,dce":      {"opt -passes=gvn,dce", 1},
		"opt -dot-cfg -insert-gcov-profiling -future-option=/etc/x":         {"opt", 3},
	} {
		command, notices, err := input.Sanitize(strings.Fields(line))
		require.NoError(t, err)
		assert.Equal(t, want.command, command.String())
		assert.Len(t, notices, want.notices, line)
	}
	_, _, err := input.Sanitize([]string{"sh", "-c", "opt"})
	assert.EqualError(t, err, "the command must be opt or llc, not sh")
}

const (
	source = "int triple(int x) { return x * K; }\n"
	script = `# Crash reproducer for clang version 22.1.8
# Driver args: "-O2" "-c" "a.c"
touch made
 "/gone/clang" "-cc1" "-triple" "aarch64-unknown-linux-gnu" "-Os" "-emit-obj" "-target-feature" "-sve" "-D" "K=3" "-load" "x.so" "-fpass-plugin=y.so" "-dependency-file" "made" "-mllvm" "-enable-misched=0" "-mllvm" "-info-output-file=made" "-o" "made" "-x" "c" "/tmp/elsewhere/a-1.c"
`
)

func TestSource(t *testing.T) {
	release := llvmtest.Release(t)
	file, err := load(t, release, "a.cpp", "#include \"k.h\"\n"+source, "k.h", "#define K 5\n")
	require.NoError(t, err)
	assert.Contains(t, file.Variants[0].Module.Func("_Z6triplei").String(), "mul nsw i32 %x, 5")

	_, err = load(t, release, "a.c", "\n"+source)
	assert.EqualError(t, err, "a.c:2: use of undeclared identifier 'K'")
	_, err = load(t, release, "a.c", "#pragma clang __debug crash\n")
	assert.ErrorContains(t, err, "before it has made any IR")
}

func TestCrashScript(t *testing.T) {
	release := llvmtest.Release(t)
	for _, files := range [][]string{{"a-1.sh", script, "a-1.c", source}, {"a-1.c", source, "a-1.sh", script}} {
		file, err := load(t, release, files...)
		require.NoError(t, err)
		assert.Equal(t, []string{"llc -O2 -enable-misched=0"}, commands(file))
		assert.Equal(t, "aarch64-unknown-linux-gnu", file.Variants[0].Module.Triple)
		assert.Contains(t, file.Text, "-sve")
		assert.Contains(t, file.Notices, "a-1.sh:4: dropped options that may load code or write files: -load -fpass-plugin -dependency-file -o")
		assert.True(t, input.IsInput("a-1.sh") && !input.IsInput("a-1.c"))
	}
	_, err := load(t, release, "a-1.sh", script)
	assert.ErrorContains(t, err, "a-1.sh:4: the source must lie beside the script")
	_, err = load(t, release, "build.sh", "make\n")
	assert.ErrorContains(t, err, "no crash script")
}

func TestCrashInTheOptimiserGivesTheIRBeforeIt(t *testing.T) {
	clang, err := llvmtest.Release(t).Tool("clang")
	require.NoError(t, err)
	// The wrapper is installed as opt, and serves as the release's clang through a link.
	release := llvmtest.Wrap(t, "opt", `[[ "$*" == *-disable-llvm-passes* ]] && exec `+llvm.Quote(clang)+` "$@"; kill -SEGV $$`)
	require.NoError(t, os.Symlink("opt", filepath.Join(release.Dir(), "clang")))
	file, err := load(t, release, "a-1.sh", script, "a-1.c", source)
	require.NoError(t, err)
	assert.Equal(t, []string{"opt -passes='default<Os>' -enable-misched=0"}, commands(file))
	assert.Contains(t, file.Text, "alloca")
}

func FuzzFromText(f *testing.F) {
	f.Add("; DEFINE: %{a} = %{a}\n; RUN: sed -E 's/(i)8/\\116/g' %s | not opt \"-S\" $(x) 2>&1 %{a} \\\n" + function)
	f.Add("```\ndefine void @f(int)() #0 {\nret void\n}")
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := input.FromText("a.ll", text); err == nil {
			require.NotEmpty(t, file.Variants)
		}
	})
}

package input

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDriverArguments(t *testing.T) {
	for _, c := range []struct{ given, kept, notice string }{
		{"-O2 -march=haswell -I /a -I/b -D X=1 -std=c99 --sysroot=/s -target arm", "", ""},
		{"-O2 -c a.c -o a.o -lm -L /x -Wall -MF a.d -Wno-implicit-int", "-O2 -Wno-implicit-int", ""},
		{"-mllvm -inline-threshold=5 -mllvm -load=x.so", "-mllvm -inline-threshold=5", "loads or runs other code"},
		{"-g -Xclang -load -Xclang x.so @more -B/bin -save-temps", "-g", ": -Xclang -load -Xclang x.so @more -B/bin -save"},
		{"-O1 -fsanitize=address -flto -ftime-trace -MD", "-O1", ": -fsanitize=address -flto -ftime-trace -MD"},
		{"-O1 -gen-cdb-fragment-path -I -fplugin=x.so", "-O1", "-gen-cdb-fragment-path"},
		{"-O3 b.c", "-O3", "left out b.c"},
	} {
		f := &File{Path: "dir/a.c"}
		got := f.driverArguments(0, strings.Fields("clang "+c.given))
		if c.kept == "" {
			c.kept = c.given
		}
		assert.Equal(t, c.kept, strings.Join(got.args, " "))
		assert.Equal(t, c.notice == "", f.Notices == nil, f.Notices)
		assert.Contains(t, strings.Join(f.Notices, "\n"), c.notice)
	}
}

func TestStageCommands(t *testing.T) {
	for cc1, want := range map[string]string{
		"-cc1": "opt -passes='default<O0>'; llc -O0",
		"-Os -vectorize-loops -vectorize-slp -mrelocation-model pic": "opt -passes='default<Os>'; llc -O2 -relocation-model=pic",
		"-Oz -vectorize-slp": "opt -passes='default<Oz>'; llc -O2",
		"-O3 -fno-unroll-loops -vectorize-slp": "opt -passes='default<O3>' -disable-loop-unrolling " +
			"-interleave-loops=false -vectorize-loops=false; llc -O3",
	} {
		opt, llc, exact := stageCommands(strings.Fields(cc1), nil)
		assert.Equal(t, want, opt.String()+"; "+llc.String())
		assert.Equal(t, !strings.Contains(cc1, "-Oz"), exact, cc1)
	}
}

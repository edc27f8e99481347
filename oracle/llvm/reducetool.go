package llvm

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// scriptPatience bounds a script that a candidate sends into an endless loop.
const scriptPatience = 5 * time.Minute

// Interesting runs a script in the manner of llvm-reduce: it gets a file's name, and exits with 0 if the IR in it
// is interesting.
func Interesting(ctx context.Context, script, text string) (bool, error) {
	dir, err := os.MkdirTemp("", "lockstep-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "candidate.ll")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return false, err
	}
	ran, err := proc.Run(ctx, proc.Spec{
		Path: script, Args: []string{file}, Time: scriptPatience, Memory: memoryLimit,
		Env: []string{"LLVM_DISABLE_SYMBOLIZATION=1"},
	})
	return err == nil && ran.OK(), err
}

// Reduce has the release's llvm-reduce shrink text, while the test's words, with a file's name after them, exit
// with 0. If ctx ends, it returns the best so far.
func (r *Release) Reduce(ctx context.Context, text string, test []string, jobs int) (string, error) {
	tool, err := r.Tool("llvm-reduce")
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp("", "lockstep-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	in, out := filepath.Join(dir, "in.ll"), filepath.Join(dir, "out.ll")
	if err := os.WriteFile(in, []byte(text), 0o600); err != nil {
		return "", err
	}
	args := []string{"-o", out, "-j", strconv.Itoa(jobs), "--test=" + test[0]}
	for _, word := range test[1:] {
		args = append(args, "--test-arg="+word)
	}
	ran, err := proc.Run(ctx, proc.Spec{Path: tool, Args: append(args, in), Env: []string{"TMPDIR=" + dir}})
	if best, _ := os.ReadFile(out); len(best) > 0 {
		return string(best), nil
	}
	if err == nil && !ran.OK() {
		return "", fmt.Errorf("llvm-reduce failed: %s", firstLine(string(ran.Stderr)))
	}
	if ctx.Err() != nil {
		err = nil
	}
	return text, err
}

package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// csmithProgram is made once, and its cost is charged to every race that uses it.
type csmithProgram struct {
	ir       []byte // after -O2
	checksum string // at -O0; empty if it runs too long
	cost     time.Duration
}

// csmith compiles each program with the faulty llc, runs it, and compares its checksum.
func (r *race) csmith(ctx context.Context, faulty *llvm.Release) (time.Duration, error) {
	return r.tryEach(func(n int) (found bool, extra time.Duration, err error) {
		if n < len(r.csmithPrograms) {
			extra = r.csmithPrograms[n].cost
		} else if err := r.addCsmithProgram(ctx); err != nil {
			return false, 0, err
		}
		p := r.csmithPrograms[n]
		if found, err = r.getsWrong(ctx, faulty, p); found {
			var stockToo bool
			stockToo, err = r.getsWrong(ctx, r.release, p)
			found = !stockToo
		}
		return found, extra, err
	})
}

func (r *race) addCsmithProgram(ctx context.Context) error {
	n, before := len(r.csmithPrograms), childrenCPU()
	generate := exec.CommandContext(ctx, "csmith", "--seed", r.seedFor(n), []string{"--no-float", "--float"}[n%2])
	generate.Dir = r.dir
	source, err := generate.Output()
	if err != nil {
		return err
	}
	var p csmithProgram
	c := []string{
		"-w", "-I/usr/include/csmith", "-xc", "-",
		"-ffp-contract=off", "-fno-strict-aliasing", "-Wno-incompatible-pointer-types", // for the programs with floats
	}
	if p.ir, err = tool(ctx, r.release, source, "clang", append(c, "-O2", "-S", "-emit-llvm", "-o", "-")...); err != nil {
		return err
	}
	p.checksum, err = r.linkAndRun(ctx, source, append(c, "-O0")...)
	p.cost = childrenCPU() - before
	r.csmithPrograms = append(r.csmithPrograms, p)
	return err
}

func (r *race) getsWrong(ctx context.Context, build *llvm.Release, p csmithProgram) (bool, error) {
	object, err := compile(ctx, build, p.ir)
	if errors.Is(err, errFault) {
		return true, nil
	} else if err != nil || p.checksum == "" {
		return false, err
	}
	path := filepath.Join(r.dir, "program.o")
	if err := os.WriteFile(path, object, 0o600); err != nil {
		return false, err
	}
	checksum, err := r.linkAndRun(ctx, nil, path)
	return err == nil && checksum != p.checksum, err
}

// linkAndRun returns what the program prints in a second of CPU time. One that dies has printed nothing.
func (r *race) linkAndRun(ctx context.Context, input []byte, args ...string) (string, error) {
	program := filepath.Join(r.dir, "program")
	if _, err := tool(ctx, r.release, input, "clang", append(args, "-fuse-ld=lld", "-lm", "-o", program)...); err != nil {
		return "", err
	}
	printed, _ := exec.CommandContext(ctx, "sh", "-c", `ulimit -c 0; ulimit -t 1; exec "$0"`, program).Output()
	return string(printed), nil
}

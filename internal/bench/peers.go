package main

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// The peers take turns on the targets that the components cover.
var peerTargets = []struct {
	llc   llvm.Config
	clang []string
}{
	{llvm.Config{Triple: "x86_64-linux-gnu"}, nil},
	{llvm.Config{Triple: "armv7a-linux-gnueabihf"}, nil},
	{llvm.Config{Triple: "thumbv8.1m.main-none-eabihf", Attrs: "+mve.fp"}, []string{"-mcpu=cortex-m55"}},
	{llvm.Config{Triple: "riscv64-linux-gnu", Attrs: "+m,+f,+d,+v"}, []string{"-march=rv64gcv"}},
}

// A peer tries one program, and returns the signature of the bug that it shows, or "".
type peer func(ctx context.Context, n int, seed string) (string, error)

func peersCommand(s *settings) *cobra.Command {
	var limit time.Duration
	cmd := &cobra.Command{
		Use:   "peers",
		Short: "Count the cases and distinct bugs of lockstep, llvm-stress and Csmith at equal CPU time",
		Long:  "It needs llvm-stress and clang of the release, and the packages csmith and libcsmith-dev.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := os.MkdirTemp("", "lockstep-bench-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(dir)
			fmt.Println("| Fuzzer | Cases a CPU second | Distinct bugs | Which |\n|---|---|---|---|")
			if err := s.ourselves(cmd.Context(), limit); err != nil {
				return err
			}
			if err := s.race(cmd.Context(), "llvm-stress", s.stress, limit); err != nil {
				return err
			}
			return s.race(cmd.Context(), "Csmith", csmith{s.release, dir}.try, limit)
		},
	}
	cmd.Flags().DurationVar(&limit, "limit", time.Minute, "CPU time for each fuzzer")
	return cmd
}

func (s *settings) ourselves(ctx context.Context, limit time.Duration) error {
	plan := campaign.Plan{Seed: s.seed, Components: s.components}
	run, err := measure(ctx, campaign.Options{Plan: plan, Release: s.release, Reduce: true}, after(limit))
	if err != nil {
		return err
	}
	bugs := slices.DeleteFunc(run.Findings, func(f *corpus.Finding) bool { return !f.Verdict.BlamesLLVM() || !f.Reduced })
	fmt.Printf("| lockstep | %.1f | %d | |\n", float64(run.Cases)/run.CPUSeconds, len(bugs))
	return nil
}

func (s *settings) race(ctx context.Context, name string, try peer, limit time.Duration) error {
	bugs, start, cases := map[string]bool{}, childrenCPU(), 0
	for ; childrenCPU()-start < limit; cases++ {
		signature, err := try(ctx, cases, strconv.FormatUint(s.seed*1_000_000+uint64(cases), 10))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if signature != "" {
			bugs[signature] = true
		}
	}
	fmt.Printf("| %s | %.1f | %d | %s |\n", name, float64(cases)/(childrenCPU()-start).Seconds(), len(bugs),
		strings.Join(slices.Sorted(maps.Keys(bugs)), "; "))
	return nil
}

// faultOf runs a tool of the release. An orderly error is the benchmark's own mistake.
func faultOf(ctx context.Context, release *llvm.Release, cmd llvm.Command, input []byte) (string, error) {
	switch out, err := release.Run(ctx, cmd, input); {
	case err != nil || out.Failure == nil:
		return "", err
	case out.Failure.IsFault():
		return out.Failure.Signature, nil
	default:
		return "", fmt.Errorf("%s: %s", cmd, out.Failure.Message)
	}
}

func (s *settings) stress(ctx context.Context, n int, seed string) (string, error) {
	program, err := s.release.Run(ctx, llvm.Command{Tool: "llvm-stress", Args: []string{"-seed=" + seed}}, nil)
	if err != nil {
		return "", err
	}
	return faultOf(ctx, s.release, peerTargets[n%len(peerTargets)].llc.Command("llc", "-filetype=obj"), program.Stdout)
}

// csmith compiles for each target. On the first, which must be the host, it also compares -O2 with -O0 by running.
type csmith struct {
	release *llvm.Release
	dir     string
}

// libraryStub is all that Csmith's runtime needs of the C library's headers, which cross targets lack.
const libraryStub = `int printf(const char *, ...); int strcmp(const char *, const char *);
float fabsf(float); double fabs(double); float ldexpf(float, int); double ldexp(double, int);
#define assert(x)
`

func (c csmith) try(ctx context.Context, n int, seed string) (string, error) {
	for _, header := range []string{"assert.h", "math.h", "stdio.h", "stdlib.h", "string.h"} {
		if err := os.WriteFile(filepath.Join(c.dir, header), []byte(libraryStub), 0o600); err != nil {
			return "", err
		}
	}
	generate := exec.CommandContext(ctx, "csmith", "--seed", seed)
	generate.Dir = c.dir
	source, err := generate.Output()
	if err != nil {
		return "", err
	}
	target, binary := peerTargets[n%len(peerTargets)], filepath.Join(c.dir, "program")
	compile := func(options ...string) (string, error) {
		return faultOf(ctx, c.release, llvm.Command{Tool: "clang", Args: slices.Concat(target.clang, options, []string{
			"--target=" + target.llc.Triple, "-w", "-ffreestanding", "-I" + c.dir, "-I/usr/include/csmith", "-o", binary,
			"-xc", "-",
		})}, source)
	}
	if n%len(peerTargets) != 0 {
		return compile("-O2", "-c")
	}
	var sums [2][]byte
	for i, level := range []string{"-O2", "-O0"} {
		if fault, err := compile(level); fault != "" || err != nil {
			return fault, err
		}
		limited, cancel := context.WithTimeout(ctx, time.Second)
		sums[i], _ = exec.CommandContext(limited, binary).Output()
		endless := limited.Err() != nil
		if cancel(); endless {
			return "", ctx.Err()
		}
	}
	if !bytes.Equal(sums[0], sums[1]) {
		return "wrong code for seed " + seed, nil
	}
	return "", nil
}

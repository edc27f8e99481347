package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// A race gives each fuzzer the same CPU time against one faulty llc after another.
type race struct {
	*settings
	limit time.Duration
	dir   string

	csmithPrograms []csmithProgram
}

// A contestant returns the CPU time in which it showed the faulty build to be wrong, or more than the limit.
type contestant func(ctx context.Context, faulty *llvm.Release) (time.Duration, error)

const missed = time.Duration(1<<63 - 1)

func peersCommand(s *settings) *cobra.Command {
	r := race{settings: s}
	var count, first int
	cmd := &cobra.Command{
		Use:   "peers FILE.ll...",
		Short: "Race lockstep, Csmith and llvm-stress on equal CPU time against faults that nobody chose",
		Long: `The files are the optimised IR of real programs. Each fault is drawn from the pairs of instructions in
them, and planted in llc for x86-64, which must be the host. Every third is a crash, and the rest are wrong
code. A failure counts only if the stock llc gets the same program right; fault 0 is none, as a control.
It needs llvm-stress, clang and lld of the release, and the packages csmith and libcsmith-dev.`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			faults, err := drawFaults(files, s.seed, count)
			if err != nil {
				return err
			}
			if r.dir, err = os.MkdirTemp("", "lockstep-bench-"); err != nil {
				return err
			}
			defer os.RemoveAll(r.dir)
			fmt.Println("| | Fault | lockstep | Csmith | llvm-stress |\n|---|---|---|---|---|")
			for n := max(first, 0); n < len(faults) && err == nil; n++ {
				err = r.against(cmd.Context(), n, faults[n])
			}
			return err
		},
	}
	cmd.Flags().DurationVar(&r.limit, "limit", 30*time.Second, "CPU time for each fuzzer and fault")
	cmd.Flags().IntVar(&count, "faults", 15, "number of the last fault")
	cmd.Flags().IntVar(&first, "first", 0, "number of the first fault")
	return cmd
}

// against prints one row.
func (r *race) against(ctx context.Context, n int, f drawnFault) error {
	dir, err := os.MkdirTemp(r.dir, "build-")
	if err != nil {
		return err
	}
	faulty, err := f.Plant(dir, r.release)
	if err != nil {
		return err
	}
	contestants := []contestant{r.lockstep, r.csmith, r.stress}
	cells := []string{"", "", "cannot run its programs"}
	if !f.crashes {
		contestants = contestants[:2]
	}
	for i, hunt := range contestants {
		spent, err := hunt(ctx, faulty)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return fmt.Errorf("%s: %w", f.Name, err)
		}
		if cells[i] = "missed"; spent <= r.limit {
			cells[i] = fmt.Sprintf("%.1f s", spent.Seconds())
		}
	}
	fmt.Printf("| %d | %s | %s | %s | %s |\n", n, f.Name, cells[0], cells[1], cells[2])
	return nil
}

// lockstep pays for running the stock build too, as Csmith does for its reference.
func (r *race) lockstep(ctx context.Context, faulty *llvm.Release) (time.Duration, error) {
	options := campaign.Options{
		Release: faulty, Baseline: r.release,
		Plan: campaign.Plan{Seed: r.seed, Components: []*preset.Preset{preset.Named("x86")}},
	}
	spent := missed
	_, err := measure(ctx, options, func(run *corpus.Run) bool {
		if slices.ContainsFunc(run.Findings, func(f *corpus.Finding) bool { return f.Verdict.BlamesLLVM() && !f.Known }) {
			spent = min(spent, time.Duration(run.CPUSeconds*float64(time.Second)))
		}
		return spent != missed || after(r.limit)(run)
	})
	return spent, err
}

// tryEach offers programs to try, which also says what each costs beyond the processes that it starts.
func (r *race) tryEach(try func(n int) (found bool, extra time.Duration, err error)) (time.Duration, error) {
	for n, spent := 0, time.Duration(0); spent < r.limit; n++ {
		before := childrenCPU()
		found, extra, err := try(n)
		if spent += childrenCPU() - before + extra; found || err != nil {
			return spent, err
		}
	}
	return missed, nil
}

func (r *race) seedFor(n int) string { return fmt.Sprint(r.seed*1_000_000 + uint64(n)) }

var errFault = errors.New("the tool crashed")

// tool returns what a tool of a build prints.
func tool(ctx context.Context, build *llvm.Release, input []byte, name string, args ...string) ([]byte, error) {
	switch out, err := build.Run(ctx, llvm.Command{Tool: name, Args: args}, input); {
	case err != nil || out.Failure == nil:
		return out.Stdout, err
	case out.Failure.IsFault():
		return nil, fmt.Errorf("%w: %s", errFault, out.Failure.Signature)
	default:
		return nil, fmt.Errorf("%s: %s", name, out.Failure.Message)
	}
}

func compile(ctx context.Context, build *llvm.Release, program []byte) ([]byte, error) {
	return tool(ctx, build, program, "llc", "-O2", "-mtriple=x86_64-linux-gnu", "-relocation-model=pic", "-filetype=obj")
}

// stress can only find crashes, since its programs are full of undefined behaviour. Large ones waste less time in
// starting llc.
func (r *race) stress(ctx context.Context, faulty *llvm.Release) (time.Duration, error) {
	return r.tryEach(func(n int) (bool, time.Duration, error) {
		program, err := tool(ctx, r.release, nil, "llvm-stress", "-size=1000", "-seed="+r.seedFor(n))
		if err != nil {
			return false, 0, err
		}
		if _, err = compile(ctx, faulty, program); !errors.Is(err, errFault) {
			return false, 0, err
		}
		_, err = compile(ctx, r.release, program)
		return err == nil, 0, nil
	})
}

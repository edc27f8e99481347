// Command bench measures lockstep: its speed, how soon it finds known bugs, and how it fares against other fuzzers.
// docs/figures.md gives the method and the results of each measurement.
package main

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/internal/heap"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// settings are the flags that all measurements share.
type settings struct {
	names []string
	llvm  string
	seed  uint64

	components []*preset.Preset
	release    *llvm.Release
}

func main() {
	var s settings
	root := &cobra.Command{
		Use: "bench", Short: "Measure lockstep", SilenceUsage: true,
		PersistentPreRunE: func(*cobra.Command, []string) (err error) {
			if s.components, err = preset.Select(s.names...); err == nil {
				s.release, err = llvm.Find(s.llvm)
			}
			return err
		},
	}
	root.PersistentFlags().StringSliceVar(&s.names, "component", nil, "components to measure (default: all)")
	root.PersistentFlags().StringVar(&s.llvm, "llvm", "", "release, or folder that holds opt and llc")
	root.PersistentFlags().Uint64Var(&s.seed, "seed", 1, "first seed")
	root.AddCommand(speedCommand(&s), rediscoverCommand(&s), guidanceCommand(&s), peersCommand(&s), faultsCommand(&s))
	heap.Budget(1)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := root.ExecuteContext(ctx)
	if stop(); err != nil {
		os.Exit(2)
	}
}

// measure runs a campaign on one job until its cases end or done says so. Without a corpus it knows nothing, and
// without a folder nothing of it stays on disk.
func measure(ctx context.Context, options campaign.Options, done func(*corpus.Run) bool) (*corpus.Run, error) {
	if options.Out == "" {
		dir, err := os.MkdirTemp("", "lockstep-bench-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		options.Out = dir
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	options.Jobs, options.Corpus = 1, cmp.Or(options.Corpus, &corpus.Corpus{})
	options.Load = input.CaseLoader(options.Corpus)
	options.Progress = func(run *corpus.Run, _ int) {
		if done != nil && done(run) {
			stop()
		}
	}
	run, err := campaign.Run(running, options)
	return run, cmp.Or(err, ctx.Err())
}

func after(cpu time.Duration) func(*corpus.Run) bool {
	return func(run *corpus.Run) bool { return run.CPUSeconds > cpu.Seconds() }
}

// childrenCPU returns the CPU time of all the children that have ended.
func childrenCPU() time.Duration { return cpuOf(syscall.RUSAGE_CHILDREN) }

func cpuOf(who int) time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(who, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

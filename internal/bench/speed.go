package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime/pprof"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func speedCommand(s *settings) *cobra.Command {
	var cases int
	var profile string
	cmd := &cobra.Command{
		Use:   "speed",
		Short: "Compare the CPU time of generating and judging to what LLVM alone needs for its programs",
		RunE: func(cmd *cobra.Command, _ []string) error {
			fmt.Println("| Component | Campaign, ms a case | Of that in LLVM and QEMU | Floor | Times the floor |")
			fmt.Println("|---|---|---|---|---|")
			for _, c := range s.components {
				plan := campaign.Plan{Seed: s.seed, Components: []*preset.Preset{c}, Cases: cases}
				if err := measureSpeed(cmd.Context(), plan, s.release, profile); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().IntVar(&cases, "cases", 5000, "cases for each component")
	cmd.Flags().StringVar(&profile, "cpuprofile", "", "write a profile of the last component's campaign")
	return cmd
}

func measureSpeed(ctx context.Context, plan campaign.Plan, release *llvm.Release, profile string) error {
	if profile != "" {
		file, err := os.Create(profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
	}
	before, own := childrenCPU(), cpuOf(syscall.RUSAGE_SELF)
	for block := range plan.Blocks() {
		t, err := plan.Build(block)
		if err == nil {
			_, err = t.Run(ctx, trial.Options{Release: release.WithPatience(500 * time.Millisecond)})
		}
		if err != nil {
			return err
		}
	}
	pprof.StopCPUProfile()
	tools := childrenCPU() - before
	search := tools + cpuOf(syscall.RUSAGE_SELF) - own
	var floor time.Duration
	for block := range plan.Blocks() {
		t, err := plan.Build(block)
		if err != nil {
			return err
		}
		spent, err := floorOf(ctx, t, release)
		if err != nil {
			return err
		}
		floor += spent
	}
	perCase := func(seconds float64) float64 { return 1000 * seconds / float64(plan.Cases) }
	fmt.Printf("| `%s` | %.2f | %.2f | %.2f | %.1f |\n", plan.Components[0].Name, perCase(search.Seconds()),
		perCase(tools.Seconds()), perCase(floor.Seconds()), search.Seconds()/floor.Seconds())
	return nil
}

// floorOf times one process of LLVM on a batch, with its output thrown away and without the functions that fail.
func floorOf(ctx context.Context, t trial.Trial, release *llvm.Release) (time.Duration, error) {
	job := llvm.Job{Command: t.Pipelines[len(t.Pipelines)-1].On(t.Config, release.Major), Funcs: t.Funcs(), Callees: true}
	if job.Command.Tool == "llc" {
		job.Command = job.Command.With("-filetype=obj")
	}
	release = release.WithPatience(500 * time.Millisecond)
	release.Lower(t.Module)
	parts, err := release.RunBatch(ctx, job)
	if err != nil {
		return 0, err
	}
	var survivors []*ir.Func
	for _, part := range parts {
		if part.Failure == nil {
			survivors = append(survivors, part.Funcs...)
		}
	}
	if len(survivors) == 0 {
		return 0, nil
	}
	text, err := release.Write(ir.Extract(survivors...))
	if err != nil {
		return 0, err
	}
	tool, err := release.Tool(job.Command.Tool)
	if err != nil {
		return 0, err
	}
	// A use after free in LLVM crashes only now and then.
	const tries = 10
	for range tries {
		alone := exec.CommandContext(ctx, tool, job.Command.Args...)
		alone.Stdin = strings.NewReader(text)
		if err = alone.Run(); err == nil {
			return alone.ProcessState.UserTime() + alone.ProcessState.SystemTime(), nil
		}
	}
	fmt.Fprintf(os.Stderr, "%s fails on functions that it took before (%v), so they add nothing to the floor\n",
		job.Command, err)
	return 0, ctx.Err()
}

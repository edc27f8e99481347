package cli

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/internal/heap"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/reports"
)

// planFlags are the flags that decide which programs are generated.
type planFlags struct {
	seed   uint64
	cases  int
	shard  string
	corpus string
	seeds  []string

	opened *corpus.Corpus
}

func (p *planFlags) add(cmd *cobra.Command) {
	cmd.Flags().Uint64Var(&p.seed, "seed", 0, "seed of the generators (default: random)")
	cmd.Flags().IntVar(&p.cases, "cases", 0, "number of cases, over all components and shards")
	cmd.Flags().StringArrayVar(&p.seeds, "seeds", nil, "file or folder of tests to mutate; may be repeated")
	cmd.Flags().StringVar(&p.shard, "shard", "1/1", "take part I of N, counting from 1")
	cmd.Flags().StringVar(&p.corpus, "corpus", "", "folder of known cases (default: the built-in corpus)")
}

func (a *app) plan(cmd *cobra.Command, args []string, flags *planFlags) (campaign.Plan, error) {
	paths, request, err := a.request(cmd, args)
	plan := campaign.Plan{Seed: flags.seed, Cases: flags.cases, Pinned: request.Config}
	switch {
	case err != nil:
		return plan, err
	case len(paths) > 0 && flags.seeds == nil:
		return plan, fmt.Errorf("%s takes no file; mutate one with --seeds, or judge it with lockstep check", cmd.Name())
	case cmd.Flags().Changed("cases") && flags.cases < 1:
		return plan, errors.New("--cases must be at least 1")
	}
	shard, shards, _ := strings.Cut(flags.shard, "/")
	plan.Shard, _ = strconv.Atoi(shard)
	plan.Shards, _ = strconv.Atoi(shards)
	if plan.Shard < 1 || plan.Shard > plan.Shards {
		return plan, fmt.Errorf("--shard takes I/N with I from 1 to N, not %q", flags.shard)
	}
	if !cmd.Flags().Changed("seed") {
		plan.Seed = uint64(rand.Uint32())
	}
	if flags.seeds != nil {
		if flags.opened, err = corpus.Open(flags.corpus); err == nil {
			// The further paths are what the shell makes of --seeds *.ll.
			err = a.sow(cmd.Context(), &plan, append(flags.seeds, paths...), request)
		}
		return plan, err
	}
	if request.Command.Tool != "" {
		own, cfg := preset.OfCommand(request.Command, request.Config)
		plan.Components, plan.Pinned = []*preset.Preset{own}, cfg
	} else if plan.Components, err = servers(request); err != nil {
		return plan, err
	}
	flags.opened, err = corpus.Open(flags.corpus)
	return plan, err
}

// servers returns the components that the user named, or else all that can serve the target and the passes.
func servers(request preset.Request) (chosen []*preset.Preset, err error) {
	takesPasses := func(c *preset.Preset) bool { return c.Around != "" }
	for _, c := range request.Named {
		if _, err := c.Configure(request.Config); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	if chosen = request.Named; chosen == nil {
		chosen = slices.DeleteFunc(preset.All(), func(c *preset.Preset) bool {
			_, err := c.Configure(request.Config)
			return err != nil || request.Config.Passes != "" && !takesPasses(c)
		})
	}
	if request.Config.Passes != "" && !slices.ContainsFunc(chosen, takesPasses) {
		return nil, errors.New("none of these components takes --passes")
	}
	return chosen, nil
}

func (a *app) fuzzCommand() *cobra.Command {
	var flags planFlags
	var options campaign.Options
	var noReduce bool
	cmd := &cobra.Command{
		Use:   "fuzz [-- COMMAND | -- OPTIONS]",
		Short: "Generate programs, judge them, and shrink what is found",
		Long: `Runs a campaign, for a minute unless --time or --cases says otherwise. Each finding is
stored as it comes in DIR/findings/ID. A bug that the corpus or the baseline has is marked
known, and does not fail the run. After --, a command of opt or llc takes the components' place.`,
		Example: `  lockstep fuzz
  lockstep fuzz --component scev --cases 20000 --seed 1
  lockstep fuzz -- opt -passes=instcombine
  lockstep fuzz --seeds my-fold.ll --llvm build/bin --baseline base/bin
  lockstep fuzz --llvm build/bin --baseline base/bin -- llc -O2 -mtriple=riscv64-linux-gnu
  lockstep fuzz --component scev --passes indvars --time 5m
  lockstep fuzz --time 1h --seed 7 --shard 2/4 --corpus corpus --out night/2`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if options.Plan, err = a.plan(cmd, args, &flags); err != nil {
				return err
			}
			if cmd.Flags().Changed("time") && options.Time <= 0 {
				return errors.New("--time must be more than zero")
			}
			if options.Time == 0 && options.Cases == 0 {
				options.Time = time.Minute
			}
			options.Corpus, options.Jobs, options.Reduce = flags.opened, a.jobs, !noReduce
			return a.fuzz(cmd, options)
		},
	}
	flags.add(cmd)
	a.addBaselineFlag(cmd)
	cmd.Flags().DurationVar(&options.Time, "time", 0, "start no case after this long, such as 60s or 2h")
	cmd.Flags().StringVar(&options.Out, "out", "", "folder for this run (default: a new one in lockstep-out)")
	cmd.Flags().BoolVar(&noReduce, "no-reduce", false, "store findings as they were generated")
	return cmd
}

func (a *app) fuzz(cmd *cobra.Command, options campaign.Options) (err error) {
	if options.Release, err = a.release(); err != nil {
		return err
	}
	if options.Baseline, err = a.baseline(); err != nil {
		return err
	}
	options.NoExecute, options.Load, options.Render = a.noExecute, input.CaseLoader(options.Corpus), render
	options.Components = ofTheCPUsTarget(cmd.Context(), a, options.Components, func(c *preset.Preset) string {
		cfg, _ := c.Configure(options.Pinned)
		return cfg.Triple
	})
	if options.Out == "" {
		if options.Out, err = freshRunDir(); err != nil {
			return err
		}
	}
	release, err := corpus.Claim(options.Out)
	if err != nil {
		return err
	}
	defer release()
	var names []string
	for _, c := range options.Components {
		names = append(names, c.Name)
	}
	a.notice("fuzzing %s of LLVM %s with --seed %d, into %s",
		strings.Join(names, ", "), options.Release.Version, options.Seed, options.Out)

	heap.Budget(options.Jobs)
	progress := newProgress(a.stderr)
	options.Progress = func(run *corpus.Run, pending int) { progress.show(campaignStatus(options, run, pending)) }
	run, err := campaign.Run(cmd.Context(), options)
	progress.clear()
	if err != nil {
		return err
	}
	if !run.Complete {
		a.notice("stopped early; what was found so far is stored")
	}
	options.Corpus.ListOpen(run, options.Release)
	if err := run.Write(); err != nil {
		return err
	}
	return a.finishRun(run)
}

// finishRun renders a run and lets it decide the exit status.
func (a *app) finishRun(run *corpus.Run) error {
	if run.Dir != "" {
		if err := reports.WritePages(run, a.failsOnDiffer()); err != nil {
			return err
		}
	}
	if a.json {
		if err := printJSON(a.stdout, run); err != nil {
			return err
		}
	} else {
		a.terminal(a.stdout).Run(run)
	}
	if run.Fails(a.failsOnDiffer()) {
		a.found()
	}
	for _, trouble := range run.Troubles() {
		a.trouble(errors.New(trouble))
	}
	return nil
}

func freshRunDir() (string, error) {
	const parent = "lockstep-out"
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return "", fmt.Errorf("%w; name another folder with --out", err)
	}
	stem := filepath.Join(parent, time.Now().Format("20060102-150405"))
	for dir, n := stem, 2; ; dir, n = stem+"-"+strconv.Itoa(n), n+1 {
		if err := os.Mkdir(dir, 0o755); !os.IsExist(err) {
			return dir, err
		}
	}
}

func campaignStatus(options campaign.Options, run *corpus.Run, pending int) string {
	status := fmt.Sprintf("%.0fs", run.Seconds)
	if options.Time > 0 {
		status += fmt.Sprintf("/%.0fs", options.Time.Seconds())
	}
	bugs := run.Now().Bugs
	status += fmt.Sprintf("  %d cases (%.0f/s)  bugs: %d  differences: %d",
		run.Cases, float64(run.Cases)/max(run.Seconds, 0.001), bugs, len(run.Findings)-bugs)
	if pending > 0 {
		status += fmt.Sprintf("  %d to reduce", pending)
	}
	return status
}

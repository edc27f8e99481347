package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

type rediscovery struct {
	*settings
	only, from, out string
	seeds           uint64
	limit           time.Duration

	corpus        *corpus.Corpus
	hunted, found int
}

func rediscoverCommand(s *settings) *cobra.Command {
	r := rediscovery{settings: s}
	cmd := &cobra.Command{
		Use:   "rediscover",
		Short: "Measure the CPU time until a campaign with an empty corpus finds each stored bug",
		Long: `Each bug is hunted on the newest release that has it, or on --llvm. Bugs of one component and release
share their campaigns, which run as under fuzz -j1 --time, or until all are found. A bug counts from the first
hit of a reduced finding that triage takes for it, and the time includes the reductions before that.`,
		RunE: func(cmd *cobra.Command, _ []string) error { return r.run(cmd.Context()) },
	}
	cmd.Flags().StringVar(&r.only, "bugs", "", "regular expression for the cases' paths, or for their found: lines")
	cmd.Flags().StringVar(&r.from, "corpus", "", "folder of the bugs (default: the built-in corpus)")
	cmd.Flags().StringVar(&r.out, "out", "", "folder that keeps the runs")
	cmd.Flags().Uint64Var(&r.seeds, "seeds", 3, "campaigns for each component and release")
	cmd.Flags().DurationVar(&r.limit, "limit", 5*time.Minute, "time for each campaign; a hit counts within so much CPU")
	return cmd
}

func (r *rediscovery) run(ctx context.Context) error {
	only, err := regexp.Compile(r.only)
	if err != nil {
		return err
	}
	if r.seeds == 0 {
		return errors.New("--seeds must be at least 1")
	}
	if r.corpus, err = corpus.Open(r.from); err != nil {
		return err
	}
	fmt.Println("| Bug | Origin | Release | Median CPU seconds | By seed |\n|---|---|---|---|---|")
	for _, c := range r.components {
		byRelease := map[int][]*corpus.Case{}
		for _, stored := range r.corpus.Cases {
			wanted := stored.Component == c.Name && (only.MatchString(stored.Path) || only.MatchString(stored.Found))
			switch bad := corpus.Majors(stored.Bad); {
			case !wanted || !stored.Kind.Verdict().BlamesLLVM() || len(bad) == 0 || stored.Bug != "":
			case r.llvm == "":
				byRelease[slices.Max(bad)] = append(byRelease[slices.Max(bad)], stored)
			case slices.Contains(stored.Bad, r.release.Line()):
				byRelease[r.release.Major] = append(byRelease[r.release.Major], stored)
			}
		}
		for _, major := range slices.Sorted(maps.Keys(byRelease)) {
			if err := r.onRelease(ctx, c, major, byRelease[major]); err != nil {
				return err
			}
		}
	}
	fmt.Printf("\n%d of %d bugs were found in time.\n", r.found, r.hunted)
	return nil
}

func (r *rediscovery) onRelease(ctx context.Context, c *preset.Preset, major int, cases []*corpus.Case) (err error) {
	release := r.release
	if r.llvm == "" {
		if release, err = llvm.Find(strconv.Itoa(major)); err != nil {
			return err
		}
	}
	times := map[*corpus.Case][]float64{}
	for seed := r.seed; seed < r.seed+r.seeds; seed++ {
		options := campaign.Options{Release: release, Reduce: true, Time: r.limit}
		options.Plan = campaign.Plan{Seed: seed, Components: []*preset.Preset{c}}
		if r.out != "" {
			options.Out = filepath.Join(r.out, fmt.Sprintf("%s-llvm%d-seed%d", c.Name, major, seed))
		}
		found, err := r.hunt(ctx, options, cases)
		if err != nil {
			return err
		}
		for _, stored := range cases {
			times[stored] = append(times[stored], cmp.Or(found[stored], math.Inf(1)))
		}
	}
	for _, stored := range cases {
		var bySeed []string
		for _, seconds := range times[stored] {
			bySeed = append(bySeed, r.format(seconds))
		}
		middle := median(times[stored])
		fmt.Printf("| %s | %s | %d | %s | %s |\n",
			stored.Name(), stored.Found, major, r.format(middle), strings.Join(bySeed, ", "))
		if r.hunted++; middle <= r.limit.Seconds() {
			r.found++
		}
	}
	return nil
}

// median takes the slower of two in the middle.
func median(seconds []float64) float64 { return slices.Sorted(slices.Values(seconds))[len(seconds)/2] }

func (r *rediscovery) format(seconds float64) string {
	if seconds > r.limit.Seconds() {
		return fmt.Sprintf("over %.0f", r.limit.Seconds())
	}
	return fmt.Sprintf("%.0f", max(1, seconds))
}

// hunt runs one campaign until it has found all the bugs or used its time, and returns when it found each.
func (r *rediscovery) hunt(ctx context.Context, options campaign.Options, bugs []*corpus.Case) (
	map[*corpus.Case]float64, error,
) {
	known := triage.NewKnown(trial.Options{Release: options.Release}, r.corpus.Cases, input.CaseLoader(r.corpus))
	found, seen := map[*corpus.Case]float64{}, map[*corpus.Finding]bool{}
	var trouble error
	_, err := measure(ctx, options, func(run *corpus.Run) bool {
		for _, f := range run.Findings {
			if seen[f] || !f.Verdict.BlamesLLVM() || !f.Reduced || trouble != nil {
				continue
			}
			seen[f] = true
			var h *triage.Hit
			if h, trouble = known.Shows(ctx, f.Stored); h == nil {
				continue
			}
			if trouble = known.Reconsider(ctx, triage.Reduced{Hit: h}); h.Bug == nil {
				fmt.Fprintf(os.Stderr, "not a stored bug: %s\n", f.ID)
				continue
			}
			if bug := r.corpus.BugOf(h.Bug.Case); slices.Contains(bugs, bug) && found[bug] == 0 {
				found[bug] = f.CPUSeconds
			}
		}
		return trouble != nil || len(found) == len(bugs)
	})
	return found, cmp.Or(err, trouble)
}

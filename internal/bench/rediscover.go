package main

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// quarry is a corpus bug that a campaign should find.
type quarry struct {
	stored *corpus.Case
	id     corpus.Identity // on the release that is fuzzed
	fixed  *llvm.Release   // the first later one without the bug, or nil
	times  []string        // for each seed
}

type rediscovery struct {
	*settings
	only, out string
	seeds     uint64
	limit     time.Duration
}

func rediscoverCommand(s *settings) *cobra.Command {
	r := rediscovery{settings: s}
	cmd := &cobra.Command{
		Use:   "rediscover",
		Short: "Measure the CPU time until a campaign with an empty corpus finds each bug of the built-in one",
		Long: `Each bug is hunted on the newest release that has it, or on --llvm. Bugs of one component and release
share their campaigns, which end when all are found. A bug counts when it is first confirmed, and the
time includes the reductions before that.`,
		RunE: func(cmd *cobra.Command, _ []string) error { return r.run(cmd.Context()) },
	}
	cmd.Flags().StringVar(&r.only, "bugs", "", "regular expression for the cases' paths, or for their found: lines")
	cmd.Flags().StringVar(&r.out, "out", "", "folder that keeps the runs")
	cmd.Flags().Uint64Var(&r.seeds, "seeds", 3, "campaigns for each component and release")
	cmd.Flags().DurationVar(&r.limit, "limit", 5*time.Minute, "CPU time for each campaign")
	return cmd
}

func (r *rediscovery) run(ctx context.Context) error {
	only, err := regexp.Compile(r.only)
	if err != nil {
		return err
	}
	builtIn, err := corpus.Open("")
	if err != nil {
		return err
	}
	fmt.Println("| Bug | Origin | Release | CPU seconds, by seed |\n|---|---|---|---|")
	for _, c := range r.components {
		byRelease := map[int][]*corpus.Case{}
		for _, stored := range builtIn.Cases {
			wanted := stored.Component == c.Info().Name && (only.MatchString(stored.Path) || only.MatchString(stored.Found))
			switch {
			case !wanted || !stored.Kind.Verdict().BlamesLLVM() || len(corpus.Majors(stored.Bad)) == 0:
			case r.llvm == "":
				byRelease[slices.Max(corpus.Majors(stored.Bad))] = append(byRelease[slices.Max(corpus.Majors(stored.Bad))], stored)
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
	return nil
}

func (r *rediscovery) onRelease(ctx context.Context, c differ.Component, major int, cases []*corpus.Case) (err error) {
	release := r.release
	if r.llvm == "" {
		if release, err = llvm.Find(strconv.Itoa(major)); err != nil {
			return err
		}
	}
	byPasses := map[string][]*quarry{} // a bug that needs --passes is out of a plain campaign's reach
	for _, stored := range cases {
		q, err := newQuarry(ctx, stored, release)
		if err != nil {
			return err
		}
		byPasses[stored.Passes] = append(byPasses[stored.Passes], q)
	}
	for i, passes := range slices.Sorted(maps.Keys(byPasses)) {
		for seed := r.seed; seed < r.seed+r.seeds; seed++ {
			options := campaign.Options{Release: release, Reduce: true}
			options.Plan = campaign.Plan{Seed: seed, Components: []differ.Component{c}, Pinned: llvm.Config{Passes: passes}}
			if r.out != "" {
				options.Out = filepath.Join(r.out, fmt.Sprintf("%s-llvm%d-%d-seed%d", c.Info().Name, major, i, seed))
			}
			if err := r.hunt(ctx, options, byPasses[passes]); err != nil {
				return err
			}
		}
		for _, q := range byPasses[passes] {
			fmt.Printf("| %s | %s | %d | %s |\n", strings.TrimSuffix(q.stored.Path, ".ll"), q.stored.Found, major,
				strings.Join(q.times, ", "))
		}
	}
	return nil
}

func newQuarry(ctx context.Context, stored *corpus.Case, release *llvm.Release) (*quarry, error) {
	result, err := replay(ctx, stored, release)
	if err != nil {
		return nil, err
	}
	q := &quarry{stored: stored, id: corpus.IdentityOf(result, true)}
	good := corpus.Majors(stored.Good)
	if at := slices.IndexFunc(good, func(major int) bool { return major > release.Major }); at >= 0 {
		q.fixed, err = llvm.Find(strconv.Itoa(good[at]))
	}
	return q, err
}

func replay(ctx context.Context, stored *corpus.Case, release *llvm.Release) (*verdict.Result, error) {
	_, subjects, err := subject.OfCase(stored.Path, stored)
	if err != nil {
		return nil, err
	}
	return subjects[0].Worst(ctx, release.WithPatience(time.Second), subject.Thorough)
}

// is reports whether a finding is this bug. A cause may be shared by two bugs, so the case of a bug that was fixed
// must be fixed by the same release; that then stands in for an equal shape.
func (q *quarry) is(ctx context.Context, f *corpus.Finding) bool {
	id := f.Stored.Findings[0]
	if q.fixed == nil {
		return id == q.id || slices.Contains(q.stored.Findings, id)
	}
	if id.Verdict != q.id.Verdict || id.Cause != q.id.Cause {
		return false
	}
	stored, err := corpus.Parse(f.ID, f.Stored.String())
	if err != nil {
		return false
	}
	later, err := replay(ctx, stored, q.fixed)
	if err != nil || later.Verdict.BlamesLLVM() || later.Verdict == verdict.Skipped {
		return false
	}
	before, err := llvm.Find(strconv.Itoa(q.fixed.Major - 1))
	if err != nil {
		return false
	}
	earlier, err := replay(ctx, stored, before)
	return err == nil && earlier.Verdict.BlamesLLVM()
}

// hunt runs one campaign until it has found all the quarries or used its time, and adds a time to each.
func (r *rediscovery) hunt(ctx context.Context, options campaign.Options, quarries []*quarry) error {
	found, seen := map[*quarry]float64{}, map[*corpus.Finding]bool{}
	_, err := measure(ctx, options, func(run *corpus.Run) bool {
		for _, f := range run.Findings {
			if seen[f] || !f.Verdict.BlamesLLVM() {
				continue
			}
			seen[f] = true
			for _, q := range quarries {
				if _, done := found[q]; !done && q.is(ctx, f) {
					found[q] = f.CPUSeconds
				}
			}
		}
		return len(found) == len(quarries) || after(r.limit)(run)
	})
	for _, q := range quarries {
		text := fmt.Sprintf("over %.0f", r.limit.Seconds())
		if seconds, ok := found[q]; ok {
			text = fmt.Sprintf("%.0f", max(1, seconds))
		}
		q.times = append(q.times, text)
	}
	return err
}

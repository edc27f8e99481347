package corpus

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FindRuns returns dir if it is a run's folder, and else the runs' folders below it.
func FindRuns(dir string) ([]string, error) {
	var found []string
	root := filepath.Clean(dir) + string(filepath.Separator) // so that a link to a folder is followed
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && IsRun(path) {
			found = append(found, filepath.Clean(path))
			return fs.SkipDir
		}
		return err
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s holds no run: there is no %s in or below it", dir, runFile)
	}
	return found, err
}

// Merged is several runs as one.
type Merged struct {
	*Run
	keptFrom map[string]string // the file behind each kept case
}

// Merge sums runs up and joins their findings by id. Shards that are missing or were cut short leave it incomplete.
func Merge(runs []*Run) Merged {
	runs = distinct(runs)
	slices.SortStableFunc(runs, func(a, b *Run) int { return a.Started.Compare(b.Started) })
	m := Merged{NewRun(), map[string]string{}}
	m.Merged, m.Unexecuted, m.History = true, true, nightsOf(runs)
	m.Gaps, m.Warnings = shardGaps(runs)
	if n := len(m.History); n > 0 {
		m.Seed, m.Started = m.History[n-1].Seed, m.History[n-1].Started
	}
	findings := map[string]*Finding{}
	for _, r := range runs {
		for _, f := range r.Findings {
			findings[f.ID] = joinFindings(findings[f.ID], f)
		}
		m.add(r)
	}
	var versions []string
	for _, build := range m.Builds {
		versions = append(versions, build.LLVM)
	}
	m.LLVM, m.Warnings = strings.Join(sortedSet(versions), ", "), sortedSet(append(m.Warnings, m.Gaps...))
	m.Gaps, m.Complete = sortedSet(m.Gaps), len(m.Gaps) == 0
	m.Findings = slices.AppendSeq(m.Findings, maps.Values(findings))
	m.Kept = append(m.Kept, slices.Sorted(maps.Keys(m.keptFrom))...)
	SortFindings(m.Findings)
	if len(m.History) <= 1 {
		m.Timeline = mergeTimelines(runs, m.Run)
	}
	return m
}

// distinct leaves out an earlier merge whose parts are all there, and else those that are.
func distinct(runs []*Run) []*Run {
	given, held := map[string]bool{}, map[string]bool{}
	for _, r := range runs {
		given[r.ID] = true
	}
	runs = slices.Clone(runs)
	slices.SortStableFunc(runs, func(a, b *Run) int { return len(b.Parts) - len(a.Parts) })
	return slices.DeleteFunc(runs, func(r *Run) bool {
		if !r.Merged || r.Parts == nil {
			return held[r.ID]
		}
		adds := slices.ContainsFunc(r.Parts, func(id string) bool { return !given[id] && !held[id] })
		for _, id := range r.Parts {
			held[id] = held[id] || adds
		}
		return !adds
	})
}

func sortedSet(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// add takes in a run that is no older than those before it. What it says of a corpus case replaces what they did.
func (m Merged) add(r *Run) {
	for name, stats := range r.Components {
		if stats != nil {
			m.Count(name, stats)
			m.Unexecuted = m.Unexecuted && r.Unexecuted
		}
	}
	for _, name := range r.Kept {
		if filepath.IsLocal(name) {
			m.keptFrom[name] = filepath.Join(r.Dir, KeptDir, name)
		}
	}
	for _, fix := range r.FixedByPatch {
		m.CountFix(fix)
	}
	m.Builds = latest(m.Builds, r.AllBuilds(), func(b Build) Build { return b })
	m.Replay = latest(m.Replay, r.Replay, func(c Replayed) [3]string { return [3]string{c.Case, c.LLVM, c.Label} })
	m.Open = slices.DeleteFunc(m.Open, func(bug OpenBug) bool { return r.Corpus != "" && r.ran(bug.Line) })
	m.Open = latest(m.Open, r.Open, func(bug OpenBug) [2]string { return [2]string{bug.Case, bug.Line} })
	if m.Parts = append(m.Parts, r.Parts...); r.Parts == nil {
		m.Parts = append(m.Parts, r.ID)
	}
	m.Seconds, m.CPUSeconds = max(m.Seconds, r.Seconds), m.CPUSeconds+r.CPUSeconds
	m.Baseline, m.Corpus = cmp.Or(r.Baseline, m.Baseline), cmp.Or(r.Corpus, m.Corpus)
	m.Unconfirmed += r.Unconfirmed
	m.CountSeeds(r.Seeds...)
	m.Warnings, m.Gaps = append(m.Warnings, r.Warnings...), append(m.Gaps, r.Gaps...)
}

// latest appends the newer elements, in place of the older ones that have their keys.
func latest[T any, K comparable](older, newer []T, key func(T) K) []T {
	keys := map[K]bool{}
	for _, each := range newer {
		keys[key(each)] = true
	}
	return append(slices.DeleteFunc(older, func(each T) bool { return keys[key(each)] }), newer...)
}

// joinFindings keeps the sum of the hits, the more alarming state, and among equals the better case.
func joinFindings(a, b *Finding) *Finding {
	joined := *b
	if a == nil {
		joined.SeenOn = b.Releases()
		return &joined
	}
	if cmp.Or(a.State.rank()-b.State.rank(), rankOf(!a.Reduced)-rankOf(!b.Reduced), a.Size-b.Size) <= 0 {
		joined = *a
	}
	joined.Hits, joined.Seconds = a.Hits+b.Hits, min(a.Seconds, b.Seconds)
	joined.SeenOn = sortedSet(slices.Concat(a.Releases(), b.Releases()))
	return &joined
}

// Releases lists the versions that had the finding.
func (f *Finding) Releases() []string {
	if f.SeenOn != nil {
		return f.SeenOn
	}
	return []string{f.LLVM}
}

// shardGaps names the shards that are missing or were cut short, and warns of those that are there twice.
func shardGaps(runs []*Run) (gaps, warnings []string) {
	type campaign struct {
		llvm, build, components string
		seed                    uint64
		shards                  int
	}
	seen := map[campaign]map[int]int{}
	for _, r := range runs {
		if len(r.Components) == 0 || r.Merged {
			continue
		}
		key := campaign{r.LLVM, r.Build, strings.Join(slices.Sorted(maps.Keys(r.Components)), ","), r.Seed, r.Shards}
		if seen[key] == nil {
			seen[key] = map[int]int{}
		}
		seen[key][r.Shard]++
		if !r.Complete {
			gaps = append(gaps, fmt.Sprintf("shard %d/%d (LLVM %s, seed %d) was cut short at case %d",
				r.Shard, r.Shards, r.LLVM, r.Seed, r.Cases))
		}
	}
	const mostListed = 1000
	for key, shards := range seen {
		for shard := 1; shard <= min(key.shards, mostListed); shard++ {
			name := fmt.Sprintf("shard %d/%d (LLVM %s, seed %d)", shard, key.shards, key.llvm, key.seed)
			if n := shards[shard]; n == 0 {
				gaps = append(gaps, name+" is missing")
			} else if n > 1 {
				warnings = append(warnings, fmt.Sprintf("%s is counted %d times", name, n))
			}
		}
	}
	return gaps, warnings
}

const mergedSamples = 101

// mergeTimelines takes the runs to have started together. Coverage is that of the best run at each moment, and
// that of all at the end.
func mergeTimelines(runs []*Run, merged *Run) []Sample {
	timeline := make([]Sample, mergedSamples-1)
	for i := range timeline {
		now := &timeline[i]
		now.Seconds = merged.Seconds * float64(i) / float64(len(timeline))
		for _, r := range runs {
			if at, _ := slices.BinarySearchFunc(r.Timeline, now.Seconds, func(s Sample, seconds float64) int {
				return cmp.Compare(s.Seconds, seconds)
			}); at > 0 {
				now.Cases, now.Rules = now.Cases+r.Timeline[at-1].Cases, max(now.Rules, r.Timeline[at-1].Rules)
			}
		}
		for _, f := range merged.Findings {
			if f.Verdict.IsBug() && f.Seconds <= now.Seconds {
				now.Bugs++
			}
		}
	}
	return append(timeline, merged.Now())
}

// Store writes the merged run as a run's folder of its own, with its findings and kept cases.
func (m Merged) Store(dir string) error {
	m.Dir = dir
	for _, f := range m.Findings {
		if err := f.Write(filepath.Join(dir, FindingsDir, f.ID), f.Files); err != nil {
			return err
		}
	}
	for name, source := range m.keptFrom {
		text, err := os.ReadFile(source)
		if err != nil {
			m.Warnings = append(m.Warnings, "a kept case is lost: "+err.Error())
		} else if err := WriteFile(filepath.Join(dir, KeptDir, name), text); err != nil {
			return err
		}
	}
	return m.Write()
}

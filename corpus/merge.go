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

// Merge sums runs up and joins their findings by id. Shards that are missing or were cut short become warnings.
func Merge(runs []*Run) Merged {
	m := Merged{NewRun(), map[string]string{}}
	m.Complete, m.Seed = true, runs[0].Seed
	findings, versions := map[string]*Finding{}, map[string]bool{}
	for _, r := range runs {
		for name, stats := range r.Components {
			if stats != nil {
				m.Count(name, stats)
			}
		}
		for _, f := range r.Findings {
			findings[f.ID] = joinFindings(findings[f.ID], f)
		}
		for _, name := range r.Kept {
			if filepath.IsLocal(name) {
				m.keptFrom[name] = filepath.Join(r.Dir, KeptDir, name)
			}
		}
		versions[r.LLVM] = true
		m.Seconds, m.CPUSeconds = max(m.Seconds, r.Seconds), m.CPUSeconds+r.CPUSeconds
		m.Unconfirmed += r.Unconfirmed
		m.CountSeeds(r.Seeds...)
		m.Replay = append(m.Replay, r.Replay...)
		m.Warnings = append(m.Warnings, r.Warnings...)
	}
	gaps := shardWarnings(runs)
	m.Complete = len(gaps) == 0
	m.Warnings = slices.Compact(slices.Sorted(slices.Values(append(m.Warnings, gaps...))))
	m.LLVM = strings.Join(slices.Sorted(maps.Keys(versions)), ", ")
	m.Findings = slices.AppendSeq(m.Findings, maps.Values(findings))
	m.Kept = append(m.Kept, slices.Sorted(maps.Keys(m.keptFrom))...)
	SortFindings(m.Findings)
	m.Timeline = mergeTimelines(runs, m.Run)
	return m
}

// joinFindings keeps the better case, and the sum of the hits.
func joinFindings(a, b *Finding) *Finding {
	if a == nil {
		joined := *b
		joined.SeenOn = b.Releases()
		return &joined
	}
	joined := *a
	if b.Reduced && !a.Reduced || b.Reduced == a.Reduced && b.Size < a.Size {
		joined = *b
	}
	joined.Hits, joined.Seconds = a.Hits+b.Hits, min(a.Seconds, b.Seconds)
	joined.Known, joined.KnownAs = a.Known || b.Known, cmp.Or(a.KnownAs, b.KnownAs)
	joined.SeenOn = slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Releases(), b.Releases()))))
	return &joined
}

// Releases lists the versions that had the finding.
func (f *Finding) Releases() []string {
	if f.SeenOn != nil {
		return f.SeenOn
	}
	return []string{f.LLVM}
}

func shardWarnings(runs []*Run) (warnings []string) {
	type campaign struct {
		llvm, components string
		seed             uint64
		shards           int
	}
	seen := map[campaign]map[int]int{}
	for _, r := range runs {
		if len(r.Components) == 0 {
			continue // a replay of the corpus
		}
		key := campaign{r.LLVM, strings.Join(slices.Sorted(maps.Keys(r.Components)), ","), r.Seed, r.Shards}
		if seen[key] == nil {
			seen[key] = map[int]int{}
		}
		seen[key][r.Shard]++
		if !r.Complete {
			warnings = append(warnings, fmt.Sprintf("shard %d/%d (LLVM %s, seed %d) was cut short at case %d",
				r.Shard, r.Shards, r.LLVM, r.Seed, r.Cases))
		}
	}
	const mostListed = 1000
	for key, shards := range seen {
		for shard := 1; shard <= min(key.shards, mostListed); shard++ {
			name := fmt.Sprintf("shard %d/%d (LLVM %s, seed %d)", shard, key.shards, key.llvm, key.seed)
			if n := shards[shard]; n == 0 {
				warnings = append(warnings, name+" is missing")
			} else if n > 1 {
				warnings = append(warnings, fmt.Sprintf("%s is counted %d times", name, n))
			}
		}
	}
	return warnings
}

// mergeTimelines takes the runs to have started together. Coverage is that of the best run at each moment, and
// that of all at the end.
func mergeTimelines(runs []*Run, merged *Run) []Sample {
	const samples = 100
	timeline := make([]Sample, samples+1)
	for i := range samples {
		now := &timeline[i]
		now.Seconds = merged.Seconds * float64(i) / samples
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
	timeline[samples] = merged.Now()
	return timeline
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

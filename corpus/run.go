package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// The parts of a run's folder.
const (
	runFile     = "run.json"
	FindingsDir = "findings"
	KeptDir     = "kept" // a corpus of the cases that reached something new
)

// Run sums up a campaign, or several merged ones.
type Run struct {
	Format  int       `json:"format"`
	LLVM    string    `json:"llvm"`
	Build   string    `json:"build,omitempty"`
	Label   string    `json:"label,omitempty"`
	Started time.Time `json:"started,omitzero"`
	Seed    uint64    `json:"seed"`
	Shard   int       `json:"shard"`
	Shards  int       `json:"shards"`
	// Complete is false while the run goes on, and stays so if it was stopped or killed.
	Complete bool `json:"complete"`

	Cases      int     `json:"cases"`
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"` // children included
	// TriageShare is the part of the time that went into explaining and reducing hits.
	TriageShare float64 `json:"triage_share,omitempty"`
	// Unexecuted says that no code was to be run: by --no-execute, or for a target that lockstep cannot run.
	Unexecuted bool                    `json:"unexecuted,omitempty"`
	Verdicts   map[verdict.Verdict]int `json:"verdicts"`
	Findings   []*Finding              `json:"findings"`
	Components map[string]*Stats       `json:"components"`
	// Unconfirmed counts the hits that did not come back when their case ran alone. They are not reported.
	Unconfirmed int      `json:"unconfirmed"`
	Kept        []string `json:"kept"` // paths within KeptDir
	Timeline    []Sample `json:"timeline"`
	Warnings    []string `json:"warnings,omitempty"`
	// Seeds says what became of the mutants of each function of the user's files.
	Seeds []SeedCount `json:"seeds,omitempty"`
	// Replay is how the corpus fared, if it was replayed into this folder.
	Replay []Replayed `json:"replay,omitempty"`
	// Baseline is the build that failures were tried on too, and FixedByPatch what fails only there.
	Baseline     *Baseline `json:"baseline,omitempty"`
	FixedByPatch []Fix     `json:"fixed_by_patch,omitempty"`

	Dir string `json:"dir,omitempty"`
}

// Baseline names the build that a run is compared with.
type Baseline struct {
	LLVM  string `json:"llvm"`
	Build string `json:"build"`
}

// Fix is one kind of failure that the baseline has and the build under test does not.
type Fix struct {
	Component string          `json:"component"`
	Verdict   verdict.Verdict `json:"verdict"`
	Cause     string          `json:"cause"`
	Hits      int             `json:"hits"`
}

// Sample is a campaign's state at one moment.
type Sample struct {
	Seconds float64 `json:"seconds"`
	Cases   int     `json:"cases"`
	Bugs    int     `json:"bugs"`  // findings that are no mere difference
	Rules   int     `json:"rules"` // reached so far
}

// NewRun returns an empty run.
func NewRun() *Run {
	return &Run{
		Format: Format, Shard: 1, Shards: 1, Verdicts: map[verdict.Verdict]int{}, Components: map[string]*Stats{},
		Findings: []*Finding{}, Kept: []string{}, Timeline: []Sample{},
	}
}

// Begin records the time and the builds. The baseline may be nil.
func (r *Run) Begin(release, baseline *llvm.Release) {
	r.LLVM, r.Build, r.Label = release.Version, release.Build(), release.Label
	r.Started = time.Now().UTC().Truncate(time.Second)
	if baseline != nil {
		r.Baseline = &Baseline{baseline.Version, baseline.Build()}
	}
}

// CountFix adds a failure that only the baseline has.
func (r *Run) CountFix(fix Fix) {
	for i, each := range r.FixedByPatch {
		if each.Hits = fix.Hits; each == fix {
			r.FixedByPatch[i].Hits += fix.Hits
			return
		}
	}
	r.FixedByPatch = append(r.FixedByPatch, fix)
}

// Count adds a component's statistics.
func (r *Run) Count(component string, stats *Stats) {
	if r.Components[component] == nil {
		r.Components[component] = NewStats(stats.Kinds, nil)
	}
	r.Components[component].Merge(stats)
	r.Cases += stats.Cases
	addCounts(r.Verdicts, stats.Verdicts)
}

// Now returns the run's present state.
func (r *Run) Now() Sample {
	now := Sample{Seconds: r.Seconds, Cases: r.Cases}
	for _, f := range r.Findings {
		if f.Verdict.IsBug() {
			now.Bugs++
		}
	}
	for _, stats := range r.Components {
		now.Rules += stats.RulesReached()
	}
	return now
}

// Fails reports whether the run has something new.
func (r *Run) Fails(onDiffer bool) bool {
	return slices.ContainsFunc(r.Findings, func(f *Finding) bool { return f.Fails(onDiffer) }) ||
		slices.ContainsFunc(r.Replay, func(each Replayed) bool { return each.Status == NewlyFailing })
}

// Write stores the summary in the run's folder. Findings are written on their own, as they come.
func (r *Run) Write() error {
	portable := *r
	portable.Dir, portable.Findings = "", make([]*Finding, len(r.Findings))
	for i, f := range r.Findings {
		moved := *f
		moved.Case, _ = filepath.Rel(r.Dir, f.Case)
		portable.Findings[i] = &moved
	}
	return WriteFile(filepath.Join(r.Dir, runFile), []byte(encode(portable)))
}

// IsRun reports whether dir is a run's folder.
func IsRun(dir string) bool { return isFile(filepath.Join(dir, runFile)) }

// ReadRun opens a run's folder. Of a run that was killed it also gives the findings that its summary lacks.
func ReadRun(dir string) (*Run, error) {
	r := NewRun()
	r.Format = 0
	if err := decode(filepath.Join(dir, runFile), r, &r.Format); err != nil {
		return nil, err
	}
	hits := map[string]int{}
	for _, f := range r.Findings {
		if f != nil {
			hits[f.ID] = f.Hits
		}
	}
	r.Dir, r.Findings = dir, []*Finding{}
	entries, _ := os.ReadDir(filepath.Join(dir, FindingsDir))
	for _, entry := range entries {
		// A complete summary is the whole truth: anything else is left over from an earlier run in this folder.
		_, listed := hits[entry.Name()]
		if !listed && (r.Complete || !IsFinding(filepath.Join(dir, FindingsDir, entry.Name()))) {
			continue
		}
		f, err := ReadFinding(filepath.Join(dir, FindingsDir, entry.Name()))
		if err != nil {
			r.Warnings = append(r.Warnings, fmt.Sprintf("a finding is damaged: %v", err))
			continue
		}
		f.Hits = max(f.Hits, hits[f.ID])
		r.Findings = append(r.Findings, f)
	}
	SortFindings(r.Findings)
	return r, nil
}

// ReplayStatus compares a corpus case's verdict with what its header expects.
type ReplayStatus string

// The outcomes of replaying a case.
const (
	NewlyFailing ReplayStatus = "newly failing"
	Fixed        ReplayStatus = "fixed"
	StillFailing ReplayStatus = "still failing"
	Passing      ReplayStatus = "passing"
	NotJudged    ReplayStatus = "skipped"
	Damaged      ReplayStatus = "damaged"
)

// Replayed is the outcome for one corpus case on one release.
type Replayed struct {
	Case     string          `json:"case"`
	LLVM     string          `json:"llvm"`
	Status   ReplayStatus    `json:"status"`
	Function string          `json:"function,omitempty"`
	Verdict  verdict.Verdict `json:"verdict,omitempty"`
	Detail   string          `json:"detail,omitempty"`
}

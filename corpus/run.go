package corpus

import (
	"crypto/rand"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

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
	ID      string    `json:"id,omitempty"`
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
	Baseline     *Build `json:"baseline,omitempty"`
	FixedByPatch []Fix  `json:"fixed_by_patch,omitempty"`
	// Corpus is the folder that made bugs known, and Open its bugs that wait for a person, whether hit or not.
	Corpus string    `json:"corpus,omitempty"`
	Open   []OpenBug `json:"open,omitempty"`
	// Gaps are the warnings that say what is missing, so that no new bug is no proof.
	Gaps []string `json:"gaps,omitempty"`

	// Of a merge: the ids of its runs, their builds, and their nights.
	Merged  bool     `json:"merged,omitempty"`
	Parts   []string `json:"parts,omitempty"`
	Builds  []Build  `json:"builds,omitempty"`
	History []Night  `json:"history,omitempty"`

	Dir string `json:"dir,omitempty"`
}

// Build names one build of LLVM.
type Build struct {
	LLVM  string `json:"llvm"`
	ID    string `json:"build"`
	Label string `json:"label,omitempty"`
}

// String gives the version, the label and the start of the id, such as "23.0.0git trunk (1a2b3c4d)".
func (b Build) String() string {
	name := strings.TrimSpace(b.LLVM + " " + b.Label)
	if b.ID != "" {
		name += fmt.Sprintf(" (%.8s)", b.ID)
	}
	return name
}

// release returns enough of the build to look it up in a header.
func (b Build) release() *llvm.Release {
	major, _, _ := strings.Cut(b.LLVM, ".")
	return &llvm.Release{Version: b.LLVM, Major: majorOf(major), Label: b.Label}
}

// AllBuilds lists the builds under test.
func (r *Run) AllBuilds() []Build {
	if r.Builds != nil {
		return r.Builds
	}
	return []Build{{r.LLVM, r.Build, r.Label}}
}

func (r *Run) ran(line string) bool {
	return slices.ContainsFunc(r.AllBuilds(), func(b Build) bool { return b.release().Line() == line })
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
	r.Started = time.Now().UTC().Truncate(time.Millisecond)
	r.ID = rand.Text()[:12]
	if baseline != nil {
		r.Baseline = &Build{baseline.Version, baseline.Build(), baseline.Label}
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

// Executed counts the cases with a run free of undefined behaviour.
func (r *Run) Executed() (n int) {
	for _, stats := range r.Components {
		if stats != nil {
			n += stats.Executed
		}
	}
	return n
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

// Troubles says why the run would prove nothing by finding nothing.
func (r *Run) Troubles() []string {
	troubles := slices.Clone(r.Gaps)
	judged := false
	for _, each := range r.Replay {
		if judged = judged || each.Status != NotJudged; each.Status == Damaged {
			troubles = append(troubles, "a case is damaged: "+each.Detail)
		}
	}
	switch ran := r.Executed() + r.Verdicts[verdict.LLVMCrash]; {
	case r.Cases == 0 && judged:
	case r.Cases == r.Verdicts[verdict.Skipped]:
		troubles = append(troubles, "nothing was checked")
	case !r.Unexecuted && 2*ran < r.Cases:
		troubles = append(troubles,
			fmt.Sprintf("only %d of %d cases ran, which is too few to mean anything; --verbose gives the reasons", ran, r.Cases))
	}
	return slices.Compact(troubles)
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

// Claim reserves a folder for one run, so that none hides another's findings. Call release when the run is stored.
func Claim(dir string) (release func(), err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if locked, err := lock.TryLock(); err == nil && !locked {
		return nil, fmt.Errorf("another run is writing to %s; name a new folder with --out", dir)
	}
	if r, err := ReadRun(dir); IsRun(dir) && (err != nil || r.Cases+len(r.Findings)+len(r.Replay) > 0) {
		_ = lock.Close()
		return nil, fmt.Errorf("%s holds a run already; name a new folder with --out, or remove that one", dir)
	}
	return func() { _ = lock.Close() }, nil
}

// ReadRun opens a run's folder. Of a run that was killed it also gives the findings that its summary lacks.
func ReadRun(dir string) (*Run, error) {
	r := NewRun()
	r.Format = 0
	if err := decode(filepath.Join(dir, runFile), r, &r.Format); err != nil {
		return nil, err
	}
	listed := map[string]*Finding{}
	for _, f := range r.Findings {
		if f != nil {
			listed[f.ID] = f
		}
	}
	r.Dir, r.Findings = dir, []*Finding{}
	entries, _ := os.ReadDir(filepath.Join(dir, FindingsDir))
	for _, entry := range entries {
		// A complete summary is the whole truth: anything else is left over from an earlier run in this folder.
		folder := filepath.Join(dir, FindingsDir, entry.Name())
		if listed[entry.Name()] == nil && (r.Complete || r.Merged || !IsFinding(folder)) {
			continue
		}
		f, err := ReadFinding(folder)
		if err != nil {
			listed[entry.Name()] = nil
			continue
		}
		if summed := listed[f.ID]; summed != nil {
			f.Hits = max(f.Hits, summed.Hits)
		}
		r.Findings = append(r.Findings, f)
		delete(listed, f.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(listed)) {
		// A run that was killed may have withdrawn a finding since its last summary.
		if folder := filepath.Join(dir, FindingsDir, id); r.Complete || exists(folder) {
			_, err := ReadFinding(folder)
			gap := fmt.Sprintf("the finding %s is damaged: %v", id, err)
			r.Warnings, r.Gaps = append(r.Warnings, gap), append(r.Gaps, gap)
		}
	}
	// The first release gave a run no id, and a merge no mark but its evenly sampled timeline.
	r.Merged = r.Merged || r.ID == "" && len(r.Timeline) == mergedSamples && r.Timeline[0].Seconds == 0
	if r.ID == "" && !r.Merged {
		r.ID = fmt.Sprint(r.Seed, r.Shard, r.Cases, r.Seconds, r.CPUSeconds, len(r.Replay), " ", r.LLVM)
	}
	SortFindings(r.Findings)
	return r, nil
}

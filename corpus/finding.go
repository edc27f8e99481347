package corpus

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// The files of a finding's folder.
const (
	findingFile = "finding.json"
	CaseFile    = "case.ll"
	diffFile    = "answers.diff"
	DraftFile   = "report.md"
	logFile     = "crash.log"
)

// Finding is one cause, with the case that shows it.
type Finding struct {
	Format    int    `json:"format"`
	ID        string `json:"id"`
	Component string `json:"component"`
	verdict.Outcome
	Hits    int    `json:"hits"`
	Known   bool   `json:"known"`
	KnownAs string `json:"known_as,omitempty"` // the corpus case that has this cause
	Case    string `json:"case"`               // the path of case.ll
	Reduced bool   `json:"reduced"`
	Size    int    `json:"instructions"`

	State    State  `json:"state"`
	Upstream string `json:"upstream,omitempty"` // the report of the case in KnownAs
	Note     string `json:"note,omitempty"`     // and what a person said of it
	// RootCause is the cause that its header gives in prose.
	RootCause string `json:"root_cause,omitempty"`

	Target string `json:"target"`
	LLVM   string `json:"llvm"`
	Build  string `json:"build,omitempty"`
	Label  string `json:"label,omitempty"`
	// SeenOn lists every release that had it, in a merged run.
	SeenOn []string `json:"seen_on,omitempty"`
	// Reproduce needs only LLVM, and runs in the finding's folder.
	Reproduce string `json:"reproduce"`
	// Impact is found by trying, for a new and reduced finding. DefaultCommand is a default pipeline that the case
	// fails under.
	Impact         Impact `json:"impact,omitempty"`
	DefaultCommand string `json:"default_command,omitempty"`

	// Where a campaign first met it.
	Index      int     `json:"index"`
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`

	Stored *Case  `json:"-"`
	Diff   string `json:"-"`
	// CommandOn spells the failing command for a major release. Method says how repro.sh shows the fault.
	CommandOn func(major int) llvm.Command `json:"-"`
	Method    string                       `json:"-"`
	// Files are the rendered files of its folder, by name. Rendered lists them, so that no other file is replaced.
	Files    map[string]string `json:"-"`
	Rendered []string          `json:"files,omitempty"`
}

// Fails reports whether the finding makes a run fail.
func (f *Finding) Fails(onDiffer bool) bool { return !f.Known && (f.Verdict.IsBug() || onDiffer) }

// MarkOld records that the baseline has the failure too.
func (f *Finding) MarkOld() { f.Known, f.State = true, StateOld }

func (f *Finding) settleState() {
	if f.State == "" {
		f.State = map[bool]State{false: StateNew, true: StateOpen}[f.Known]
	}
}

// ownFiles names the rendered files that lockstep wrote.
func (f *Finding) ownFiles() []string {
	if f.Rendered == nil && f.Verdict.BlamesLLVM() {
		return []string{DraftFile}
	}
	return slices.DeleteFunc(slices.Clone(f.Rendered), func(name string) bool { return name != filepath.Base(name) })
}

// Write stores the finding as a folder, with rendered files such as report.md, and sets Case. In a folder that exists
// it replaces only lockstep's own files.
func (f *Finding) Write(dir string, rendered map[string]string) error {
	f.Format, f.Case = Format, filepath.Join(dir, CaseFile)
	f.Files, f.Rendered = rendered, slices.Sorted(maps.Keys(rendered))
	f.settleState()
	portable := *f
	portable.Case = CaseFile
	files := map[string]string{CaseFile: f.Stored.String(), diffFile: f.Diff, logFile: f.Log}
	var earlier Finding
	if decode(filepath.Join(dir, findingFile), &earlier, &earlier.Format) == nil {
		for _, name := range earlier.ownFiles() {
			files[name] = ""
		}
		for name := range rendered {
			if _, own := files[name]; !own && exists(filepath.Join(dir, name)) {
				return fmt.Errorf("%s is not lockstep's; move it, or name another folder", filepath.Join(dir, name))
			}
		}
	}
	maps.Copy(files, rendered)
	for name, text := range files {
		if text == "" {
			_ = os.Remove(filepath.Join(dir, name))
		} else if err := WriteFile(filepath.Join(dir, name), []byte(text)); err != nil {
			return err
		}
	}
	return WriteFile(filepath.Join(dir, findingFile), []byte(encode(portable))) // last, as it makes the folder a finding
}

// RemoveFinding withdraws a folder that this run wrote.
func RemoveFinding(dir string) error {
	if err := os.Remove(filepath.Join(dir, findingFile)); err != nil {
		return err
	}
	return os.RemoveAll(dir)
}

// IsFinding reports whether dir is a finding's folder.
func IsFinding(dir string) bool { return isFile(filepath.Join(dir, findingFile)) }

// ReadFinding opens a finding's folder.
func ReadFinding(dir string) (*Finding, error) {
	f := new(Finding)
	if err := decode(filepath.Join(dir, findingFile), f, &f.Format); err != nil {
		return nil, err
	}
	if f.ID != filepath.Base(f.ID) || strings.HasPrefix(f.ID, ".") {
		return nil, fmt.Errorf("%s: %q is no finding's id", filepath.Join(dir, findingFile), f.ID)
	}
	f.Case = filepath.Join(dir, CaseFile)
	text, err := os.ReadFile(f.Case)
	if err != nil {
		return nil, err
	}
	if f.Stored, err = Parse(f.Case, string(text)); err != nil {
		return nil, err
	}
	diff, _ := os.ReadFile(filepath.Join(dir, diffFile))
	log, _ := os.ReadFile(filepath.Join(dir, logFile))
	f.Diff, f.Log, f.Files = string(diff), string(log), map[string]string{}
	for _, name := range f.ownFiles() {
		if text, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			f.Files[name] = string(text)
		}
	}
	f.settleState()
	return f, nil
}

// SortFindings puts bugs before differences, new and returning ones first, and then the most serious: a wrong value,
// a crash, new poison, a false claim, a fault of the model.
func SortFindings(findings []*Finding) {
	seriousness := func(f *Finding) int {
		if f.Verdict == verdict.LLVMWrong {
			return 2 * slices.Index([]string{verdict.NewPoison, verdict.FalseClaim}, f.Kind)
		}
		return 2*f.Verdict.Rank() - 1
	}
	slices.SortFunc(findings, func(a, b *Finding) int {
		return cmp.Or(rankOf(!a.Verdict.IsBug())-rankOf(!b.Verdict.IsBug()), rankOf(a.Known)-rankOf(b.Known),
			rankOf(b.isRegression())-rankOf(a.isRegression()),
			seriousness(a)-seriousness(b), rankOf(!a.Reduced)-rankOf(!b.Reduced), strings.Compare(a.Component, b.Component),
			b.Hits-a.Hits, strings.Compare(a.ID, b.ID))
	})
}

func rankOf(later bool) int {
	if later {
		return 1
	}
	return 0
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func encode[T Finding | Run](value T) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		panic("corpus: a stored type must encode: " + err.Error())
	}
	return out.String()
}

func decode[T Finding | Run](path string, into *T, format *int) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	err = json.Unmarshal(data, into)
	switch {
	case *format > Format:
		return fmt.Errorf("%s: format %d is from a newer lockstep; this one reads up to %d", path, *format, Format)
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	case *format < 1:
		return fmt.Errorf("%s: no format version", path)
	}
	return nil
}

// Title is the cause, with the shape if that tells it from others.
func (f *Finding) Title() string {
	if f.Shape != "" && f.Reduced {
		return f.Cause + " [" + f.Shape + "]"
	}
	return f.Cause
}

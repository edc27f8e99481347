package reports

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/internal/atomicfs"
)

// Format is the version of finding.json and run.json that is written. Every earlier one is still read.
const Format = 1

// The files of a finding's folder.
const (
	findingFile = "finding.json"
	CaseFile    = "case.ll"
	diffFile    = "answers.diff"
	draftFile   = "report.md"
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

	Target string `json:"target"`
	LLVM   string `json:"llvm"`
	// SeenOn lists every release that had it, in a merged run.
	SeenOn []string `json:"seen_on,omitempty"`
	// Reproduce needs only LLVM, and runs in the finding's folder.
	Reproduce string `json:"reproduce"`

	// Where a campaign first met it.
	Index      int     `json:"index"`
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`

	Stored *corpus.Case `json:"-"`
	Diff   string       `json:"-"`
}

// Fails reports whether the finding makes a run fail.
func (f *Finding) Fails(onDiffer bool) bool { return !f.Known && (f.Verdict.IsBug() || onDiffer) }

// Write stores the finding as a folder, all at once, and sets Case.
func (f *Finding) Write(dir string) error {
	f.Format, f.Case = Format, filepath.Join(dir, CaseFile)
	portable := *f
	portable.Case = CaseFile
	files := map[string]string{findingFile: encode(portable), CaseFile: f.Stored.String()}
	if f.Diff != "" {
		files[diffFile] = f.Diff
	}
	if f.Log != "" {
		files[logFile] = f.Log
	}
	if f.Verdict.BlamesLLVM() {
		files[draftFile] = f.Draft()
	}
	return atomicfs.WriteDir(dir, files)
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
	if f.Stored, err = corpus.Parse(f.Case, string(text)); err != nil {
		return nil, err
	}
	diff, _ := os.ReadFile(filepath.Join(dir, diffFile))
	log, _ := os.ReadFile(filepath.Join(dir, logFile))
	f.Diff, f.Log = string(diff), string(log)
	return f, nil
}

// SortFindings puts bugs before differences, and new ones before known ones.
func SortFindings(findings []*Finding) {
	group := func(f *Finding) (n int) {
		if !f.Verdict.IsBug() {
			n = 2
		}
		if f.Known {
			n++
		}
		return n
	}
	slices.SortFunc(findings, func(a, b *Finding) int {
		return cmp.Or(group(a)-group(b), a.Verdict.Rank()-b.Verdict.Rank(), strings.Compare(a.Component, b.Component),
			b.Hits-a.Hits, strings.Compare(a.ID, b.ID))
	})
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
		panic("reports: a stored type must encode: " + err.Error())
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

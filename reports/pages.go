// Package reports renders findings and runs for people and for CI.
//
// Reproduced bugs of LLVM are kept beside this package, in llvm/NAME.
package reports

import (
	"path/filepath"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

const pageFile = "report.html"

// Files renders the files of a finding's folder, by name, for its Write.
func Files(f *corpus.Finding) map[string]string {
	if !f.Verdict.BlamesLLVM() {
		return nil
	}
	return map[string]string{corpus.DraftFile: Draft(f)}
}

// WritePages renders a run into its folder: report.html, summary.md and junit.xml.
func WritePages(r *corpus.Run, failOnDiffer bool) error {
	for name, text := range map[string]string{
		pageFile: HTML(r), "summary.md": Markdown(r), "junit.xml": JUnit(r, failOnDiffer),
	} {
		if err := corpus.WriteFile(filepath.Join(r.Dir, name), []byte(text)); err != nil {
			return err
		}
	}
	return nil
}

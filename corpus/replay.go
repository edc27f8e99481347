package corpus

import "github.com/lockstep-fuzz/lockstep/corpus/verdict"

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
	Label    string          `json:"label,omitempty"`
	Status   ReplayStatus    `json:"status"`
	Function string          `json:"function,omitempty"`
	Verdict  verdict.Verdict `json:"verdict,omitempty"`
	Detail   string          `json:"detail,omitempty"`
}

// Line is the release line or label that the case ran on.
func (r Replayed) Line() string { return Build{LLVM: r.LLVM, Label: r.Label}.release().Line() }

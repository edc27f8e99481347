package addrdiff

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/addrmode"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// symptom is how a hazard shows.
type symptom uint8

const (
	addsPoison symptom = iota
	changesValue
	breaksIR
	hangs
)

// known gives each of Go's hazards its symptom, and the words that a finding is filed under.
var known = map[string]struct {
	symptom symptom
	cause   string
}{
	"inbounds-reordered":       {addsPoison, "inbounds kept although index and offset are reordered"},
	"inbounds-invented":        {addsPoison, "inbounds invented when a match is retried"},
	"inbounds-through-integer": {addsPoison, "inbounds carried through ptrtoint and inttoptr"},
	"unmerge-keeps-flags":      {addsPoison, "gep rebased on a sibling that may be poison"},
	"freeze-keeps-samesign":    {addsPoison, "freeze moved above a compare that keeps samesign"},
	"promotion-keeps-flags":    {addsPoison, "promoted shift keeps nsw"},
	"truncation-of-zext-nneg":  {addsPoison, "value recomputed from its zext nneg"},

	"narrow-arithmetic-widened":  {changesValue, "narrow index arithmetic redone at pointer width"},
	"resizing-ptrtoint-ignored":  {changesValue, "truncating ptrtoint taken for a no-op"},
	"narrow-base-zero-extended":  {changesValue, "narrow index zero-extended by inttoptr"},
	"stride-truncated":           {changesValue, "gep stride truncated to 32 bits"},
	"index-width-ignored":        {changesValue, "index width of the data layout ignored"},
	"different-scales-merged":    {changesValue, "modes with different scales merged"},
	"register-promoted-in-place": {changesValue, "register of the mode zero-extended in place"},
	"promotion-widens-undef":     {changesValue, "extension of undef becomes a wide undef"},
	"unmerge-index-wraps":        {changesValue, "difference of unmerged gep indices wraps"},

	"register-erased":               {breaksIR, "promotion erases a register of the mode"},
	"merged-register-defined-later": {breaksIR, "merged index uses a loop increment that is defined later"},
	"deleted-sext-revisited":        {breaksIR, "deleted sext is used again by address type promotion"},
	"unmerge-sink-cycle":            {hangs, "gep unmerging and address sinking undo each other"},
	"no-fixed-point":                {hangs, "rewrites undo each other"},
}

// hazardWith returns the first hazard that has one of the symptoms, or nil.
func (s *subject) hazardWith(symptoms ...symptom) *addrmode.Hazard {
	at := slices.IndexFunc(s.hazards, func(h addrmode.Hazard) bool {
		return slices.Contains(symptoms, known[h.Rule].symptom)
	})
	if at < 0 {
		return nil
	}
	return &s.hazards[at]
}

// failed records that LLVM gave no answer. A fault that Go foresaw is filed under its hazard.
func (s *subject) failed(failure *llvm.Failure) {
	if s.result.Failed(failure); s.result.Failure != failure {
		return
	}
	expected := breaksIR
	if failure.Kind == llvm.Hang || failure.Kind == llvm.OutOfMemory {
		expected = hangs
	}
	if h := s.hazardWith(expected); h != nil {
		s.result.Cause = known[h.Rule].cause
	} else if f := s.threat(expected); f != nil && f.cause != "" {
		s.result.Cause = f.cause
	} else if s.major < 20 && s.fired("promote") && strings.Contains(failure.Signature, "Value::print") {
		s.result.Cause = known["register-erased"].cause // the verifier dies of describing an erased operand
	}
}

// mayFail reports whether LLVM is expected to show one of the symptoms.
func (s *subject) mayFail(symptoms ...symptom) bool {
	return s.hazardWith(symptoms...) != nil || s.threat(symptoms...) != nil
}

package mutate

import (
	"regexp"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// supports reports whether a mutant may gain the constructs. IR for no target may have any.
func (m *mutator) supports(needs profile.Constructs) bool {
	return m.config.Triple == "" || profile.Of(m.config).OfFunc(m.root).Has(needs)
}

// devices may have no calls, and no memory in the default address space.
var devices = regexp.MustCompile(`^(amdgcn|r600|nvptx|spir|dxil|bpf)`)

// reachesOut reports whether a mutant may gain a variable or a callee.
func (m *mutator) reachesOut() bool { return !devices.MatchString(m.config.Triple) }

// holds reports whether the target takes values of a type that the seed may not have had.
func (m *mutator) holds(t *ir.Type) bool {
	switch lane := t.Scalar(); {
	case lane == ir.BFloat, lane == ir.FP128,
		t.Scalable && lane.Bits != 1 && lane.Bits != 8 && lane.Bits != 16 && lane.Bits != 32:
		return m.config.Triple == ""
	case lane == ir.Half && !m.supports(profile.Halves):
		return false
	}
	return !t.IsVector() || m.supports(profile.Vectors)
}

// computes reports whether the target has the operation, in an instruction or in its run-time library.
func (m *mutator) computes(op ir.Op, t *ir.Type) bool {
	if op == ir.FRem && t.Scalable || op.IsDivision() && t.Scalar().Bits > 128 {
		return m.config.Triple == ""
	}
	return !op.IsDivision() || t.Scalar().Bits <= 64 || m.supports(profile.WideIntegers)
}

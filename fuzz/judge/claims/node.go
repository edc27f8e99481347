package claims

import (
	"math/big"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// state says whether a node has a value. Of several operands' states, the greatest wins.
type state uint8

const (
	known state = iota
	// traps: computing the node divides by zero.
	traps
	// unknown: the node is poison, rests on a free choice or names something that has no value. It claims nothing.
	unknown
)

// The ways in which a recurrence can wrap, beyond the printed flags. Only predicates mention them.
const (
	wrapsNUSW = scevprint.NW << (1 + iota)
	wrapsNSSW
)

// node is a typed expression with its latest value. Equal expressions of both sides are one node, and a node is
// computed only when its anchor runs: so an invariant is not computed again in each iteration, and flags are tested
// wherever the operands are defined, which is what they claim.
type node struct {
	op    scevprint.Op
	flags scevprint.Flags
	state state
	// wrapped holds the ways in which the operation wrapped; for a recurrence, in any step since its loop was entered.
	wrapped scevprint.Flags
	// flaggedBy holds the sides that state the node's flags without condition.
	flaggedBy sides
	// ifPoison is what poison in this value says about a run.
	ifPoison phiPoison
	width    int
	value    ir.Int
	// broken is a node among those that the value depends on, itself included, that has a false flag.
	broken *node
	args   []*node
	// anchor is the last block, in dominance order, that defines something the node depends on.
	anchor *ir.Block
	text   string

	recurrence *recurrence
}

// recurrence is the running state of {a,+,b,+,c}: a, b and c as they stand in this iteration.
type recurrence struct {
	loop     *loopState
	terms    []ir.Int
	distance ir.Int // the sum of the steps' magnitudes
}

// inherit takes over the state of the operands that the value depends on.
func (n *node) inherit(args []*node) {
	n.state, n.broken = known, nil
	for _, arg := range args {
		n.state = max(n.state, arg.state)
		if n.broken == nil {
			n.broken = arg.broken
		}
	}
}

func (n *node) compute() {
	switch n.op {
	case scevprint.AddRec:
		n.iterate()
	case scevprint.UMinSeq:
		n.sequentialMin()
	default:
		if n.inherit(n.args); n.state == known {
			n.operate()
		}
	}
	if n.wrapped&n.flags != 0 && n.state == known && n.broken == nil {
		n.broken = n
	}
}

func (n *node) operate() {
	x := n.args[0].value
	switch n.op {
	case scevprint.Trunc, scevprint.ZExt, scevprint.PtrToInt, scevprint.PtrToAddr:
		x = x.ZExt(n.width)
	case scevprint.SExt:
		x = x.SExt(n.width)
	case scevprint.UDiv:
		if y := n.args[1].value; y.IsZero() {
			n.state = traps
		} else {
			x = x.UDiv(y)
		}
	case scevprint.Add:
		x = n.sum()
	case scevprint.Mul:
		x = n.product()
	default:
		for _, arg := range n.args[1:] {
			if y := arg.value; prefers(n.op, y, x) {
				x = y
			}
		}
	}
	n.value = x
}

func prefers(op scevprint.Op, y, x ir.Int) bool {
	switch op {
	case scevprint.SMax:
		return x.SLT(y)
	case scevprint.UMax:
		return x.ULT(y)
	case scevprint.SMin:
		return y.SLT(x)
	default:
		return y.ULT(x)
	}
}

// sum adds the operands. With more than two, a flag is held to say only that the exact total fits.
func (n *node) sum() ir.Int {
	x, signedWraps := n.args[0].value, 0
	n.wrapped = 0
	for _, arg := range n.args[1:] {
		y := arg.value
		if n.flags&scevprint.NUW != 0 && x.UAddOverflows(y) {
			n.wrapped |= scevprint.NUW
		}
		if n.flags&scevprint.NSW != 0 && x.SAddOverflows(y) {
			if signedWraps++; y.IsNegative() {
				signedWraps -= 2
			}
		}
		x = x.Add(y)
	}
	if signedWraps != 0 {
		n.wrapped |= scevprint.NSW
	}
	return x
}

func (n *node) product() ir.Int {
	x, suspect := n.args[0].value, false
	for _, arg := range n.args[1:] {
		y := arg.value
		suspect = suspect || n.flags&scevprint.NUW != 0 && x.UMulOverflows(y) ||
			n.flags&scevprint.NSW != 0 && x.SMulOverflows(y)
		x = x.Mul(y)
	}
	n.wrapped = 0
	if !suspect {
		return x
	}
	// A later factor of 0 or -1 can bring a partial product back into range.
	unsigned, signed := big.NewInt(1), big.NewInt(1)
	for _, arg := range n.args {
		unsigned.Mul(unsigned, arg.value.Unsigned())
		signed.Mul(signed, arg.value.Signed())
	}
	if unsigned.Cmp(x.Unsigned()) != 0 {
		n.wrapped |= scevprint.NUW
	}
	if signed.Cmp(x.Signed()) != 0 {
		n.wrapped |= scevprint.NSW
	}
	return x
}

// sequentialMin stops at the first zero, so that poison or a trap in a later operand does no harm.
func (n *node) sequentialMin() {
	for i, arg := range n.args {
		if n.inherit(n.args[:i+1]); n.state != known {
			return
		}
		if i == 0 || arg.value.ULT(n.value) {
			n.value = arg.value
		}
		if n.value.IsZero() {
			return
		}
	}
}

// iterate moves a recurrence to the iteration that its loop has just begun.
func (n *node) iterate() {
	r := n.recurrence
	k := r.loop.iteration
	// Operand i first counts in iteration i.
	n.inherit(n.args[:min(k+1, len(n.args))])
	if k == 0 {
		for i, arg := range n.args {
			if r.terms[i] = arg.value; arg.state != known {
				r.terms[i] = ir.NewInt(n.width, 0)
			}
		}
		n.value, n.wrapped, r.distance = r.terms[0], 0, ir.NewInt(n.width, 0)
		return
	}
	x, step := r.terms[0], r.terms[1]
	for i := range len(r.terms) - 1 {
		r.terms[i] = r.terms[i].Add(r.terms[i+1])
	}
	n.value = r.terms[0]
	carry := n.value.ULT(x)
	if carry {
		n.wrapped |= scevprint.NUW
	}
	if carry != step.IsNegative() {
		n.wrapped |= wrapsNUSW
	}
	if n.value.SLT(x) != step.IsNegative() {
		n.wrapped |= scevprint.NSW | wrapsNSSW
	}
	// Only a constant step has a direction, and so a distance, that LLVM defines.
	if n.flags&scevprint.NW != 0 && len(r.terms) == 2 {
		if r.distance.UAddOverflows(step.Abs()) {
			n.wrapped |= scevprint.NW
		}
		r.distance = r.distance.Add(step.Abs())
	}
}

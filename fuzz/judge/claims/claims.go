package claims

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts/scev/notation"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// side is one of the two analyses.
type side uint8

const (
	llvmSide side = iota
	implSide
)

func (s side) String() string { return [...]string{"LLVM", "Go"}[s] }

// sides is a set of them. A claim that both make is tested once.
type sides uint8

func (s side) set() sides { return 1 << s }

// valueClaim says that an instruction's result equals an expression and lies in two ranges.
type valueClaim struct {
	by               sides
	scoped           bool // the second arrow, which rests on counts as an exit value does
	instr            *ir.Value
	actual, expr     *node
	unsigned, signed notation.Interval
	printed          *scevprint.Evolution
}

// exitClaim says what an instruction yields in the last iteration of its loop.
type exitClaim struct {
	by           sides
	instr        *ir.Value
	actual, expr *node
}

// invariantClaim says that an instruction yields one value throughout an entry to a loop.
type invariantClaim struct {
	by    sides
	instr *ir.Value
	loop  *loopState
	// first is the value seen in the entry that began at the time seenAt.
	first  ir.Int
	seenAt int
}

// countClaim is one line about the back edges that a loop takes.
type countClaim struct {
	by      sides
	printed *scevprint.Count
	exiting *ir.Block // nil for the whole loop
	// readings holds the count in each width that it may have. The claim is false only if all are.
	readings []*node
	// premises holds each predicate in each width that it may have. The claim is made only if all hold.
	premises []premise
}

// multipleClaim says that a loop's trips are a multiple of a number.
type multipleClaim struct {
	by sides
	of uint64
}

type premise struct {
	pred        ir.Pred
	left, right *node           // right is nil for a wrap predicate
	forbidden   scevprint.Flags // the ways in which left must not have wrapped
}

func (p *premise) holds() bool {
	if p.right == nil {
		return p.left.state == known && p.left.recurrence != nil && p.left.wrapped&p.forbidden == 0
	}
	return p.left.state == known && p.right.state == known && p.pred.Holds(p.left.value, p.right.value)
}

// blockState lists what happens when a block has run.
type blockState struct {
	block      *ir.Block
	loop       *loopState // the innermost one, or nil
	nodes      []*node    // operands first
	values     []valueClaim
	invariants []invariantClaim
	ranAt      int // the follower's clock
}

// loopState holds the claims about a loop, and how far its latest entry has come.
type loopState struct {
	*ir.Loop
	parent    *loopState
	exits     []exitClaim
	counts    []countClaim
	multiples []multipleClaim
	// limit is the least constant maximum that either side claims.
	limit int

	iteration          int
	enteredAt, beganAt int // the follower's clock at the first and at the latest iteration
}

// addClaims compiles all that a report says.
func (j *follower) addClaims(by sides, report *scevprint.Function) {
	for i := range report.Values {
		printed := &report.Values[i]
		// A name may be missing: the typed-pointer dialect adds casts of its own.
		if v := j.Values[printed.Name]; v != nil && v.IsInstr() && j.dom.Reachable(v.Block) {
			j.addValueClaims(by, v, printed)
		}
	}
	for i := range report.Loops {
		printed := &report.Loops[i]
		if l := j.loopNamed(printed.Header); l != nil {
			if printed.TripMultiple > 1 {
				j.loops[l.Index].multiples = append(j.loops[l.Index].multiples, multipleClaim{by, printed.TripMultiple})
			}
			for k := range printed.Counts {
				j.addCountClaim(by, &j.loops[l.Index], &printed.Counts[k])
			}
		}
	}
}

func (j *follower) addValueClaims(by sides, v *ir.Value, printed *scevprint.Value) {
	actual, block := &j.leaves[v.ID], &j.perBlock[v.Block.ID]
	expr := j.addEvolution(by, v, &printed.Evolution, false)
	j.addEvolution(by, v, &printed.Scoped, true)
	if block.loop == nil {
		return
	}
	flagged := expr != nil && expr.recurrence != nil && expr.flags != 0
	if flagged && by&llvmSide.set() != 0 && actual.ifPoison == somePoison {
		actual.ifPoison = flaggedPoison
	}
	if printed.Exit != nil {
		claim := exitClaim{instr: v, actual: actual, expr: j.compileAt(printed.Exit, actual.width, v.Block)}
		claim.expr.claimFlags(by)
		exits := &block.loop.exits
		at := slices.IndexFunc(*exits, func(c exitClaim) bool { return c.instr == v && c.expr == claim.expr })
		if at < 0 {
			at, *exits = len(*exits), append(*exits, claim)
		}
		(*exits)[at].by |= by
	}
	for _, d := range printed.Dispositions {
		if d.Kind != "Invariant" || expr == nil {
			continue
		}
		// An expression that is anchored outside the loop is invariant by construction.
		if l := j.loopNamed(d.Loop); l != nil && l.Contains(v.Block) && l.Contains(expr.anchor) {
			block.invariants = append(block.invariants, invariantClaim{by: by, instr: v, loop: &j.loops[l.Index]})
		}
	}
}

func (j *follower) addEvolution(by sides, v *ir.Value, printed *scevprint.Evolution, scoped bool) *node {
	if printed.Expr == nil {
		return nil
	}
	actual, block := &j.leaves[v.ID], &j.perBlock[v.Block.ID]
	expr := j.compileAt(printed.Expr, actual.width, v.Block)
	expr.claimFlags(by)
	if expr == actual && printed.Unsigned.Full() && printed.Signed.Full() {
		return expr
	}
	slot := &j.claimIndex[v.ID][0]
	if scoped {
		slot = &j.claimIndex[v.ID][1]
	}
	if *slot > 0 {
		other := &block.values[*slot-1]
		if other.expr == expr && other.printed.Unsigned == printed.Unsigned && other.printed.Signed == printed.Signed {
			other.by |= by
			return expr
		}
	}
	claim := valueClaim{by: by, scoped: scoped, instr: v, actual: actual, expr: expr, printed: printed}
	claim.unsigned = notation.IntervalOf(printed.Unsigned, actual.width)
	if printed.Signed != printed.Unsigned {
		claim.signed = notation.IntervalOf(printed.Signed, actual.width)
	}
	block.values = append(block.values, claim)
	*slot = len(block.values)
	return expr
}

// claimFlags records that a side states the flags of n and of all its operands.
func (n *node) claimFlags(by sides) {
	if n.flaggedBy&by != by {
		n.flaggedBy |= by
		for _, arg := range n.args {
			arg.claimFlags(by)
		}
	}
}

func (j *follower) addCountClaim(by sides, l *loopState, printed *scevprint.Count) {
	if printed.Expr == nil {
		return
	}
	claim := countClaim{by: by, printed: printed}
	if printed.Exit > 0 {
		if claim.exiting = j.exitingBlock(l.Loop, printed); claim.exiting == nil {
			return
		}
	}
	for _, width := range j.possibleWidths(printed.Expr) {
		claim.readings = append(claim.readings, j.compileAt(printed.Expr, width, l.Header))
	}
	if len(claim.readings) == 0 {
		return
	}
	for i := range printed.Predicates {
		claim.premises = append(claim.premises, j.premises(l, &printed.Predicates[i])...)
	}
	if count := claim.readings[0]; len(claim.readings) == 1 && len(claim.premises) == 0 {
		count.claimFlags(by)
		if count.op == scevprint.Constant && count.state == known && count.value.ActiveBits() < 31 {
			l.limit = min(l.limit, int(count.value.Uint64()))
		}
	}
	for i := range l.counts {
		if other := &l.counts[i]; other.printed.Kind == printed.Kind && other.printed.OrZero == printed.OrZero &&
			other.exiting == claim.exiting && slices.Equal(other.readings, claim.readings) &&
			slices.Equal(other.premises, claim.premises) {
			other.by |= by
			return
		}
	}
	l.counts = append(l.counts, claim)
}

// exitingBlock finds the block of a per-exit count. LLVM prints no name for a numbered block, which is then known by
// its place in the list.
func (s *subject) exitingBlock(l *ir.Loop, printed *scevprint.Count) *ir.Block {
	if printed.Block != "" {
		return s.Blocks[printed.Block]
	}
	at := printed.Exit
	for _, b := range l.Blocks {
		for _, succ := range b.Succs() {
			if !l.Contains(succ) {
				if at--; at == 0 {
					return b
				}
				break
			}
		}
	}
	return nil
}

// premises compiles a predicate. One that cannot be evaluated yields a premise that never holds.
func (j *follower) premises(l *loopState, printed *scevprint.Predicate) []premise {
	never := []premise{{left: &j.void}}
	var premises []premise
	if printed.Compare == "" {
		var forbidden scevprint.Flags
		if printed.NUSW {
			forbidden |= wrapsNUSW
		}
		if printed.NSSW {
			forbidden |= wrapsNSSW
		}
		for _, width := range j.possibleWidths(printed.Left) {
			premises = append(premises, premise{left: j.compileAt(printed.Left, width, l.Header), forbidden: forbidden})
		}
	}
	for pred := ir.EQ; pred <= ir.SLE; pred++ {
		if pred.String() != printed.Compare {
			continue
		}
		for _, width := range j.possibleWidths(printed.Left, printed.Right) {
			left, right := j.compileAt(printed.Left, width, l.Header), j.compileAt(printed.Right, width, l.Header)
			premises = append(premises, premise{pred: pred, left: left, right: right})
		}
	}
	if len(premises) == 0 {
		return never
	}
	return premises
}

package claims

import (
	"math"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// follower tests the claims of both sides on one function against its runs.
//
// It follows a run block by block. When a block has run, it computes the nodes anchored there and tests the claims
// on the block's values; on an edge out of a loop it tests the loop's counts and exit values.
type follower struct {
	*subject
	reports [2]*scevprint.Function // by side; either may be nil

	leaves     []node // by value ID: the latest result
	perBlock   []blockState
	loops      []loopState
	void       node // never has a value
	nodes      map[nodeKey]*node
	spare      []node
	globals    []globalNode
	vscales    []*node
	widths     []int
	claimIndex [][2]int // by value ID: 1 + the place of the latest plain and scoped claim in its block's list

	clock   int // counts blocks, across runs
	current *ir.Block
	run     runState
}

type globalNode struct {
	global *ir.Global
	node   *node
}

// runState is what one run has shown so far.
type runState struct {
	enteredLoop bool
	poison      phiPoison
	evidence    [2]evidence // by side
}

// phiPoison says whether a loop-header phi has been poison.
type phiPoison uint8

const (
	noPoison phiPoison = iota
	somePoison
	flaggedPoison // one that LLVM describes as a recurrence with flags
)

func newFollower(s *subject, reports [2]*scevprint.Function) *follower {
	j := &follower{
		subject:    s,
		reports:    reports,
		leaves:     make([]node, s.f.NumValues()),
		claimIndex: make([][2]int, s.f.NumValues()),
		perBlock:   make([]blockState, s.f.NumBlocks()),
		loops:      make([]loopState, len(s.nest.All)),
		void:       node{op: scevprint.Opaque, state: unknown, anchor: s.f.Entry()},
		nodes:      make(map[nodeKey]*node, 2*s.f.NumValues()),
	}
	for _, param := range s.f.Params {
		j.leaves[param.ID] = node{op: scevprint.Local, width: s.WidthOf(param.Type), anchor: s.f.Entry()}
	}
	for v := range s.f.Instrs() {
		j.leaves[v.ID] = node{op: scevprint.Local, width: s.WidthOf(v.Type), anchor: v.Block}
	}
	for _, b := range s.f.Blocks {
		j.perBlock[b.ID].block = b
	}
	for i, l := range s.nest.All {
		j.loops[i] = loopState{Loop: l, limit: math.MaxInt}
		if l.Parent != nil {
			j.loops[i].parent = &j.loops[l.Parent.Index]
		}
		for _, b := range l.Blocks {
			j.perBlock[b.ID].loop = &j.loops[i] // inner loops come later
		}
		for phi := range l.Header.Phis() {
			j.leaves[phi.ID].ifPoison = somePoison
		}
	}
	if theirs, ours := reports[llvmSide], reports[implSide]; theirs != nil && ours != nil && theirs.Text == ours.Text {
		j.addClaims(llvmSide.set()|implSide.set(), reports[llvmSide])
		return j
	}
	for by, report := range reports {
		if report != nil {
			j.addClaims(side(by).set(), report)
		}
	}
	return j
}

// replay feeds a finished run to the follower.
func (j *follower) replay(run *interp.Run) {
	j.begin()
	lanes := run.Input.Args
	for i, param := range j.f.Params {
		// A byval parameter is the address of a copy, which the input does not tell.
		if width := j.leaves[param.ID].width; width > 0 && !j.f.ParamAttrs[i].Has("byval") {
			value, poison, chosen := argument(lanes[i], width)
			j.define(&j.leaves[param.ID], value, poison, chosen)
		}
	}
	for _, g := range j.globals {
		g.node.state = unknown
		if address, ok := run.Address(g.global); ok {
			g.node.state, g.node.value = known, ir.NewUint(g.node.width, address)
		}
	}
	for _, n := range j.vscales {
		n.value = ir.NewInt(n.width, int64(run.Input.VScale))
	}
	for _, e := range run.Trace {
		if e.Block {
			j.enter(j.perBlock[e.ID].block)
			continue
		}
		leaf := &j.leaves[e.ID]
		if e.Wide {
			j.define(leaf, run.Int(e, leaf.width), e.Poison, e.Chosen)
		} else {
			j.define(leaf, ir.NewUint(leaf.width, e.Bits), e.Poison, e.Chosen)
		}
	}
	j.finishBlock()
}

func argument(lanes interp.Value, width int) (value ir.Int, poison, chosen bool) {
	value = ir.NewInt(width, 0)
	for i, lane := range lanes {
		value = value.Or(ir.NewUint(width, lane.Bits).Shl(64 * i))
		poison, chosen = poison || lane.Poison(), chosen || lane.Free != 0
	}
	return value, poison, chosen
}

// begin starts a run.
func (j *follower) begin() {
	j.current, j.run = nil, runState{}
	for i := range j.leaves {
		j.leaves[i].state = unknown
	}
}

// define records the latest value of a parameter or instruction.
func (j *follower) define(leaf *node, value ir.Int, poison, chosen bool) {
	if leaf.state, leaf.value = known, value; poison || chosen {
		leaf.state = unknown
	}
	if poison {
		j.run.poison = max(j.run.poison, leaf.ifPoison)
	}
}

// enter follows the edge into a block, whose values are defined next.
func (j *follower) enter(b *ir.Block) {
	from := j.current
	var inside *loopState // the innermost loop that holds both ends of the edge
	if from != nil {
		j.finishBlock()
		for inside = j.perBlock[from.ID].loop; inside != nil && !inside.Contains(b); inside = inside.parent {
			j.leaveLoop(inside, from)
		}
	}
	j.clock++
	j.current = b
	block := &j.perBlock[b.ID]
	block.ranAt = j.clock
	l := block.loop
	if l == nil || l.Header != b {
		return
	}
	l.beganAt = j.clock
	if l != inside {
		l.iteration, l.enteredAt, j.run.enteredLoop = 0, j.clock, true
		return
	}
	// Flags and ranges rest on constant counts. So that the count is seen to fail first, it is tested at once.
	if l.iteration++; l.iteration-1 == l.limit {
		j.testCounts(l, nil)
	}
}

// finishBlock tests what is claimed about the block that has just run.
func (j *follower) finishBlock() {
	block := &j.perBlock[j.current.ID]
	for _, n := range block.nodes {
		if n.compute(); n.broken == n && n.flaggedBy != 0 {
			j.record(n.flaggedBy, fault{kind: falseFlagInScope, node: n})
		}
	}
	for i := range block.values {
		if c := &block.values[i]; c.actual.state == known {
			j.testValue(c)
		}
	}
	for i := range block.invariants {
		c := &block.invariants[i]
		switch actual := &j.leaves[c.instr.ID]; {
		case actual.state != known:
		case c.seenAt != c.loop.enteredAt:
			c.seenAt, c.first = c.loop.enteredAt, actual.value
		case !actual.value.Eq(c.first):
			j.record(c.by, fault{
				kind: falseInvariant, instr: c.instr, loop: c.loop.Loop, actual: actual.value, claimed: c.first,
			})
		}
	}
}

func (j *follower) testValue(c *valueClaim) {
	actual, expr := c.actual.value, c.expr
	fail := func(kind faultKind, n *node) {
		j.record(c.by, fault{kind: kind, instr: c.instr, node: n, actual: actual, claimed: expr.value, value: c})
	}
	switch {
	case expr.state == traps && !c.scoped:
		fail(trapInValue, expr)
	case expr.state != known:
	case expr.broken != nil:
		fail(falseFlag, expr.broken)
	}
	switch {
	case expr.state == known && !expr.value.Eq(actual) && c.scoped:
		fail(falseExitValue, expr)
	case expr.state == known && !expr.value.Eq(actual):
		fail(falseExpr, expr)
	case !c.unsigned.Contains(actual) || !c.signed.Contains(actual):
		fail(falseRange, expr)
	}
}

// leaveLoop tests what is claimed about the end of a loop.
func (j *follower) leaveLoop(l *loopState, exiting *ir.Block) {
	j.testCounts(l, exiting)
	for _, c := range l.multiples {
		if uint64(l.iteration+1)%c.of != 0 {
			j.record(c.by, fault{kind: falseMultiple, loop: l.Loop, exiting: exiting, multiple: c.of})
		}
	}
	for i := range l.exits {
		c := &l.exits[i]
		ran := j.perBlock[c.instr.Block.ID].ranAt >= l.beganAt
		if ran && c.actual.state == known && c.expr.state == known && !c.actual.value.Eq(c.expr.value) {
			j.record(c.by, fault{
				kind: falseExitValue, instr: c.instr, loop: l.Loop, node: c.expr, actual: c.actual.value,
				claimed: c.expr.value,
			})
		}
	}
}

// testCounts tests the counts of a loop that is left from a block, or if that is nil, of one that still runs.
func (j *follower) testCounts(l *loopState, exiting *ir.Block) {
claims:
	for i := range l.counts {
		c := &l.counts[i]
		// The count of an exit that was never reached may rest on what never ran.
		if c.exiting != nil && j.perBlock[c.exiting.ID].ranAt < l.enteredAt {
			continue
		}
		for k := range c.premises {
			if exiting == nil || !c.premises[k].holds() {
				continue claims
			}
		}
		for _, count := range c.readings {
			if count.state == unknown || count.state == known && c.allows(count.value, l.iteration, exiting) {
				continue claims
			}
		}
		count, kind := c.readings[0], falseCount
		if count.state == traps {
			kind = trapInCount
		}
		j.record(c.by, fault{kind: kind, loop: l.Loop, exiting: exiting, count: c, node: count, claimed: count.value})
	}
}

// allows reports whether the claim, with this value, permits the loop to have taken so many back edges.
func (c *countClaim) allows(count ir.Int, taken int, exiting *ir.Block) bool {
	claimed := math.MaxInt
	if count.ActiveBits() < 31 {
		claimed = int(count.Uint64())
	}
	switch {
	case exiting == nil:
	case c.printed.Kind == scevprint.Exact && (c.exiting == nil || c.exiting == exiting):
		return taken == claimed
	case c.printed.Kind == scevprint.ConstantMax && c.printed.OrZero:
		return taken == claimed || taken == 0
	}
	return taken <= claimed
}

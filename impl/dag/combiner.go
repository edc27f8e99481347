package dag

// Rule is one named rewrite.
type Rule struct {
	Name string
	Ops  []Op // the operations it is tried on
	// Apply returns nil if the rule does not fit. Otherwise it returns what replaces n, or n itself after making
	// the replacements with [Combiner.Replace].
	Apply func(c *Combiner, n *Node) *Node

	scalar bool // only for scalar integer results, and chains
}

// RuleSet is a list of rules, indexed by operation. It is never changed, so it can be shared.
type RuleSet struct{ byOp [opLimit][]*Rule }

// NewRuleSet joins lists of rules. On each node they are tried in order until one applies.
func NewRuleSet(lists ...[]Rule) *RuleSet {
	s := new(RuleSet)
	for _, list := range lists {
		for i := range list {
			for _, op := range list[i].Ops {
				s.byOp[op] = append(s.byOp[op], &list[i])
			}
		}
	}
	return s
}

// Phase says how far legalisation has come, and so which nodes a rule may create.
type Phase uint8

// The phases, in order.
const (
	BeforeTypes Phase = iota
	AfterTypes
	AfterOps
)

// Combiner applies rules to a graph until none fits.
type Combiner struct {
	*Graph
	Rules *RuleSet
	Phase Phase
	// Lower, if set, is tried before the rules. It rewrites an operation that the target lacks, like Rule.Apply.
	Lower func(c *Combiner, n *Node) *Node
	// Fired, if set, is told the name of each rule that applies.
	Fired func(rule string)

	worklist []*Node
	pruned   int     // nodes before this index have been checked for having no use
	suspects []*Node // queued nodes that may have no use
}

// visitsPerNode bounds the work, so that two rules that undo each other cannot hang the caller.
const visitsPerNode = 40

// Run combines to a fixed point. It reports false if it gave up first; the graph is valid either way.
func (c *Combiner) Run() bool {
	nodes := c.Nodes()
	c.worklist, c.pruned = make([]*Node, 0, len(nodes)+16), len(nodes)
	for _, n := range nodes {
		n.slot, n.visited = 0, false
		c.Push(n)
	}
	for budget := visitsPerNode * len(nodes); budget > 0; budget-- {
		n := c.next()
		if n == nil {
			return true
		}
		c.visit(n)
	}
	return false
}

func (c *Combiner) next() *Node {
	for _, n := range c.nodes[c.pruned:] {
		c.discard(n)
	}
	for len(c.suspects) > 0 {
		last := len(c.suspects) - 1
		n := c.suspects[last]
		c.suspects = c.suspects[:last]
		c.discard(n)
	}
	c.pruned = len(c.nodes)
	for len(c.worklist) > 0 {
		n := c.worklist[len(c.worklist)-1]
		c.worklist = c.worklist[:len(c.worklist)-1]
		n.slot, n.visited = 0, true
		if c.discard(n); !n.dead {
			return n
		}
	}
	return nil
}

func (c *Combiner) visit(n *Node) {
	if c.Lower != nil {
		first := len(c.nodes)
		if v := c.Lower(c, n); v != nil {
			for _, made := range c.nodes[first:] {
				c.Push(made)
			}
			c.finish(n, v)
			return
		}
	}
	for _, a := range n.Args {
		if !a.Def().visited {
			c.Push(a)
		}
	}
	scalar := n.Type.IsInt() || n.Type.Kind == Token || n.Op == Load
	for _, rule := range c.Rules.byOp[n.Op] {
		if rule.scalar && !scalar {
			continue
		}
		if v := rule.Apply(c, n); v != nil {
			if c.Fired != nil {
				c.Fired(rule.Name)
			}
			c.finish(n, v)
			return
		}
	}
	if n.Op.Commutes() && n.X() != n.Y() && !n.Y().IsConst() {
		if twin := c.existing(n.Op, n.Y(), n.X()); twin != nil {
			twin.Flags &= n.Flags
			c.finish(n, twin)
		}
	}
}

func (c *Combiner) finish(n, v *Node) {
	if v == n || n.dead {
		return
	}
	if v.Type != n.Type {
		panic("dag: replacing " + n.String() + " by " + v.String() + " changes its type")
	}
	c.replaceNode(n, v)
	if v.Op != Entry {
		c.pushWithUsers(v)
	}
	c.discard(n)
}

// Push queues n for a visit, unless it is waiting already.
func (c *Combiner) Push(n *Node) {
	if n = n.Def(); n.dead || n.Op == Invalid {
		return
	}
	if n.uses() == 0 {
		c.suspects = append(c.suspects, n)
	}
	if n.slot == 0 {
		c.worklist = append(c.worklist, n)
		n.slot = int32(len(c.worklist))
	}
}

func (c *Combiner) pushWithUsers(n *Node) {
	n.Def().eachUser(c.Push)
	c.Push(n)
}

// discard removes n if it is unused, and queues the operands that survive, since they have lost a user.
func (c *Combiner) discard(n *Node) {
	if !n.unused() {
		return
	}
	c.remove(n)
	for i := len(n.Args) - 1; i >= 0; i-- {
		if a := n.Args[i].Def(); a.unused() {
			c.discard(a)
		} else {
			c.Push(a)
		}
	}
}

// Replace replaces the results of n, in order, and queues what that affects. It returns n, for a rule to return.
func (c *Combiner) Replace(n *Node, results ...*Node) *Node { return c.replace(n, true, results) }

// ReplaceQuietly is [Combiner.Replace] without queueing the new nodes, so that they are not combined again.
func (c *Combiner) ReplaceQuietly(n *Node, results ...*Node) *Node {
	return c.replace(n, false, results)
}

func (c *Combiner) replace(n *Node, queue bool, results []*Node) *Node {
	for i, v := range results {
		c.ReplaceUses(n.Result(i), v)
	}
	for _, v := range results {
		if queue {
			c.pushWithUsers(v)
		}
	}
	c.retire(n)
	return n
}

// retire removes n if it is unused, and queues the operands that may have died with it.
func (c *Combiner) retire(n *Node) {
	if !n.unused() {
		return
	}
	c.remove(n)
	for _, a := range n.Args {
		if a = a.Def(); a.uses() == 0 || a.results[0] != nil || a.Op == Input {
			c.Push(a)
		}
	}
}

// allowed reports whether a rule may create op on type t in this phase.
func (c *Combiner) allowed(op Op, t Type) bool { return c.Phase < AfterOps || c.Target.supports(op, t) }

// eitherOrder tries a rule for commutative nodes with the operands both ways round.
func eitherOrder(try func(c *Combiner, n, x, y *Node) *Node) func(*Combiner, *Node) *Node {
	return func(c *Combiner, n *Node) *Node {
		if v := try(c, n, n.X(), n.Y()); v != nil {
			return v
		}
		return try(c, n, n.Y(), n.X())
	}
}

func rule(name string, apply func(*Combiner, *Node) *Node, ops ...Op) Rule {
	return Rule{Name: name, Ops: ops, Apply: apply, scalar: true}
}

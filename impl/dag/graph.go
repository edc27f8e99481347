package dag

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Graph is the DAG of one block.
type Graph struct {
	Target *Target
	Block  *ir.Block

	entry  *Node
	root   *Node   // a pseudo-node whose one operand is the last chain, so that replacing that chain updates it
	nodes  []*Node // in the order that the next combiner visits backwards; may hold dead nodes
	leaves map[leafKey]*Node
	// pairs holds the first two operands of every node, and of some that are gone. It is nil until find needs it.
	pairs  map[[2]int32]bool
	slab   []Node
	nextID int32
	epoch  int32
	vector bool // some node has had a vector type
}

type leafKey struct {
	op     Op
	typ    Type
	imm    uint64
	source *ir.Value
}

// NewGraph returns a graph that holds only the entry chain.
func NewGraph(target *Target) *Graph {
	g := &Graph{Target: target, leaves: make(map[leafKey]*Node, 16), nodes: make([]*Node, 0, 64)}
	g.entry = g.Make(Node{Op: Entry, Type: Chain()})
	g.root = g.allocate()
	g.root.Args = append(g.root.argSpace[:0], g.entry)
	g.entry.users = append(g.entry.users, g.root)
	return g
}

// Entry returns the chain that the block starts with.
func (g *Graph) Entry() *Node { return g.entry }

// Root returns the chain that the block ends with. Whatever it does not depend on is dead.
func (g *Graph) Root() *Node { return g.root.X() }

// SetRoot makes chain the end of the block.
func (g *Graph) SetRoot(chain *Node) { g.setArg(g.root, 0, chain) }

// Len is greater than the ID of every node.
func (g *Graph) Len() int { return int(g.nextID) }

func (g *Graph) allocate() *Node {
	if len(g.slab) == 0 {
		g.slab = make([]Node, 16)
	}
	n := &g.slab[0]
	g.slab = g.slab[1:]
	n.id, n.users = g.nextID, n.userSpace[:0]
	g.nextID++
	return n
}

// Make returns the node with the exported fields of proto and the given operands, without simplifying it.
// An equal node is reused, and keeps only the flags that both have.
func (g *Graph) Make(proto Node, args ...*Node) *Node {
	if n := g.find(&proto, args, nil); n != nil {
		n.Flags &= proto.Flags
		return n
	}
	n := g.allocate()
	n.Op, n.Type, n.Cond, n.Flags = proto.Op, proto.Type, proto.Cond, proto.Flags
	n.Imm, n.Mem, n.Source = proto.Imm, proto.Mem, proto.Source
	n.Args = append(n.argSpace[:0], args...)
	for _, a := range args {
		if a.dead {
			panic("dag: a removed node is used as an operand of " + proto.Op.String())
		}
		a.users = append(a.users, n)
	}
	if len(args) == 0 {
		g.leaves[leafKey{n.Op, n.Type, n.Imm, n.Source}] = n
	}
	g.vector = g.vector || n.Type.Lanes > 0
	g.nodes = append(g.nodes, n)
	g.notePair(n)
	return n
}

// WithResults gives n up to two further results, unless it has them already, and returns n.
func (g *Graph) WithResults(n *Node, types ...Type) *Node {
	for i, t := range types {
		if n.results[i] == nil {
			r := g.allocate()
			r.Op, r.Type, r.Imm, r.Owner = Result, t, uint64(i+1), n
			n.results[i] = r
		}
	}
	return n
}

// find looks for a live node, other than except, that equals proto with the given operands. Any such node is a
// user of every operand, so the shortest use list is searched and no table has to be kept up to date.
func (g *Graph) find(proto *Node, args []*Node, except *Node) *Node {
	if len(args) == 0 {
		if n := g.leaves[leafKey{proto.Op, proto.Type, proto.Imm, proto.Source}]; n != nil && !n.dead {
			return n
		}
		return nil
	}
	users := args[0].users
	for _, a := range args[1:] {
		if len(a.users) < len(users) {
			users = a.users
		}
	}
	const manyUsers = 64
	if len(users) > manyUsers && len(args) > 1 && !g.mayHavePair(args[0], args[1]) {
		return nil
	}
	for _, u := range users {
		if u.Op == proto.Op && u != except && u.Type == proto.Type && u.Imm == proto.Imm && u.Cond == proto.Cond &&
			u.Source == proto.Source && slices.Equal(u.Args, args) && sameAccess(u.Mem, proto.Mem) {
			return u
		}
	}
	return nil
}

// mayHavePair spares find the search when all operands have many users, as a stride in a chain of sums has.
func (g *Graph) mayHavePair(x, y *Node) bool {
	if g.pairs == nil {
		g.pairs = map[[2]int32]bool{}
		for _, n := range g.nodes {
			g.notePair(n)
		}
	}
	return g.pairs[[2]int32{x.id, y.id}]
}

func (g *Graph) notePair(n *Node) {
	if g.pairs != nil && len(n.Args) > 1 {
		g.pairs[[2]int32{n.Args[0].id, n.Args[1].id}] = true
	}
}

func sameAccess(a, b *Mem) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Type == b.Type && a.Ext == b.Ext && a.Indexing == b.Indexing && a.Volatile == b.Volatile
}

// existing returns the node `x op y` if the graph has it.
func (g *Graph) existing(op Op, x, y *Node) *Node {
	return g.find(&Node{Op: op, Type: x.Type}, []*Node{x, y}, nil)
}

// Rebuild returns a node like n, with the same results, on other operands.
func (g *Graph) Rebuild(n *Node, args ...*Node) *Node {
	m := g.Make(Node{Op: n.Op, Type: n.Type, Cond: n.Cond, Flags: n.Flags, Imm: n.Imm, Mem: n.Mem, Source: n.Source},
		args...)
	if r := n.results; r[1] != nil {
		g.WithResults(m, r[0].Type, r[1].Type)
	} else if r[0] != nil {
		g.WithResults(m, r[0].Type)
	}
	return m
}

func (n *Node) dropUser(user *Node) {
	for i := len(n.users) - 1; i >= 0; i-- {
		if n.users[i] == user {
			n.users = slices.Delete(n.users, i, i+1)
			return
		}
	}
}

func (g *Graph) setArg(n *Node, i int, to *Node) {
	if n.Args[i] != to {
		n.Args[i].dropUser(n)
		n.Args[i] = to
		to.users = append(to.users, n)
		g.notePair(n)
	}
}

// Update gives n other operands in place and returns it. If an equal node exists, that is returned and n is left.
func (g *Graph) Update(n *Node, args ...*Node) *Node {
	if twin := g.find(n, args, nil); twin != nil {
		return twin
	}
	for i, a := range args {
		g.setArg(n, i, a)
	}
	return n
}

// ReplaceUses makes every user of the result old use to instead. Users that become equal to another node are merged
// into it. The node to must not depend on old, except as its direct user, which is left alone.
func (g *Graph) ReplaceUses(old, to *Node) {
	if old == to {
		return
	}
	for i := len(old.users) - 1; i >= 0; i = min(i, len(old.users)) - 1 {
		user := old.users[i]
		if user == to.Def() {
			continue
		}
		for j, a := range user.Args {
			if a == old {
				g.setArg(user, j, to)
			}
		}
		if twin := g.find(user, user.Args, user); twin != nil && user != g.root {
			twin.Flags &= user.Flags
			g.replaceNode(user, twin)
			g.remove(user)
		}
	}
}

// replaceNode is [Graph.ReplaceUses] for each result that both nodes have.
func (g *Graph) replaceNode(old, to *Node) {
	g.ReplaceUses(old, to)
	for i, r := range old.results {
		if r != nil && to.results[i] != nil {
			g.ReplaceUses(r, to.results[i])
		}
	}
}

// remove unlinks an unused node. Its Args stay readable.
func (g *Graph) remove(n *Node) {
	n.dead = true
	for _, r := range n.results {
		if r != nil {
			r.dead = true
		}
	}
	for _, a := range n.Args {
		a.dropUser(n)
	}
}

func (n *Node) unused() bool { return !n.dead && n.Op != Entry && n.uses() == 0 }

// Prune removes n if nothing uses it, and then its operands likewise.
func (g *Graph) Prune(n *Node) {
	if n = n.Def(); n.unused() {
		g.remove(n)
		for _, a := range n.Args {
			g.Prune(a)
		}
	}
}

// Nodes removes what is unused and returns the rest, without the [Result] nodes. The slice belongs to the graph.
func (g *Graph) Nodes() []*Node {
	for _, n := range g.nodes {
		g.Prune(n)
	}
	g.nodes = slices.DeleteFunc(g.nodes, (*Node).Dead)
	return g.nodes
}

// eachUser calls visit for the users of all results of n, newest first.
func (n *Node) eachUser(visit func(*Node)) {
	for _, r := range [...]*Node{n.results[1], n.results[0], n} {
		if r == nil {
			continue
		}
		for i := len(r.users) - 1; i >= 0; i-- {
			if u := r.users[i]; u.Op != Invalid {
				visit(u)
			}
		}
	}
}

// Sort is like [Graph.Nodes], but first orders the nodes breadth first, operands before users.
func (g *Graph) Sort() []*Node {
	nodes := g.Nodes()
	waiting := make([]int32, g.nextID)
	sorted := make([]*Node, 0, len(nodes)+16)
	for _, inputs := range [...]bool{false, true} {
		for _, n := range nodes {
			waiting[n.id] = int32(len(n.Args))
			if len(n.Args) == 0 && (n.Op == Input) == inputs {
				sorted = append(sorted, n)
			}
		}
	}
	for i := 0; i < len(sorted); i++ {
		sorted[i].eachUser(func(u *Node) {
			if waiting[u.id]--; waiting[u.id] == 0 {
				sorted = append(sorted, u)
			}
		})
	}
	if len(sorted) != len(nodes) {
		panic("dag: the graph has a cycle")
	}
	g.nodes = sorted
	return sorted
}

// DependsOn reports whether n needs any result of the node on, directly or not.
func (g *Graph) DependsOn(n, on *Node) bool {
	g.epoch++
	return g.reaches(n.Def(), on.Def())
}

func (g *Graph) reaches(n, on *Node) bool {
	n.mark = g.epoch
	for _, a := range n.Args {
		if a = a.Def(); a == on || a.mark != g.epoch && g.reaches(a, on) {
			return true
		}
	}
	return false
}

package dag

import "slices"

func isSum(n *Node) bool { return n.Op == Add || n.Op == Sub }

func (c *Combiner) indexable(n *Node) bool {
	return c.Phase == AfterOps && c.Target.Indexed != nil && (n.Op == Load || n.Op == Store) &&
		n.Mem.Indexing == Unindexed && n.Mem.Type.IsInt() && (n.Mem.Source == nil || !n.Mem.Source.IsAtomic())
}

// foldsInto reports whether user is an access whose addressing mode can compute sum.
func (c *Combiner) foldsInto(sum, user *Node) bool {
	if user.Op != Load && user.Op != Store || user.Mem.Indexing != Unindexed || user.Address() != sum {
		return false
	}
	if !sum.Y().IsConst() {
		return c.Target.address(user.Mem.Type, 0, true)
	}
	if sum.Op == Sub {
		return c.Target.address(user.Mem.Type, -sum.Y().Signed(), false)
	}
	return c.Target.address(user.Mem.Type, sum.Y().Signed(), false)
}

// index replaces an access by its indexed form, and returns the updated address.
func (c *Combiner) index(n, base, offset *Node, mode Indexing) *Node {
	mem := *n.Mem
	mem.Indexing = mode
	var indexed *Node
	if proto := (Node{Op: n.Op, Type: n.Type, Mem: &mem}); n.Op == Load {
		indexed = c.WithResults(c.Make(proto, n.X(), base, offset), Chain(), base.Type)
	} else {
		indexed = c.WithResults(c.Make(proto, n.X(), n.Y(), base, offset), base.Type)
	}
	c.replaceNode(n, indexed)
	c.retire(n)
	return indexed.Updated()
}

// preIndex lets an access also yield its address, if something needs that address in a register.
func preIndex(c *Combiner, n *Node) *Node {
	sum := n.Address()
	if !c.indexable(n) || !isSum(sum) || sum.OneUse() {
		return nil
	}
	base, offset, mode := c.Target.Indexed(c.Graph, n, sum, false)
	if mode == Unindexed || base.Op == Frame ||
		n.Op == Store && (n.Y() == base || n.Y() == sum || c.DependsOn(n.Y(), sum)) {
		return nil
	}
	needed := false
	for _, u := range sum.users {
		if u != n && c.DependsOn(n, u) {
			return nil
		}
		needed = needed || u != n && !c.foldsInto(sum, u)
	}
	if !needed {
		return nil
	}
	// If all else that the base is needed for is other constant offsets, those can start from the new address.
	var others []*Node
	for _, u := range slices.Backward(base.users) {
		if u == sum || c.DependsOn(n, u) {
			continue
		}
		if u.Op != Add || !u.Y().IsConst() || !offset.IsConst() {
			others = nil
			break
		}
		others = append(others, u)
	}
	step := offset.Imm
	if mode == PreDec {
		step = -step
	}
	updated := c.index(n, base, offset, mode)
	for _, u := range others {
		if !u.dead {
			c.ReplaceUses(u, c.BinaryConst(Add, updated, u.Y().Imm-step))
			c.retire(u)
		}
	}
	c.ReplaceUses(sum, updated)
	c.retire(sum)
	c.Push(updated)
	return n
}

// postIndex lets an access also advance its address.
func postIndex(c *Combiner, n *Node) *Node {
	address := n.Address()
	if !c.indexable(n) || address.Def().uses() == 1 {
		return nil
	}
	for _, sum := range slices.Backward(address.users) {
		if !isSum(sum) {
			continue
		}
		base, offset, mode := c.Target.Indexed(c.Graph, n, sum, true)
		if mode == Unindexed || base != address || base.Op == Frame || c.betterPostIndex(n, base) ||
			c.DependsOn(n, sum) || c.DependsOn(sum, n) {
			continue
		}
		c.ReplaceUses(sum, c.index(n, base, offset, mode))
		c.retire(sum)
		return n
	}
	return nil
}

// betterPostIndex reports whether a later access should advance base instead, or an offset from it folds anyway.
func (c *Combiner) betterPostIndex(n, base *Node) bool {
	return slices.ContainsFunc(base.users, func(u *Node) bool {
		if isSum(u) {
			return slices.ContainsFunc(u.users, func(access *Node) bool { return c.foldsInto(u, access) })
		}
		return u != n && c.indexable(u) && c.DependsOn(u, n)
	})
}

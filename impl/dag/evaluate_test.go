package dag

import "fmt"

// machine runs a graph on one input. It shares only the arithmetic on constants with the code under test, which
// TestFoldBinary checks against package ir.
type machine struct {
	inputs   [4]uint64
	memory   [64]byte
	backward bool // visits operands right to left, so that a missing chain shows
	poisoned bool
	observed []uint64
	done     map[*Node][3]uint64
}

const junk = 0x9d2c5680_a5a5c3c3

func (m *machine) run(g *Graph) string {
	m.done = map[*Node][3]uint64{}
	m.value(g.Root())
	return fmt.Sprintf("%x %x", m.observed, m.memory)
}

func (m *machine) value(n *Node) uint64 {
	def := n.Def()
	results, ok := m.done[def]
	if !ok {
		args := make([]uint64, max(len(def.Args), 4))
		for i := range def.Args {
			if m.backward {
				i = len(def.Args) - 1 - i
			}
			args[i] = m.value(def.Args[i])
		}
		results = m.compute(def, args)
		m.done[def] = results
	}
	if n.Op == Result {
		return results[n.Imm] & n.ones()
	}
	return results[0] & n.ones()
}

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func (m *machine) compute(n *Node, a []uint64) (r [3]uint64) {
	width := n.Bits()
	switch n.Op {
	case Entry, Join:
	case Const:
		r[0] = n.Imm
	case Undef:
		r[0] = junk
	case Input:
		r[0] = m.inputs[n.Imm]
	case Return:
		m.observed = append(m.observed, a[1:len(n.Args)]...)
	case Branch:
		m.observed = append(m.observed, a[1]&1^n.Imm)
	case BranchCC:
		m.observed = append(m.observed, bit(n.Cond.holds(a[1], a[2], n.Y().Bits()))^n.Imm)
	case Load, Store:
		return m.access(n, a)
	case AnyExt:
		r[0] = a[0] | junk&^n.X().ones()
	case SExtInReg:
		r[0] = uint64(signExtend(a[0], int(n.Imm)))
	case AssertZExt, AssertSExt:
		r[0] = a[0]
	case Pair:
		r[0] = a[0] | a[1]<<32
	case Half:
		r[0] = a[0] >> (32 * n.Imm)
	case SetCC:
		r[0] = bit(n.Cond.holds(a[0], a[1], n.X().Bits()))
	case Select:
		r[0] = a[2-a[0]&1]
	case SelectCC:
		r[0] = a[3-bit(n.Cond.holds(a[0], a[1], n.X().Bits()))]
	case Fshl, Fshr:
		k := int(a[2] % uint64(width))
		if n.Op == Fshr {
			k = width - k
		}
		r[0] = a[0]<<k | a[1]>>(width-k)
	case AddCarry:
		r[0] = a[0] + a[1] + a[2]
		r[1] = r[0] >> 32
	case SubBorrow:
		r[0] = a[0] - a[1] - a[2]
		r[1] = r[0] >> 63
	case SetCCCarry:
		r[0] = bit(n.Cond.holds(a[0]<<1, a[1]<<1|a[2], 33))
	case MulLoHiS, MulLoHiU:
		r[0] = a[0] * a[1]
		r[1], _ = foldBinary(MulHiS+n.Op-MulLoHiS, a[0], a[1], width)
	case ShlParts, SrlParts, SraParts:
		r[0], _ = foldBinary(Shl+n.Op-ShlParts, a[0]|a[1]<<32, a[2], 64)
		r[1] = r[0] >> 32
	case CallParts:
		r[0], _ = foldBinary(Op(n.Imm), a[0]|a[1]<<32, a[2]|a[3]<<32, 64)
		r[1] = r[0] >> 32
	default:
		r[0] = m.arithmetic(n, a)
	}
	return r
}

func (m *machine) arithmetic(n *Node, a []uint64) uint64 {
	width := n.Bits()
	if len(n.Args) == 1 {
		v, _ := foldUnary(n.Op, a[0], n.X().Bits())
		return v
	}
	v, ok := foldBinary(n.Op, a[0], a[1], width)
	x, y, result := signExtend(a[0], width), signExtend(a[1], width), signExtend(v, width)
	switch {
	case (n.Op == SDiv || n.Op == SRem) && y == -1 && a[0] == n.signBit(),
		n.Op == Add && n.has(NUW) && v < a[0],
		n.Op == Add && n.has(NSW) && (x^result)&(y^result) < 0,
		n.Op == Sub && n.has(NUW) && a[0] < a[1],
		n.Op == Shl && n.has(NUW) && v>>a[1] != a[0],
		(n.Op == Srl || n.Op == Sra) && n.has(Exact) && v<<a[1]&n.ones() != a[0],
		n.Op == Or && n.has(Disjoint) && a[0]&a[1] != 0,
		!ok:
		m.poisoned = true
		return junk
	}
	return v
}

// access wraps addresses round the memory, which is too small for two offsets to meet by that alone.
func (m *machine) access(n *Node, a []uint64) (r [3]uint64) {
	mem, operands := n.Mem, a[1+n.Op-Load:]
	at, updated := operands[0], operands[0]+operands[1]
	if mem.Indexing == PreDec || mem.Indexing == PostDec {
		updated = at - operands[1]
	}
	if mem.Indexing == PreInc || mem.Indexing == PreDec {
		at = updated
	}
	for i := range mem.bytes() {
		cell := &m.memory[(at+uint64(i))%uint64(len(m.memory))]
		if n.Op == Store {
			*cell = byte(a[1] >> (8 * i))
		}
		r[0] |= uint64(*cell) << (8 * i)
	}
	switch mem.Ext {
	case SExt:
		r[0] = uint64(signExtend(r[0], mem.Type.Bits))
	case AnyExt:
		r[0] |= junk &^ lowBits(mem.Type.Bits)
	}
	r[1], r[2] = updated, updated
	return r
}

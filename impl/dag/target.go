package dag

// Target is what the generic code asks about a machine. Every function may be nil, which answers no.
// Targets are little-endian, and pointers are as wide as registers.
type Target struct {
	RegisterBits int
	// TableRuns is the fewest runs of cases that are worth a jump table.
	TableRuns int

	// Supports reports whether the target selects or lowers op on a register-sized integer by itself.
	Supports func(op Op) bool
	// AddImmediate and CompareImmediate report whether a constant fits the instruction.
	AddImmediate     func(c int64) bool
	CompareImmediate func(c int64) bool
	// Address reports whether an access of type t can add offset, or else a register, to its base.
	Address func(t Type, offset int64, register bool) bool
	// Misaligned reports whether scalar accesses may be less aligned than their size.
	Misaligned bool
	// SlowMisaligned says that such an access is not worth making of several narrow ones.
	SlowMisaligned bool
	// LoadsBits says that the load of a single bit is legal, and PrefersSigned that sign-extending half a register is
	// cheaper than zero-extending it.
	LoadsBits, PrefersSigned bool
	// OptSize and MinSize say that the function has those attributes, and so prefers calls to long expansions.
	OptSize, MinSize bool
	// AndNot reports whether one instruction computes x & ~y.
	AndNot bool
	// Indexed splits sum, an Add or Sub, into the operands of a pre- or post-indexed form of access.
	Indexed func(g *Graph, access, sum *Node, post bool) (base, offset *Node, mode Indexing)
	// DistributeMul reports whether (x + a) * m should become x*m + product. Here nil answers yes.
	DistributeMul func(a, product int64) bool
	// AndMask picks the constant for `x and mask` when only the demanded bits matter.
	AndMask func(mask, demanded uint64) (better uint64, ok bool)
	// Halve shifts a pair of registers right by one, with op Srl or Sra, if the target has a way to.
	Halve func(g *Graph, op Op, lo, hi *Node) (newLo, newHi *Node)
	// Known returns the known bits of a target node.
	Known func(g *Graph, n *Node, depth int) Known
}

func (t *Target) supports(op Op, typ Type) bool {
	return typ == Int(t.RegisterBits) && t.Supports != nil && t.Supports(op)
}

func (t *Target) addImmediate(c int64) bool { return t.AddImmediate != nil && t.AddImmediate(c) }

func (t *Target) compareImmediate(c int64) bool {
	return t.CompareImmediate != nil && t.CompareImmediate(c)
}

func (t *Target) address(typ Type, offset int64, register bool) bool {
	return t.Address != nil && t.Address(typ, offset, register)
}

// extends reports whether one load can widen the type mem to typ.
func extends(typ, mem Type) bool { return isRound(typ.Bits) && mem.IsInt() && isRound(mem.Bits) }

// truncatesFreely reports whether a truncation drops a whole register, or a half that word instructions ignore.
func truncatesFreely(from, to Type) bool { return from.Bits == 64 && to.Bits == 32 }

func (t *Target) allows(m Mem) bool { return t.Misaligned || m.Align >= m.bytes() }

func (t *Target) prefersSigned(typ Type) bool { return t.PrefersSigned && 2*typ.Bits == t.RegisterBits }

func (t *Target) isFast(m Mem) bool { return t.Misaligned && !t.SlowMisaligned || m.Align >= m.bytes() }

// isRound reports whether a width is a power-of-two number of bytes.
func isRound(bits int) bool { return bits >= 8 && isPow2(uint64(bits)) }

package rvv

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/facts/rvv/riscv"
	"github.com/lockstep-fuzz/lockstep/impl/rvv"
)

// sum describes an address or a stride in a way that does not depend on the instructions that compute it.
type sum struct {
	terms    []term // by name
	constant int64
	// hasRest is set if something else is added, such as a loaded value or one from another block.
	hasRest bool
}

// term is a multiple of a parameter, a global or a stack variable, named as in IR.
type term struct {
	name   string
	factor int64
}

func named(name string) sum { return sum{terms: []term{{name, 1}}} }

// plus returns s + other*factor.
func (s sum) plus(other sum, factor int64) sum {
	s.constant += other.constant * factor
	s.hasRest = s.hasRest || other.hasRest
	for _, t := range other.terms {
		s.terms = slices.Clone(s.terms)
		at, found := slices.BinarySearchFunc(s.terms, t, func(a, b term) int { return cmp.Compare(a.name, b.name) })
		if !found {
			s.terms = slices.Insert(s.terms, at, term{name: t.name})
		}
		if s.terms[at].factor += t.factor * factor; s.terms[at].factor == 0 {
			s.terms = slices.Delete(s.terms, at, at+1)
		}
	}
	return s
}

func (s sum) times(factor int64) sum { return sum{}.plus(s, factor) }

func (s sum) isConstant() bool { return len(s.terms) == 0 && !s.hasRest }

func product(x, y sum) sum {
	switch {
	case y.isConstant():
		return x.times(y.constant)
	case x.isConstant():
		return y.times(x.constant)
	}
	return sum{hasRest: true}
}

// format prints "%p+4*%i+reg-8", with numbers taken modulo the register width.
func (s sum) format(xlen int) string {
	var text []byte
	add := func(n int64) {
		if n = riscv.SignExtend(n, xlen); n >= 0 {
			text = append(text, '+')
		}
		text = strconv.AppendInt(text, n, 10)
	}
	for _, t := range s.terms {
		if t.factor == 1 {
			text = append(text, '+')
		} else {
			add(t.factor)
			text = append(text, '*')
		}
		text = append(text, t.name...)
	}
	if s.hasRest {
		text = append(text, "+reg"...)
	}
	if riscv.SignExtend(s.constant, xlen) != 0 || len(text) == 0 {
		add(s.constant)
	}
	return strings.TrimPrefix(string(text), "+")
}

// fact is one selected memory instruction. The opcode holds the element width, the register group, the index width
// and the masking.
type fact struct {
	block  string
	opcode string
	base   string
	step   string // the stride or the increment
	length string // a number, "max" or "reg"; empty for a scalar access
}

func (f fact) isVector() bool { return f.length != "" }

func (f fact) String() string {
	text := f.opcode + " " + f.base
	if f.step != "" {
		text += ", " + f.step
	}
	if f.isVector() {
		text += ", vl " + f.length
	}
	return text
}

func lengthText(length sum) string {
	if length.isConstant() {
		return strconv.FormatInt(length.constant, 10)
	}
	return "reg"
}

func theadStep(imm int64, shift int) string { return fmt.Sprintf("step %d<<%d", imm, shift) }

// pair is the two answers about one access. One that only one side selects has a zero fact for the other.
type pair struct{ ours, theirs fact }

// match pairs equal facts, and then within each block what is most alike.
func match(ours, theirs []fact) []pair {
	pairs := make([]pair, 0, len(ours))
	unmatched := make(map[fact]int, len(theirs))
	for _, f := range theirs {
		unmatched[f]++
	}
	var left, right []fact
	for _, f := range ours {
		if unmatched[f] > 0 {
			unmatched[f]--
			pairs = append(pairs, pair{f, f})
		} else {
			left = append(left, f)
		}
	}
	for _, f := range theirs {
		if unmatched[f] > 0 {
			unmatched[f]--
			right = append(right, f)
		}
	}
	for _, alike := range [...]func(a, b fact) bool{
		func(a, b fact) bool { return a.base == b.base },
		func(a, b fact) bool { return a.opcode == b.opcode },
		func(a, b fact) bool { return a.isVector() == b.isVector() },
	} {
		left = slices.DeleteFunc(left, func(a fact) bool {
			at := slices.IndexFunc(right, func(b fact) bool {
				return a.block == b.block && riscv.Decode(a.opcode).IsStore == riscv.Decode(b.opcode).IsStore && alike(a, b)
			})
			if at >= 0 {
				pairs, right = append(pairs, pair{a, right[at]}), slices.Delete(right, at, at+1)
			}
			return at >= 0
		})
	}
	for _, f := range left {
		pairs = append(pairs, pair{ours: f})
	}
	for _, f := range right {
		pairs = append(pairs, pair{theirs: f})
	}
	return pairs
}

// subject names the kind of a difference.
func (p pair) subject() string {
	ours, theirs := riscv.Decode(p.ours.opcode), riscv.Decode(p.theirs.opcode)
	switch {
	case p.ours.opcode == "":
		return "only LLVM selects a " + noun(theirs)
	case p.theirs.opcode == "":
		return "only Go selects a " + noun(ours)
	case ours.Form != theirs.Form:
		return "form of an access"
	case ours.IndexBits != theirs.IndexBits:
		return "width of the offsets"
	case ours.Bits != theirs.Bits:
		return "width of a " + noun(ours)
	case ours.IsMasked != theirs.IsMasked:
		return "masking of an access"
	case p.ours.opcode != p.theirs.opcode && p.ours.isVector():
		return "register group of an access"
	case p.ours.opcode != p.theirs.opcode:
		return "extension or register of a scalar access"
	case p.ours.base != p.theirs.base:
		return "base of a " + noun(ours)
	case p.ours.step != p.theirs.step:
		return "stride or increment of an access"
	}
	return "vector length of an access"
}

// describe says what differs.
func (p pair) describe() string {
	side := func(f fact) string {
		if f.opcode == "" {
			return "nothing"
		}
		return f.String()
	}
	return fmt.Sprintf("in block %%%s Go selects %s and LLVM %s",
		cmp.Or(p.ours.block, p.theirs.block), side(p.ours), side(p.theirs))
}

// cost counts the registers that the instructions move, twice if strided and three times if indexed.
func cost(list []fact) (total int) {
	for _, f := range list {
		registers, name := 1, strings.TrimSuffix(f.opcode, "_MASK")
		if last := len(name) - 1; f.isVector() && name[last-1] == 'M' {
			registers = int(name[last] - '0')
		}
		total += registers * (1 + map[rvv.Form]int{rvv.Strided: 1, rvv.Indexed: 2}[riscv.Decode(f.opcode).Form])
	}
	return total
}

// listing prints facts one to a line, naming each block if there are several.
func listing(facts []fact) string {
	var text strings.Builder
	hasBlocks := slices.ContainsFunc(facts, func(f fact) bool { return f.block != facts[0].block })
	for i, f := range facts {
		if text.WriteString("  " + f.String()); hasBlocks && (i == 0 || f.block != facts[i-1].block) {
			text.WriteString("  ; in %" + f.block)
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// sorted orders facts so that two listings differ only where the facts do.
func sorted(facts []fact) []fact {
	return slices.SortedFunc(slices.Values(facts), func(a, b fact) int {
		return cmp.Or(cmp.Compare(a.block, b.block), cmp.Compare(a.base, b.base), cmp.Compare(a.String(), b.String()))
	})
}

func noun(o riscv.Opcode) string {
	kind, direction := "scalar", " load"
	if o.IsVector() {
		kind = "vector"
	}
	if o.IsStore {
		direction = " store"
	}
	return kind + direction
}

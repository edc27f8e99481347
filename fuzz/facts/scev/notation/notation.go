// Package notation says what the names, numbers and ranges in a print of scalar evolution stand for.
package notation

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// Scope holds a function's values and blocks by their printed names.
type Scope struct {
	Names  *ir.Names
	Values map[string]*ir.Value
	Blocks map[string]*ir.Block
	layout *ir.Layout
}

// ScopeOf returns the scope of a function that is read under a data layout.
func ScopeOf(f *ir.Func, layout *ir.Layout) *Scope {
	s := &Scope{
		ir.NamesOf(f), make(map[string]*ir.Value, f.NumValues()), make(map[string]*ir.Block, len(f.Blocks)), layout,
	}
	for _, param := range f.Params {
		enroll(s.Values, s.Names.Value(param), param.Name, param)
	}
	for _, b := range f.Blocks {
		enroll(s.Blocks, s.Names.Block(b), b.Name, b)
		for v := range b.Instrs() {
			if s.WidthOf(v.Type) > 0 {
				enroll(s.Values, s.Names.Value(v), v.Name, v)
			}
		}
	}
	return s
}

// enroll files x under its name as the reader returns it. That is the same for %1 and %"1", so neither is then known.
func enroll[T any](index map[string]*T, spelling, name string, x *T) {
	if spelling[1] != '"' {
		name = spelling[1:]
	}
	if _, taken := index[name]; taken {
		x = nil
	}
	index[name] = x
}

// WidthOf returns the width in which scalar evolution computes a type, or 0 if it ignores the type.
func (s *Scope) WidthOf(t *ir.Type) int {
	switch {
	case t.IsInt():
		return t.Bits
	case t.IsPointer():
		return s.layout.IndexBits(t.Space)
	}
	return 0
}

// IntWidth returns the width of an integer type's spelling, or 0 for any other type.
func IntWidth(typ string) int {
	digits, ok := strings.CutPrefix(typ, "i")
	if !ok {
		return 0
	}
	width, err := strconv.Atoi(digits)
	if err != nil || width < 0 {
		return 0
	}
	return width
}

// ParseInt reads a printed constant.
func ParseInt(text string, width int) ir.Int {
	switch text {
	case "true":
		return ir.NewInt(width, 1)
	case "false":
		return ir.NewInt(width, 0)
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return ir.NewInt(width, n)
	}
	n, _ := new(big.Int).SetString(text, 10) // the reader has checked the digits
	return ir.BigInt(width, n)
}

// Interval is a range that can be tested: the values v for which v - lo is below size. The zero value holds all.
type Interval struct {
	lo, size ir.Int
	bounded  bool
}

// IntervalOf reads a printed range.
func IntervalOf(r scevprint.Range, width int) Interval {
	switch {
	case r.Full():
		return Interval{}
	case r.Empty:
		return Interval{ir.NewInt(width, 0), ir.NewInt(width, 0), true}
	}
	lo := ParseInt(r.Lo, width)
	return Interval{lo, ParseInt(r.Hi, width).Sub(lo), true}
}

// Contains reports whether the value lies in r.
func (r *Interval) Contains(v ir.Int) bool { return !r.bounded || v.Sub(r.lo).ULT(r.size) }

// Within reports whether all of r lies in outer.
func (r Interval) Within(outer Interval) bool {
	return !outer.bounded || r.bounded && (r.size.IsZero() ||
		r.size.ULE(outer.size) && r.lo.Sub(outer.lo).ULE(outer.size.Sub(r.size)))
}

// CountTitle says which kind of count a line gives.
func CountTitle(c *scevprint.Count) string {
	title := c.Kind.String() + " count"
	if c.Exit > 0 {
		title = c.Kind.String() + " exit count"
	}
	if c.Predicated {
		return "predicated " + title
	}
	return title
}

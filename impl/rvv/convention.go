package rvv

import (
	"github.com/lockstep-fuzz/lockstep/impl/dag"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
)

// Location is where the caller puts a parameter, or its low half. It is zero for one that arrives in vector or
// floating-point registers, and for all that follow a parameter whose convention is not modelled.
type Location struct {
	Register    int // the number of an integer register; 0 if there is none
	OnStack     bool
	StackOffset int
	// IsIndirect is set if the register or stack slot holds the address of the value.
	IsIndirect bool
}

const (
	floatRegisters  = 8
	vectorRegisters = 16 // v8 to v23
)

// The integer registers of the standard calling convention, and of fastcc.
var (
	standardRegisters = []int{10, 11, 12, 13, 14, 15, 16, 17}
	fastRegisters     = []int{10, 11, 12, 13, 14, 15, 16, 17, 28, 29, 30, 31}
)

// convention hands out argument registers.
type convention struct {
	*machine
	parts                   []Location // of split vectors, that are passed by address
	registers               []int
	integers, floats, stack int
	vectors                 uint32 // a bit for each one that is taken
	hasMask                 bool   // v0 is taken
}

// Locations says where each parameter of a function arrives, on a RISC-V target.
func Locations(f *ir.Func, t *target.Target) []Location {
	s := Selector{target: t, machines: map[machineKey]*machine{}}
	return s.machineFor(f).locations(f)
}

func (m *machine) locations(f *ir.Func) []Location {
	c := convention{machine: m, registers: standardRegisters}
	if f.CallConv == "fastcc" {
		c.registers = fastRegisters
	}
	locations := make([]Location, len(f.Params))
	for i, param := range f.Params {
		var ok bool
		if locations[i], ok = c.assign(param.Type); !ok {
			break
		}
	}
	return append(locations, c.parts...)
}

func (c *convention) assign(t *ir.Type) (at Location, ok bool) {
	width := t.Scalar().Bits
	if t.Scalar().IsPointer() {
		width = c.xlen
	}
	switch {
	case t.IsVector():
		kind := dag.Integer
		if t.Elem.IsFloat() {
			kind = dag.Float
		}
		return c.assignParts(dag.Type{Kind: kind, Bits: width, Lanes: t.Len, Scalable: t.Scalable})
	case t.IsAggregate():
		for i := range t.Members() {
			if _, ok := c.assign(t.Member(i)); !ok {
				return at, false
			}
		}
		return at, true
	case t.IsFloat() && c.floats < floatRegisters && c.Has("d") && width <= 64:
		c.floats++
		return at, true
	case width > 2*c.xlen:
		at = c.integer()
		at.IsIndirect = true
		return at, true
	case width > c.xlen:
		if c.integers == len(c.registers) {
			c.stack += -c.stack & (c.xlen/4 - 1)
		}
		at = c.integer()
		c.integer()
		return at, true
	}
	return c.integer(), true
}

func (c *convention) integer() Location {
	if c.integers < len(c.registers) {
		c.integers++
		return Location{Register: c.registers[c.integers-1]}
	}
	c.stack += -c.stack&(c.xlen/8-1) + c.xlen/8 // vectors before it are packed
	return Location{OnStack: true, StackOffset: c.stack - c.xlen/8}
}

// assignParts cuts a vector that no register group holds into whole groups, or an odd one into single lanes.
func (c *convention) assignParts(t dag.Type) (at Location, ok bool) {
	part := withLanes(t, nextPowerOfTwo(t.Lanes))
	if !c.hasElement(t) || part.Lanes <= c.mostLanes(t) {
		return c.assignVector(part)
	}
	if part.Lanes = c.mostLanes(t); !isPowerOfTwo(t.Lanes) {
		part.Lanes = 1
	}
	for range t.Lanes / part.Lanes {
		if at, ok = c.assignVector(part); at.IsIndirect {
			c.parts = append(c.parts, at)
		}
	}
	return Location{}, ok && (!t.Scalable || isPowerOfTwo(t.Lanes))
}

func (c *convention) assignVector(t dag.Type) (at Location, ok bool) {
	if !c.isLegal(t) {
		return at, false
	}
	if t.Bits == 1 && !c.hasMask {
		c.hasMask = true
		return at, true
	}
	count := max(1, c.group(t)/8)
	for first := 0; first < vectorRegisters; first += count {
		if wanted := uint32(1<<count-1) << first; c.vectors&wanted == 0 {
			c.vectors |= wanted
			return at, true
		}
	}
	if c.integers == len(c.registers) && !t.Scalable {
		align := max(t.Bits/8, 1)
		c.stack = (c.stack+align-1)/align*align + (t.Size()+7)/8
		return at, true
	}
	at = c.integer()
	at.IsIndirect = true
	return at, true
}

package gen

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Keep offers a value to later constructs, and returns it.
func (p *Program) Keep(v *ir.Value) *ir.Value {
	if n := len(p.Pool); !v.IsConstant() && (n == 0 || p.Pool[n-1] != v) {
		p.Pool = append(p.Pool, v)
	}
	return v
}

// Available reports whether v is a constant or in the pool.
func (p *Program) Available(v *ir.Value) bool { return v.IsConstant() || slices.Contains(p.Pool, v) }

// Find returns one of the values that fits, or nil. Late ones are likelier, so that chains form.
func (p *Program) Find(values []*ir.Value, fits func(*ir.Value) bool) *ir.Value {
	found := make([]*ir.Value, 0, 32)
	for _, v := range values {
		if fits(v) {
			found = append(found, v)
		}
	}
	if len(found) == 0 {
		return nil
	}
	at := p.Intn(len(found))
	if p.Chance(50) {
		at = max(at, p.Intn(len(found)), p.Intn(len(found)))
	}
	return found[at]
}

// Earlier returns a value of the pool that has the type, or nil.
func (p *Program) Earlier(t *ir.Type) *ir.Value {
	return p.Find(p.Pool, func(v *ir.Value) bool { return v.Type == t })
}

// From returns one of the values that has the type, or else a constant. It emits nothing.
func (p *Program) From(values []*ir.Value, t *ir.Type) *ir.Value {
	if v := p.Find(values, func(v *ir.Value) bool { return v.Type == t }); v != nil {
		return v
	}
	return p.Constant(t)
}

// IsNumber reports whether v is a scalar integer wider than a bit.
func IsNumber(v *ir.Value) bool { return v.Type.IsInt() && v.Type != ir.I1 }

// AnyInt returns a scalar integer wider than a bit: from the pool, or else a new parameter.
func (p *Program) AnyInt() *ir.Value {
	if v := p.Find(p.Pool, IsNumber); v != nil {
		return v
	}
	return p.Keep(p.Argument(p.Style.Main))
}

// Variable returns a value of the type that is no constant.
func (p *Program) Variable(t *ir.Type) *ir.Value {
	switch v := p.Earlier(t); {
	case v != nil:
		return v
	case t.IsInt():
		return p.Convert(p.AnyInt(), t)
	}
	return p.Input(t)
}

// Operand returns a variable or a constant, in the style's proportion.
func (p *Program) Operand(t *ir.Type) *ir.Value {
	if p.Chance(p.Style.Variables) {
		return p.Variable(t)
	}
	return p.Constant(t)
}

func isUnused(v *ir.Value) bool { return v.IsInstr() && len(v.Uses()) == 0 }

// Drain outputs the values of the pool, from the given position on, that nothing uses and that are not spared.
func (p *Program) Drain(from int, spared ...*ir.Value) {
	for _, v := range p.Pool[from:] {
		if !p.Style.Dead && isUnused(v) && !slices.Contains(spared, v) {
			p.Output(v)
		}
	}
}

// discard erases a value that turned out not to be needed, with what was emitted only for it.
func (p *Program) discard(v *ir.Value) {
	if !isUnused(v) || v.Block == nil || v.Op == ir.Phi || v.Op == ir.Call || slices.Contains(p.Pool, v) {
		return
	}
	args := slices.Clone(v.Args)
	v.Erase()
	for _, arg := range args {
		p.discard(arg)
	}
}

// IsDefined reports whether no lane of v looks like poison. Only such a value should steer an access or a branch.
func IsDefined(v *ir.Value) bool { return isDefined(v, 8) }

func isDefined(v *ir.Value, depth int) bool {
	args := v.Args
	switch name := v.Intrinsic(); {
	case v.Op == ir.Param || v.Op == ir.Load || v.Op == ir.Freeze || v.Op == ir.GlobalRef || isSplat(v):
		return true
	case v.Op == ir.Poison || v.Op == ir.Undef || depth == 0 || v.Flags&ir.PoisonFlags != 0,
		v.Op == ir.FPToSI || v.Op == ir.FPToUI,
		v.Op == ir.ShuffleVector && slices.Contains(v.Extra.Indices, -1),
		strings.Contains(name, "vp.") && name != "vp.merge":
		return false
	case strings.HasPrefix(name, "masked."):
		args = v.CallArgs()[2:]
	}
	return !slices.ContainsFunc(args, func(arg *ir.Value) bool { return !isDefined(arg, depth-1) })
}

func isSplat(v *ir.Value) bool {
	return v.Op == ir.ShuffleVector && v.Args[0].Op == ir.InsertElement && v.Args[1].Op == ir.Poison &&
		!slices.ContainsFunc(v.Extra.Indices, func(lane int) bool { return lane != 0 })
}

package interp

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// For returns the input for a copy of its function, so that it keeps nothing of the first module in memory.
func (in *Input) For(copied *ir.Func) *Input {
	c := in.clone()
	c.function = copied
	for i := range c.Objects {
		c.Objects[i].site = nil
	}
	return c
}

// Renamed returns the input for a copy of its module in which symbols have other names.
func (in *Input) Renamed(rename func(string) string) *Input {
	c := in.clone()
	c.vague, c.exit.callee = slices.Clone(in.vague), renameCallee(in.exit.callee, rename)
	for i, callee := range c.vague {
		c.vague[i] = renameCallee(callee, rename)
	}
	for i := range c.answers {
		a := &c.answers[i]
		a.callee, a.pointer.callee = renameCallee(a.callee, rename), renameCallee(a.pointer.callee, rename)
		a.writes = slices.Clone(a.writes)
		for j := range a.writes {
			a.writes[j].place.callee = renameCallee(a.writes[j].place.callee, rename)
		}
	}
	for i := range c.Objects {
		if o := &c.Objects[i]; o.Name != "" {
			o.Name = rename(o.Name)
		}
	}
	return c
}

func renameCallee(name string, rename func(string) string) string {
	if name == "" {
		return ""
	}
	return rename(name)
}

// transplant returns an input that was made elsewhere as one for the builder's function, or nil if it does not fit.
func (b *builder) transplant(given *Input) *Input {
	f := b.function
	if !given.isGenuine() || given.HasPoison() && !b.options.refining || given.IsProcess() ||
		given.signature != f.ValueType ||
		given.layout.BigEndian != b.layout.BigEndian || given.layout.PointerBits(0) != b.layout.PointerBits(0) {
		return nil
	}
	in := given.clone()
	in.function, in.layout, in.plan, in.variables = f, b.layout, b.plan, b.plan.variables
	if in.scaled, in.constructed = b.scaled, b.startup.runs; b.options.Machine {
		in.varies, in.volatile, in.answers = false, nil, nil
	}
	for i := range in.Objects {
		o := &in.Objects[i]
		o.fixed = true
		if o.kind == variable {
			b.rehouse(in, i)
			continue
		}
		if o.slot >= in.plan.buffers || int64(o.Size) > in.plan.largest || o.isVast() && o.slot >= in.plan.vastBuffers {
			return nil
		}
		in.resize(i, o.extent())
	}
	return in
}

// rehouse places a variable of a transplanted input. One that the module lacks, or has in another form, loses its name
// and lives on as mere memory.
func (b *builder) rehouse(in *Input, i int) {
	o, g := &in.Objects[i], b.function.Module.Lookup(in.Objects[i].Name)
	addr, known := b.options.address(o.Name)
	measure := sizes{b.layout, in.VScale}
	if g == nil || g.Func != nil || measure.variableSize(g) != o.Size || g.Constant != o.Constant ||
		b.options.Address != nil && !known {
		o.Name, o.Constant, g = "", false, nil
		if o.pattern == initializer {
			o.pattern = zeros
		}
	}
	if g == nil || !known {
		addr, _ = in.usualAddress(o, &in.variables)
	}
	in.move(i, addr)
}

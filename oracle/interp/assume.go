package interp

import (
	"math/bits"
)

var knownAssumptions = listOf(`align cold dereferenceable dereferenceable_or_null ignore nonnull noundef
	separate_storage`)

// assume compiles llvm.assume and its bundles.
func (c *compiler) assume(call *intrinsicCall) bool {
	cond, rest := call.args[0].at, call.Args[1:]
	c.closure(call.Value, func(m *machine, r []Lane) {
		if m.demand(r[cond], "assume of poison or undef") && r[cond].Bits == 0 {
			m.undefined("an assumption is false")
		}
	})
	if call.Extra == nil {
		return true
	}
	for _, bundle := range call.Extra.Bundles {
		values := rest[:bundle.Count]
		rest = rest[bundle.Count:]
		if bundle.Tag == "ignore" || bundle.Tag == "cold" || !knownAssumptions.has(bundle.Tag) {
			continue // an unknown one gets here only in an output
		}
		single := bundle.Tag == "nonnull" || bundle.Tag == "noundef"
		if len(values) == 0 || !single && (len(values) < 2 || !values[0].Type.IsPointer()) {
			return false
		}
		in := c.inputs(values[:min(len(values), 3)])
		c.closure(call.Value, func(m *machine, r []Lane) { m.assume(bundle.Tag, &in, r) })
	}
	return true
}

func (m *machine) assume(tag string, in *inputs, r []Lane) {
	p, second := promise{shape: in[0].shape, noundef: true, nonnull: tag == "nonnull"}, r[in[1].at]
	value := append(m.temporary(0), in[0].of(r)...)
	if tag == "separate_storage" {
		if m.strict && m.demandDefined(value[0], "assume of poison or undef") &&
			m.demandDefined(second, "assume of poison or undef") && m.objectOf(value[0]) == m.objectOf(second) {
			m.undefined("separate_storage names one object twice")
		}
		return
	}
	if !m.demand(second, "assume of poison or undef") || !m.demand(r[in[2].at], "assume of poison or undef") {
		return
	}
	switch tag {
	case "align":
		value[0].Bits -= uint64(signExtend(r[in[2].at].Bits, min(in[2].bits, 64)))
		if p.align = second.Bits; bits.OnesCount64(p.align) != 1 && value[0].Bits != 0 {
			m.undefined("an alignment that is no power of two is assumed of a pointer other than null")
		}
	case "dereferenceable":
		p.dereferenceable = second.Bits
	case "dereferenceable_or_null":
		p.ifNotNull = second.Bits
	}
	m.keep(&p, value)
}

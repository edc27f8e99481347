package interp

import (
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// promise is what attributes or metadata say about a value. Breaking one gives poison, except that breaking noundef
// or dereferenceable is undefined.
type promise struct {
	shape
	noundef, nonnull, orNull bool
	align, dereferenceable   uint64
	ranges                   []ir.Int // pairs of half-open bounds
	format                   *format
	excluded                 uint64 // floating-point classes
}

var classNames = map[string]uint64{
	"all": 1023, "nan": anyNaN, "snan": signalingNaN, "qnan": quietNaN, "inf": anyInfinity, "ninf": negInfinity,
	"pinf": posInfinity, "norm": negNormal | posNormal, "nnorm": negNormal, "pnorm": posNormal, "sub": anySubnormal,
	"nsub": negSubnormal, "psub": posSubnormal, "zero": anyZero, "nzero": negZero, "pzero": posZero,
}

func attrNumber(attr ir.Attr) uint64 {
	n, _ := strconv.ParseUint(attr.Value, 10, 64)
	return n
}

// promiseOf returns nil if the attributes promise nothing about the value.
func (s sizes) promiseOf(t *ir.Type, lists ...ir.Attrs) *promise {
	var p promise
	found := false
	for _, attrs := range lists {
		for _, attr := range attrs {
			found = p.add(t, attr) || found
		}
	}
	if !found {
		return nil
	}
	result := p
	if !t.IsAggregate() {
		result.shape = s.shape(t)
	}
	return &result
}

func (p *promise) add(t *ir.Type, attr ir.Attr) bool {
	switch attr.Name {
	case "noundef":
		p.noundef = true
	case "nonnull":
		p.nonnull = true
	case "align":
		p.align = max(p.align, attrNumber(attr))
	case "dereferenceable", "dereferenceable_or_null":
		p.dereferenceable, p.noundef = max(p.dereferenceable, attrNumber(attr)), true
		p.orNull = attr.Name != "dereferenceable"
	case "range":
		if fields := strings.Fields(strings.ReplaceAll(attr.Value, ",", " ")); len(fields) == 3 && p.ranges == nil {
			p.ranges = []ir.Int{parseInt(t.Scalar().Bits, fields[1]), parseInt(t.Scalar().Bits, fields[2])}
		}
	case "nofpclass":
		p.format = formatOf(t.Scalar())
		p.excluded |= attrNumber(attr)
		for name := range strings.FieldsSeq(attr.Value) {
			p.excluded |= classNames[name]
		}
	default:
		return false
	}
	return true
}

func parseInt(width int, text string) ir.Int {
	digits, negative := strings.CutPrefix(text, "-")
	result := ir.NewUint(width, boolBit(text == "true"))
	for _, digit := range digits {
		if digit >= '0' && digit <= '9' {
			result = result.Mul(ir.NewInt(width, 10)).AddInt(int64(digit - '0'))
		}
	}
	if negative {
		return result.Neg()
	}
	return result
}

// loadPromise reads the metadata of a load or a call.
func (s sizes) loadPromise(v *ir.Value, lists ...ir.Attrs) *promise {
	if len(v.Meta) == 0 {
		return s.promiseOf(v.Type, lists...)
	}
	var attrs ir.Attrs
	var ranges []ir.Int
	for _, attached := range v.Meta {
		switch attached.Kind {
		case "range":
			for _, field := range attached.Node.Fields {
				if field.Value != nil && field.Value.Op == ir.ConstInt {
					ranges = append(ranges, field.Value.Int)
				}
			}
			attrs = append(attrs, ir.Attr{Name: "range"})
		case "noundef", "nonnull", "align", "dereferenceable", "dereferenceable_or_null", "nofpclass":
			attr := ir.Attr{Name: attached.Kind}
			if len(attached.Node.Fields) > 0 {
				attr.Value = strconv.FormatUint(fieldNumber(attached.Node.Fields[0]), 10)
			}
			attrs = append(attrs, attr)
		}
	}
	p := s.promiseOf(v.Type, append(lists, attrs)...)
	if len(ranges) >= 2 {
		p.ranges = ranges
	}
	return p
}

// promised compiles the check of a promise on a result.
func (c *compiler) promised(v *ir.Value, dst operand, p *promise) {
	if p != nil {
		c.closure(v, func(m *machine, r []Lane) { m.keep(p, dst.of(r)) })
	}
}

// allows reports whether a lane with these bits keeps the promise.
func (p *promise) allows(words []Lane) bool {
	bits := words[0].Bits
	if p.nonnull && bits == 0 || p.align != 0 && bits&(p.align-1) != 0 ||
		p.format != nil && p.format.classOf(words)&p.excluded != 0 {
		return false
	}
	for i := 0; i+1 < len(p.ranges); i += 2 {
		if low := p.ranges[i]; gatherInt(words, p.bits).Sub(low).ULT(p.ranges[i+1].Sub(low)) {
			return true
		}
	}
	return p.ranges == nil
}

// keep applies a promise to a value.
func (m *machine) keep(p *promise, value []Lane) {
	for at := 0; p.words > 0 && at < len(value); at += p.words {
		words := value[at : at+p.words]
		sum := summary(words)
		if sum.isPoison() {
			continue
		}
		unsure := sum.Free != 0 && (p.ranges != nil || p.format != nil || p.nonnull && sum.state != floating) ||
			p.align != 0 && sum.Free&(p.align-1) != 0
		broken := !p.allows(words)
		if m.builder != nil && p.align > 1 {
			o := m.objectOf(sum)
			o.align = max(o.align, p.align)
		}
		if broken && p.align != 0 && sum.Bits&(p.align-1) != 0 {
			m.fault.misaligned, m.fault.excess = m.objectOf(sum), sum.Bits&(p.align-1)
		}
		m.fault.null = m.fault.null || broken && p.nonnull
		for i := range words {
			if unsure {
				words[i].state |= shaky
			}
			if broken {
				m.spoil(&words[i])
			}
		}
	}
	for i := 0; p.noundef && i < len(value); i++ {
		if value[i].state != 0 && !m.demandDefined(value[i], "poison or undef where noundef is promised") {
			return
		}
	}
	if p.dereferenceable != 0 && !(p.orNull && value[0].Bits == 0) {
		m.dereferenceable(value[0], p.dereferenceable)
	}
}

func (m *machine) dereferenceable(p Lane, size uint64) {
	if !p.exact() && !m.demandAddress(p) {
		return
	}
	o := m.objectOf(p)
	if m.builder != nil {
		m.builder.need(m, o, p, size)
	}
	if !o.spans(p.Bits) || size > o.end-p.Bits || o.dead && o.blank != deadMark {
		m.fault.null = m.fault.null || p.object == noObject
		m.undefined("a pointer is not as dereferenceable as promised")
	}
}

// parameter is a parameter of a compiled function.
type parameter struct {
	operand
	promise      *promise
	byValue      uint64 // the size of the copy that the callee gets
	view         view
	noalias      bool
	deadOnReturn bool
}

func (c *compiler) signature(f *ir.Func) {
	c.effects, c.noReturn = effectsOf(f.Attrs), f.Attrs.Has("noreturn")
	c.restricted = c.effects != anyEffects
	if c.result = c.promiseOf(f.Result(), f.RetAttrs); c.result != nil {
		c.returned = c.reserve(f.Result())
	}
	c.params = make([]parameter, len(f.Params))
	for i, v := range f.Params {
		attrs, p := f.ParamAttrs[i], &c.params[i]
		p.operand, p.promise = c.operand(v), c.promiseOf(v.Type, attrs)
		if len(attrs) == 0 || !v.Type.IsPointer() {
			continue
		}
		if attr, ok := attrs.Get("byval"); ok && attr.Type != nil {
			p.byValue = c.allocSize(attr.Type)
		}
		p.view = view{noRead: attrs.Has("readnone"), noWrite: attrs.Has("readnone") || attrs.Has("readonly")}
		p.noalias, p.deadOnReturn = attrs.Has("noalias"), attrs.Has("dead_on_return")
		c.restricted = c.restricted || p.view.noWrite
	}
}

// receive applies the attributes of a function's parameters. It returns the objects on which it put a guard.
func (m *machine) receive(c *code, r []Lane) (guarded []*object) {
	outermost := m.depth == 0
	for i := range c.params {
		p := &c.params[i]
		if p.promise != nil {
			m.keep(p.promise, p.of(r))
			for j := 0; outermost && m.strict && j < p.n; j++ {
				m.demandDefined(r[p.at+j], "an argument breaks its parameter's promise")
			}
		}
		if !p.pointer || p.lanes != 1 || m.halted {
			continue
		}
		arg := &r[p.at]
		if p.byValue != 0 {
			m.passByValue(arg, p)
		}
		if outermost && p.deadOnReturn && !arg.isPoison() {
			m.objectOf(*arg).unobserved = true
		}
		if !m.strict || !p.noalias && !(outermost && c.restricted) {
			continue
		}
		v := view{}
		if outermost {
			v = view{noRead: p.view.noRead, noWrite: p.view.noWrite, argument: true}
		}
		if o := m.derive(arg, v); o != nil && p.noalias {
			o.guards, guarded = append(o.guards, &guard{via: arg.object}), append(guarded, o)
		}
	}
	return guarded
}

func (m *machine) passByValue(arg *Lane, p *parameter) {
	align := uint64(1)
	if p.promise != nil {
		align = max(p.promise.align, 1)
	}
	if p.promise == nil || p.promise.align == 0 {
		align = 16 // the target decides; this suits the accesses of any that passes by value
	}
	o := m.push(p.byValue, align)
	if o == nil {
		return
	}
	promised := m.promised
	m.promised, m.tags = false, nil
	m.copyMemory(o.pointer(0), *arg, p.byValue, 1, 1, false)
	m.promised, *arg = promised, o.pointer(0)
}

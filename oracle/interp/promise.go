package interp

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// promise is what attributes or metadata say about a value. Breaking one gives poison, except that breaking noundef
// or dereferenceable is undefined.
type promise struct {
	shape
	noundef, nonnull           bool
	align                      uint64
	dereferenceable, ifNotNull uint64     // in bytes
	ranges                     [][]ir.Int // each is pairs of half-open bounds, and the value lies within a pair of each
	format                     *format
	excluded                   uint64 // floating-point classes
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
			found = p.add(t, attr) || s.addPointee(&p, attr, attrs) || found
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
	case "dereferenceable":
		p.dereferenceable, p.noundef = max(p.dereferenceable, attrNumber(attr)), true
	case "dereferenceable_or_null":
		p.ifNotNull, p.noundef = max(p.ifNotNull, attrNumber(attr)), true
	case "range":
		if fields := strings.Fields(strings.ReplaceAll(attr.Value, ",", " ")); len(fields) == 3 {
			p.ranges = append(p.ranges, []ir.Int{parseInt(t.Scalar().Bits, fields[1]), parseInt(t.Scalar().Bits, fields[2])})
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

// addPointee is for the attributes that say what a pointer leads to.
func (s sizes) addPointee(p *promise, attr ir.Attr, beside ir.Attrs) bool {
	if attr.Name != "sret" && attr.Name != "byref" && attr.Name != "byval" || attr.Type == nil || !attr.Type.IsSized() {
		return false
	}
	p.dereferenceable, p.noundef = max(p.dereferenceable, s.storeSize(attr.Type)), true
	if attr.Name != "byref" && !beside.Has("align") {
		p.align = max(p.align, s.layout.Align(attr.Type))
	}
	return true
}

func (p *promise) allowsNull() bool { return p == nil || !p.nonnull && p.dereferenceable == 0 }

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
		p.ranges = append(p.ranges, ranges)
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
	return !slices.ContainsFunc(p.ranges, func(bounds []ir.Int) bool {
		return !isWithin(gatherInt(words, p.bits), bounds)
	})
}

func isWithin(x ir.Int, bounds []ir.Int) bool {
	for ; len(bounds) >= 2; bounds = bounds[2:] {
		if x.Sub(bounds[0]).ULT(bounds[1].Sub(bounds[0])) {
			return true
		}
	}
	return false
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
	if p.dereferenceable|p.ifNotNull != 0 {
		if size := max(p.dereferenceable, p.ifNotNull*boolBit(value[0].Bits|value[0].Free != 0)); size != 0 {
			m.dereferenceable(value[0], size)
		}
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
	promise          *promise
	byValue, byAlign uint64 // of the copy that the callee gets, if byAlign is not 0
	exclusive        bool   // it is noalias or byval
}

func (p *parameter) mayBePoison() bool {
	return p.byAlign == 0 && (p.promise == nil || !p.promise.noundef)
}

func (c *compiler) signature(f *ir.Func) {
	result := f.RetAttrs
	if f.Attrs.Has("nocreateundeforpoison") && !c.accused {
		result = result.With(ir.Attr{Name: "noundef"}) // which is more than it promises
	}
	c.params = make([]parameter, len(f.Params))
	h := header{f.Attrs, f.RetAttrs, f.ParamAttrs, make([]operand, len(f.Params))}
	for i, v := range f.Params {
		attrs, p := f.ParamAttrs[i], &c.params[i]
		p.operand, p.promise = c.operand(v), c.promiseOf(v.Type, attrs)
		p.byValue, p.byAlign = c.byValue(attrs)
		h.args[i], p.exclusive = p.operand, p.byAlign != 0 || attrs.Has("noalias")
	}
	c.noRecurse, c.contract = f.Attrs.Has("norecurse"), c.contractOf(contract{}, h)
	if c.result = c.promiseOf(f.Result(), result); c.result != nil || c.contract != nil {
		c.returned = c.reserve(f.Result())
	}
}

// receive applies the attributes of a function's parameters.
func (m *machine) receive(c *code, r []Lane) {
	for i := range c.params {
		p := &c.params[i]
		if p.promise != nil {
			given := slices.ContainsFunc(p.of(r), Lane.isPoison)
			if m.keep(p.promise, p.of(r)); m.depth == 0 && m.strict && !given && slices.ContainsFunc(p.of(r), Lane.isPoison) {
				m.undefined("an argument breaks its parameter's promise")
			}
		}
		if p.byAlign == 0 || m.halted {
			continue
		}
		original := r[p.at]
		m.passByValue(&r[p.at], p.byValue, p.byAlign)
		if m.depth == 0 && !m.halted && !m.options.Machine && !m.options.refining {
			// What an analysis says about the parameter is about the copy, which can as well be where the argument is.
			copied := m.objectOf(r[p.at])
			copied.addr, copied.start, copied.end, copied.free = original.Bits, original.Bits, original.Bits+copied.size, 0
			r[p.at] = copied.pointer(0)
		}
	}
}

// passByValue makes the copy that belongs to a callee. No promise covers that.
func (m *machine) passByValue(arg *Lane, size, align uint64) {
	o := m.push(size, align)
	if o == nil {
		return
	}
	o.frame++
	scopes, source := m.scopes, *arg
	m.scopes, m.tags = nil, nil
	m.copyMemory(o.pointer(0), source, size, 1, 1, false)
	m.scopes, *arg = scopes, o.pointer(0)
}

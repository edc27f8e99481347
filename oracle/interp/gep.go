package interp

import (
	"math/bits"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// gepPlan is a compiled getelementptr.
type gepPlan struct {
	flags ir.Flags
	width int // of the index type
	terms []gepTerm
}

// gepTerm adds an index times a stride. A struct field is a constant index with stride 1.
type gepTerm struct {
	index  operand
	stride uint64
}

func (c *compiler) getElementPtr(v *ir.Value, dst operand) {
	base := c.operand(v.Args[0])
	plan := &gepPlan{flags: c.flags(v), width: c.layout.IndexBits(v.Type.Scalar().Space)}
	for _, each := range c.layout.GEPSteps(v) {
		scale := uint64(1)
		if each.Scalable || each.Index == nil && isScalable(v.Elem) {
			scale = uint64(c.vscale)
		}
		switch {
		case each.Index == nil && each.Offset != 0:
			plan.terms = append(plan.terms, gepTerm{c.number(each.Offset * scale), 1})
		case each.Index != nil && (each.Index.Op != ir.ConstInt || !each.Index.Int.IsZero()):
			plan.terms = append(plan.terms, gepTerm{c.operand(each.Index), each.Stride * scale})
		}
	}
	if dst.lanes == 1 {
		c.emit(instr{code: doGEP, gep: plan, dst: int32(dst.at), a: int32(base.at), value: v})
		return
	}
	c.closure(v, func(m *machine, r []Lane) {
		for i := range dst.lanes {
			r[dst.at+i] = m.address(plan, base.word(r, i), r, i)
		}
	})
}

// address computes one lane of a getelementptr.
func (m *machine) address(plan *gepPlan, p Lane, r []Lane, lane int) Lane {
	mask := lowBits(plan.width)
	checked := plan.flags&ir.PoisonFlags != 0
	var total uint64
	for i := range plan.terms {
		term := &plan.terms[i]
		index := term.index.word(r, lane)
		count := signExtend(index.Bits, min(term.index.bits, 64))
		offset := uint64(count) * term.stride & mask
		next := p.Bits&^mask | (p.Bits+offset)&mask
		bad := false
		if checked && !p.isPoison() {
			// Small steps forward, far from the end of the address space, cannot wrap.
			if small := uint64(count) | term.stride; small >= 1<<15 || p.Bits&mask > mask>>1 ||
				total > 1<<29 || plan.width < 32 || term.index.bits > plan.width {
				bad = wraps(plan, term, r, lane, count, total, p.Bits&mask)
			}
			if count != 0 && plan.flags&ir.InBounds != 0 {
				bad = !m.staysInBounds(p, next) || bad
			} else if p.state&based != 0 && !m.objects[p.object].spans(next) {
				p.state |= shaky // whether it wraps depends on where the object is
			}
			total = (total + offset) & mask
		}
		if index.state != 0 || !p.exact() || term.index.words > 1 {
			p = blurAddress(p, summary(term.index.lane(r, lane)), mask, checked && (count != 0 || index.Free != 0))
		}
		p.Bits = next
		if bad {
			m.spoil(&p)
		}
	}
	return p
}

// blurAddress adds an index to a pointer when either depends on a choice or is poison.
func blurAddress(p, index Lane, mask uint64, checked bool) Lane {
	if index.state == 0 && p.state&based != 0 {
		return p
	}
	free := p.Free | upwards(p.Free|index.Free)&mask
	p.inherit(index)
	p.setFree(free)
	if free != 0 && checked && !(p.isPoison() && p.state&shaky == 0) {
		p.state |= shaky
	}
	return p
}

// wraps checks one term against nusw and nuw: the index, its product, the sum of offsets and the address.
func wraps(plan *gepPlan, term *gepTerm, r []Lane, lane int, count int64, total, addr uint64) bool {
	width, mask := plan.width, lowBits(plan.width)
	signed, unsigned := plan.flags&ir.NUSW != 0, plan.flags&ir.NUW != 0
	if term.index.bits > width {
		index := gatherInt(term.index.lane(r, lane), term.index.bits)
		if signed && index.SignedBits() > width || unsigned && index.ActiveBits() > width {
			return true
		}
	}
	narrowed, stride := uint64(count)&mask, term.stride&mask
	offset := narrowed * stride & mask
	sum, next := (total+offset)&mask, (addr+offset)&mask
	if unsigned {
		if high, low := bits.Mul64(narrowed, stride); high != 0 || low > mask || sum < total || next < addr {
			return true
		}
	}
	return signed && (productOverflows(signExtend(narrowed, width), signExtend(stride, width), width) ||
		(total^sum)&(offset^sum) > mask>>1 || (offset > mask>>1) != (next < addr))
}

func (m *machine) staysInBounds(p Lane, next uint64) bool {
	o := m.objectOf(p)
	if m.builder != nil {
		m.builder.need(m, o, Lane{Bits: next, object: p.object}, 0)
	}
	if o.kind == nothing {
		m.fault.stray, m.fault.null = p.Bits, p.object == noObject
	}
	return o.spans(p.Bits) && o.spans(next)
}

package interp

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// spacing is how the lanes of a vector access find their addresses.
type spacing uint8

const (
	adjacent spacing = iota // lane i is element i
	packed                  // the active lanes are adjacent
	strided
	scattered // each lane has a pointer
)

// laneAccess is a masked, VP, strided, expanding or compressing access.
type laneAccess struct {
	spacing         spacing
	active          predicate
	pointer, stride operand
	data            operand // what is stored, or the result
	passthru        operand // no words if inactive lanes are poison
	align           uint64  // of each lane if they are strided or scattered, else of the pointer
	stores          bool
}

// accessForm is one signature of an intrinsic. Its roles have a letter for each argument: d data, p pointer,
// a alignment, s stride, m mask, l length, t pass-through.
type accessForm struct {
	spacing      spacing
	kinds, roles string
}

var accessForms = map[string][]accessForm{
	"masked.load":          {{adjacent, "pmV", "pmt"}, {adjacent, "pimV", "pamt"}},
	"masked.store":         {{adjacent, "Vpm", "dpm"}, {adjacent, "Vpim", "dpam"}},
	"masked.gather":        {{scattered, "PmV", "pmt"}, {scattered, "PimV", "pamt"}},
	"masked.scatter":       {{scattered, "VPm", "dpm"}, {scattered, "VPim", "dpam"}},
	"masked.expandload":    {{packed, "pmV", "pmt"}},
	"masked.compressstore": {{packed, "Vpm", "dpm"}},
	"vp.load":              {{adjacent, "pmi", "pml"}},
	"vp.store":             {{adjacent, "Vpmi", "dpml"}},
	"vp.gather":            {{scattered, "Pmi", "pml"}},
	"vp.scatter":           {{scattered, "VPmi", "dpml"}},
	"vp.strided.load":      {{strided, "pimi", "psml"}},
	"vp.strided.store":     {{strided, "Vpimi", "dpsml"}},
}

func (c *compiler) maskedAccess(call *intrinsicCall) bool {
	for _, form := range accessForms[call.name] {
		if !call.fits(form.kinds) {
			continue
		}
		access := c.laneAccess(call, form)
		if access.data.lanes != access.active.mask.lanes || access.data.bits%8 != 0 {
			return false
		}
		c.cost += int32(access.data.n)
		c.closure(call.Value, access.run)
		return true
	}
	return false
}

func (c *compiler) laneAccess(call *intrinsicCall, form accessForm) *laneAccess {
	access, t, pointerAt := &laneAccess{spacing: form.spacing, data: call.dst}, call.Type, 0
	var explicit *ir.Value
	for i, arg := range call.args {
		switch form.roles[i] {
		case 'd':
			access.data, access.stores, t = arg, true, call.values[i].Type
		case 'p':
			access.pointer, pointerAt = arg, i
		case 'a':
			explicit = call.values[i]
		case 's':
			access.stride = arg
		case 'm':
			access.active.mask = arg
		case 'l':
			access.active.length = arg
		case 't':
			access.passthru = arg
		}
	}
	switch {
	case explicit != nil:
		access.align = c.alignment(uint64(immediate(explicit)), t.Scalar())
	case access.active.length.n == 0:
		access.align = call.alignment(pointerAt, 1)
	case form.spacing == adjacent:
		access.align = call.alignment(pointerAt, c.layout.Align(t))
	default:
		access.align = call.alignment(pointerAt, c.layout.Align(t.Scalar()))
	}
	return access
}

func (a *laneAccess) run(m *machine, r []Lane) {
	if a.passthru.n > 0 {
		copy(a.data.of(r), a.passthru.of(r))
	} else if !a.stores {
		fill(a.data.of(r), m.poisonLane())
	}
	// LLVM takes the alignment of a load for a promise even if no lane is on, and the LangRef leaves that open.
	if p := a.pointer.word(r, 0); m.strict && !a.stores && a.spacing == adjacent && p.exact() && !m.aligned(p, a.align) {
		return
	}
	size, mask, done := a.data.laneBytes(), lowBits(a.pointer.bits), uint64(0)
	m.eachActive(a.active, r, a.data.lanes, func(i int) {
		p, align := a.pointer.word(r, i), a.align
		switch a.spacing {
		case adjacent, packed:
			if !p.exact() && !m.demandAddress(p) || !m.aligned(p, align) {
				return
			}
			if a.spacing == adjacent {
				done = uint64(i)
			}
			p.Bits, align = (p.Bits+done*size)&mask, 1
			done++
		case strided:
			stride := r[a.stride.at]
			if !m.demand(stride, "a poison or undef stride") {
				return
			}
			p.Bits = (p.Bits + uint64(int64(i)*signExtend(stride.Bits, a.stride.bits))) & mask
		}
		if a.stores {
			m.store(p, align, a.data.lane(r, i), a.data.scalar())
		} else {
			m.load(a.data.lane(r, i), a.data.scalar(), p, align)
		}
	})
}

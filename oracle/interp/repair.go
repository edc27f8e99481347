package interp

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// repair changes an input whose run failed for want of suitable memory, and reports whether it did.
func (b *builder) repair(m *machine) bool {
	in, f := m.input, m.fault
	if f.restart {
		return true
	}
	if m.Outcome == Undefined {
		switch {
		case f.null && b.dropNulls(in):
			return true
		case f.stray != 0 && b.legitimize(m, f.stray):
			return true
		case f.misaligned != nil && f.misaligned.kind == buffer && f.misaligned.input >= 0:
			return realign(in, f.misaligned.input, int64(f.excess))
		case f.freed != nil && in.Objects[f.freed.input].anchor > 0 && !in.Objects[f.freed.input].isVast():
			in.resize(f.freed.input, extent{0, in.Objects[f.freed.input].extent().high})
			return true
		}
	} else if m.Outcome != Returned {
		return false
	}
	changed := false
	for i, o := range m.inputs {
		// A run that returned had at worst a pointer that was poison, which is worth only a little room.
		if o.kind == buffer && (m.Outcome == Undefined || o.needed.high-o.needed.low <= 4096 && b.epoch%4 == 0) {
			changed = b.grow(in, i, o) || changed
		}
	}
	return changed
}

// dropNulls forgets the null pointers in memory, so that the next run draws others.
func (b *builder) dropNulls(in *Input) (dropped bool) {
	if b.lastNull != nil {
		b.learn(b.lastNull, lesson{followed: b.oneIn(2)})
	}
	for i := range in.Objects {
		o := &in.Objects[i]
		before := len(o.patches)
		o.patches = slices.DeleteFunc(o.patches, func(p patch) bool { return p.width == 0 && p.target < 0 })
		dropped = dropped || len(o.patches) < before
	}
	before := len(in.answers)
	in.answers = slices.DeleteFunc(in.answers, func(a answer) bool { return a.pointer == place{} })
	b.noNulls, dropped = true, dropped || len(in.answers) < before
	return dropped
}

// legitimize looks for the bytes of the input that were taken for a pointer after being copied, and puts a real
// pointer there.
func (b *builder) legitimize(m *machine, stray uint64) bool {
	const nearby = 256 // the pointer may have had an offset added
	in, size := m.input, int64(m.pointerBits/8)
	for i, o := range m.inputs {
		given := in.Objects[i]
		if given.pattern != counting && given.pattern != noise {
			continue
		}
		data := given.pattern.window(given.phase-given.anchor, int64(given.Size))
		for at := o.read.low; at+size <= o.read.high; at++ {
			p := patch{at: at - given.anchor, size: int(size)}
			if stray-decodeBytes(data[at:at+size], m.bigEndian) >= nearby ||
				slices.ContainsFunc(given.patches, func(other patch) bool { return other.at == p.at }) {
				continue
			}
			if p.target = b.addBuffer(in, m.At); p.target < 0 {
				return false
			}
			in.Objects[p.target].exposed = true
			in.Objects[i].patches = append(given.patches, p)
			return true
		}
	}
	return false
}

// realign moves a buffer's anchor down, by letting the buffer end that much later.
func realign(in *Input, i int, excess int64) bool {
	bounds := in.Objects[i].extent()
	if bounds.high += excess; excess == 0 || in.Objects[i].isVast() || bounds.high-bounds.low > in.plan.largest {
		return false
	}
	in.resize(i, bounds)
	return true
}

func roundUp(n, unit int64) int64 { return (n + unit - 1) / unit * unit }

// wanted returns the offsets from the anchor that a run needed.
func wanted(given *Object, o *object) extent {
	return extent{o.needed.low - given.anchor, o.needed.high - given.anchor}
}

func (b *builder) grow(in *Input, i int, o *object) bool {
	given := &in.Objects[i]
	has, want := given.extent(), wanted(given, o)
	below, above := want.low < has.low && !given.vastBefore, want.high > has.high && !given.vastAfter
	if !below && !above {
		return false
	}
	// A large buffer slows every user of the input, so a wild value gets one only if nothing else works.
	limit, eager := in.plan.largest, in.temper == tame || b.conclusive == 0 || b.oneIn(4)
	if !eager {
		limit = min(limit, 8192)
	}
	unit, bounds := int64(max(o.align, 64)), has
	if below {
		bounds.low = want.low
	}
	if above {
		bounds.high += roundUp(want.high-has.high, unit)
	}
	if bounds.high-bounds.low > limit || given.isVast() {
		span := int64(in.plan.vastSpan)
		if !eager || given.slot >= in.plan.vastBuffers || want.low < -span || want.high > span {
			return false
		}
		given.vastBefore, given.vastAfter = given.vastBefore || want.low < -pageSize, given.vastAfter || above
		given.vastAfter = given.vastAfter || !given.vastBefore
		in.resize(i, extent{-pageSize, pageSize})
		return true
	}
	// The run stopped at its first step outside, and may go much further.
	if room := (limit - (bounds.high - bounds.low)) / 2 / unit * unit; above {
		bounds.high += min(roundUp(min(3*bounds.high, max(2048, bounds.high/2)), unit), room)
	} else if !in.tight || has.low < 0 {
		bounds.low -= min(256-3*bounds.low, room)
	}
	in.resize(i, bounds)
	return true
}

// trim cuts the buffers down to what the run needed, so that a step beyond them shows. The pointers stay as aligned
// as the accesses ask, and no more.
func (b *builder) trim(m *machine) (changed bool) {
	in := m.input
	for i, o := range m.inputs {
		given := &in.Objects[i]
		if o.kind != buffer || given.isVast() || !o.ready && !b.options.refining {
			continue
		}
		has, want, unit := given.extent(), wanted(given, o), int64(max(o.align, 1))
		spare := max(has.high-want.high, 0) / unit
		if spare > 0 && b.oneIn(3) {
			spare--
		}
		if bounds := (extent{max(has.low, want.low), has.high - spare*unit}); bounds != has {
			in.resize(i, bounds)
			changed = true
		}
	}
	return changed
}

// remember keeps the sizes of buffers that worked, to start the next inputs with.
func (b *builder) remember(m *machine) {
	in := m.input
	for i, o := range m.inputs {
		given := &in.Objects[i]
		if o.kind != buffer {
			continue
		}
		want, limit := wanted(given, o), int64(1024)
		if in.temper == tame || b.conclusive == 0 {
			limit = in.plan.largest
		}
		switch {
		case given.isVast() && limit > 1024:
			b.learn(given.site, lesson{vastBefore: given.vastBefore, vastAfter: given.vastAfter})
		case want.high-want.low <= limit && (want.low < 0 || want.high > 128 || o.align > 128):
			unit := int64(max(o.align, 128))
			b.learn(given.site, lesson{bounds: extent{-roundUp(-want.low, 64), min(roundUp(want.high, unit), in.plan.largest)}})
		}
	}
}

func (b *builder) learn(site *ir.Value, news lesson) {
	if b.learned == nil {
		b.learned = map[*ir.Value]lesson{}
	}
	old := b.learned[site]
	b.learned[site] = lesson{extent{min(old.bounds.low, news.bounds.low), max(old.bounds.high, news.bounds.high)},
		old.vastBefore || news.vastBefore, old.vastAfter || news.vastAfter, old.followed || news.followed}
}

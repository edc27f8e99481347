package interp

import (
	"maps"
	"slices"
)

// freeList keeps a few idle things for reuse. Unlike a sync.Pool it outlives garbage collections, which a campaign
// has many of each second.
type freeList[T machine | store] chan *T

const idleLimit = 64

func (l freeList[T]) get() *T {
	select {
	case idle := <-l:
		return idle
	default:
		return new(T)
	}
}

func (l freeList[T]) put(idle *T) {
	select {
	case l <- idle:
	default:
	}
}

// shelf holds copies of slices. Once it has been emptied, it has room for as much as it was asked to hold before.
type shelf[T any] struct {
	block []T
	asked int
}

func (s *shelf[T]) take(n int) []T {
	if s.asked += n; s.asked > len(s.block) {
		return make([]T, n)
	}
	return s.block[s.asked-n : s.asked : s.asked]
}

func (s *shelf[T]) copyOf(items []T) []T {
	if items == nil {
		return nil
	}
	return append(s.take(len(items))[:0], items...)
}

// empty zeroes what was taken. The shelf grows to at most limit items.
func (s *shelf[T]) empty(limit int) {
	if s.asked > len(s.block) && len(s.block) < limit {
		s.block = make([]T, min(2*s.asked, limit))
	} else {
		clear(s.block[:min(s.asked, len(s.block))])
	}
	s.asked = 0
}

// store holds copies of runs. The zero value allocates just what each needs.
type store struct {
	runs     shelf[Run]
	objects  shelf[object]
	pointers shelf[*object]
	lanes    shelf[Lane]
	actions  shelf[action]
	bytes    shelf[byte]
	marks    shelf[mark]
}

var stores = make(freeList[store], idleLimit)

func (s *store) release() {
	s.runs.empty(1 << 9)
	s.objects.empty(1 << 11)
	s.pointers.empty(1 << 13)
	s.lanes.empty(1 << 13)
	s.actions.empty(1 << 12)
	s.bytes.empty(1 << 19)
	s.marks.empty(1 << 17)
	stores.put(s)
}

// keep copies a run, but for its trace and the origins of its poison.
func (s *store) keep(r *Run) *Run {
	c := &s.runs.take(1)[0]
	*c = *r
	c.Trace, c.wide, c.vectors, c.origins = nil, nil, nil, nil
	c.Result, c.args, c.actions = s.lanes.copyOf(r.Result), s.lanes.copyOf(r.args), s.actions.copyOf(r.actions)
	c.handed = slices.Clone(r.handed)
	pointers := s.pointers.take(len(r.objects) + len(r.inputs))
	c.objects, c.inputs = pointers[:len(r.objects)], pointers[len(r.objects):]
	for id, o := range r.objects {
		switch {
		case o.kind == nothing || o.kind == stack:
		case int(o.id) != id:
			c.objects[id] = c.objects[o.id]
		default:
			c.objects[id] = s.snapshot(o)
		}
	}
	for i, o := range r.inputs {
		c.inputs[i] = c.objects[o.id]
	}
	return c
}

func (s *store) snapshot(o *object) *object {
	c := &s.objects.take(1)[0]
	*c = *o
	c.settled, c.guards, c.claims = nil, nil, nil
	if o.dead && o.input < 0 {
		c.data, c.marks = nil, nil
	} else if o.owned {
		c.data, c.marks = s.bytes.copyOf(o.data), nil
		if !o.isPlain() {
			c.marks = s.marks.copyOf(o.marks)
		}
	}
	if o.pages != nil {
		c.pages = maps.Clone(o.pages)
		for base, page := range o.pages {
			c.pages[base] = s.snapshot(page)
		}
	}
	return c
}

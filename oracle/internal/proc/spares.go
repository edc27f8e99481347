package proc

import (
	"context"
	"slices"
	"sync"
)

// Spares runs children that read their input before they do anything else, and starts the next ones ahead of time,
// on the guess that the same command will come again. A nil Spares starts none ahead.
type Spares struct {
	most int

	mu      sync.Mutex
	last    Spec
	waiting []*child
}

// NewSpares starts children ahead on so many idle cores.
func NewSpares(idle int) *Spares {
	const enough = 3 // more cannot be used up while the first of them is replaced
	if idle < 1 {
		return nil
	}
	return &Spares{most: min(idle+1, enough)}
}

// Run is like the function [Run].
func (s *Spares) Run(ctx context.Context, spec Spec) (*Result, error) {
	if s == nil || ctx.Err() != nil {
		return Run(ctx, spec)
	}
	c, err := s.take(spec)
	if err != nil {
		return nil, err
	}
	return c.finish(ctx, spec)
}

func (s *Spares) take(spec Spec) (*child, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	last := s.last
	if last.Path != spec.Path || last.Dir != spec.Dir || !slices.Equal(last.Args, spec.Args) ||
		!slices.Equal(last.Env, spec.Env) {
		s.dismiss()
	}
	for s.last = spec; len(s.waiting) <= s.most; {
		c, err := start(spec)
		if err != nil {
			return nil, err
		}
		s.waiting = append(s.waiting, c)
	}
	c := s.waiting[0]
	s.waiting = s.waiting[1:]
	return c, nil
}

// Close ends the children that are still waiting.
func (s *Spares) Close() {
	if s != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.dismiss()
	}
}

func (s *Spares) dismiss() {
	for _, c := range s.waiting {
		c.kill()
		_ = c.cmd.Wait()
		c.log.close()
	}
	s.waiting = nil
}

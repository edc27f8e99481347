package campaign

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

type groupKey struct {
	corpus.Identity
	old bool // the baseline has them too
}

// group is the hits with one symptom that are no known bug of LLVM. While it has any, one of them stands as a finding.
type group struct {
	groupKey
	// waiting are kept to be explained or reduced. Dropped counts the others.
	waiting []*hit
	dropped int
	queued  bool
	hangs   bool
	finding *corpus.Finding
}

// So many hits of a group are kept. The rest stay with its finding, which then is never withdrawn.
const mostWaiting = 400

func (g *group) holdsBugs() bool { return g.Verdict.BlamesLLVM() && !g.old }

func (g *group) urgency() urgency {
	switch {
	case g.hangs:
		return reducingHang
	case g.Verdict.IsBug():
		return reducingBug
	}
	return reducingDifference
}

// join puts a hit in its group. A group without a finding gets one before anything else is done.
func (c *campaign) join(l *lane, h *hit, old bool) {
	key := groupKey{corpus.IdentityOf(&h.Result.Result, false), old}
	g := c.groups[key]
	if g == nil {
		g = &group{groupKey: key, hangs: h.Result.Failure != nil && h.Result.Failure.Kind == llvm.Hang}
		c.groups[key] = g
	}
	if len(g.waiting) < mostWaiting && (g.holdsBugs() || g.finding == nil) {
		g.waiting = append(g.waiting, h)
	} else {
		g.dropped++
	}
	if g.finding != nil {
		g.finding.Hits++
	}
	if !g.queued {
		g.queued = true
		c.enqueue(l, confirming, func(ctx context.Context) error { return c.open(ctx, l, g) })
	}
}

// open stores the first of a group's hits that comes back alone, and queues its reduction.
func (c *campaign) open(ctx context.Context, l *lane, g *group) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for again := false; !again; {
		if len(g.waiting) == 0 {
			g.queued = false
			return nil
		}
		h := g.waiting[0]
		c.mu.Unlock()
		var err error
		if again = g.old; !again {
			again, err = c.confirm(ctx, h)
		}
		c.mu.Lock()
		if err != nil {
			return err
		}
		// What passed for a hang in its batch may be a known stack overflow.
		if again && g.holdsBugs() && corpus.IdentityOf(&h.Result.Result, false) != g.Identity {
			again = false
			c.receive(l, h, false)
		}
		if !again {
			g.waiting = g.waiting[1:]
		}
	}
	first := g.waiting[0]
	if err := c.list(g, first); err != nil {
		return err
	}
	if !g.holdsBugs() {
		g.waiting, g.dropped = nil, g.dropped+len(g.waiting)
	}
	switch {
	case !c.Reduce || g.finding.Known:
	case g.holdsBugs():
		c.enqueue(l, g.urgency(), func(ctx context.Context) error { return c.resolveNext(ctx, l, g) })
	default:
		c.enqueue(l, g.urgency(), func(ctx context.Context) error { return c.reduceFirst(ctx, l, g, first) })
	}
	return nil
}

// list makes a hit, as it was generated, the finding of its group.
func (c *campaign) list(g *group, h *hit) (err error) {
	if g.finding != nil {
		return nil
	}
	f := h.Finding(c.Release, false)
	var stored *corpus.Case
	if !g.Verdict.BlamesLLVM() {
		stored = c.Corpus.Knows(g.Identity, c.Release)
	}
	// Alone, a hit may show another group's symptom.
	if c.Corpus.Recognise(f, stored, c.Release); g.old {
		f.ID = g.String() + "-old"
		f.MarkOld()
	} else if g.holdsBugs() {
		f.ID = g.String() + "-unreduced"
	}
	f.Hits = len(g.waiting) + g.dropped
	g.finding, err = c.store(f, h)
	return err
}

// update counts a group's hits again, and withdraws its finding once all have been explained.
func (c *campaign) update(g *group) error {
	f := g.finding
	if f.Hits = len(g.waiting) + g.dropped; f.Hits > 0 {
		return nil
	}
	g.finding = nil
	return c.withdraw(f)
}

// reduceFirst shrinks the finding of a difference, or of a fault of Go's.
func (c *campaign) reduceFirst(ctx context.Context, l *lane, g *group, h *hit) error {
	limited, cancel := context.WithTimeout(ctx, c.budget(g.urgency()))
	defer cancel()
	small, err := triage.Reduce(limited, c.judging, h.Hit, 1)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if small.Result.Verdict != g.Verdict {
		c.receive(l, &hit{Hit: small.Hit, index: h.index, seconds: h.seconds, cpuSeconds: h.cpuSeconds}, false)
		return nil
	}
	f := small.Finding(c.Release, small.Finished)
	c.Corpus.Recognise(f, nil, c.Release)
	f.Hits = 0
	g.finding, err = c.store(f, h)
	return err
}

// listUntried keeps the hits that an interrupt came before, unconfirmed. Most are known bugs, so they get a moment to
// show that.
func (c *campaign) listUntried(interrupted context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(interrupted), 5*time.Second)
	defer cancel()
	for _, l := range c.lanes {
		if err := c.explainInbox(ctx, l); err != nil && ctx.Err() == nil {
			return err
		}
		for _, h := range l.inbox {
			c.join(l, h, false)
		}
	}
	for _, g := range c.groups {
		if len(g.waiting) > 0 {
			if err := c.list(g, g.waiting[0]); err != nil {
				return err
			}
		}
	}
	return nil
}

// sortLeftovers lists the hits that were never reduced by their guilty pass too.
func (c *campaign) sortLeftovers(ctx context.Context) error {
	for _, g := range c.groups {
		if !g.holdsBugs() || len(g.waiting) == 0 {
			continue
		}
		for len(g.waiting) > 0 {
			if lasts, err := g.waiting[0].Lasts(ctx, c.judging); err != nil {
				return err
			} else if lasts {
				break
			}
			g.waiting = g.waiting[1:]
			c.countUnconfirmed()
		}
		sorted, err := triage.ByPass(ctx, c.judging, bare(g.waiting))
		if err != nil {
			return err
		}
		raw := g.finding
		for i, hits := range sorted {
			h := g.waiting[slices.IndexFunc(g.waiting, func(h *hit) bool { return h.Hit == hits[0] })]
			f := h.Finding(c.Release, false)
			c.Corpus.Recognise(f, nil, c.Release)
			if f.Hits = len(hits); i == 0 {
				f.Hits += g.dropped
			}
			if _, err := c.store(f, h); err != nil {
				return err
			}
		}
		if err := c.withdraw(raw); err != nil {
			return err
		}
	}
	return nil
}

// store writes a finding, and returns the one that the run keeps under its id: the better case, with the hits of both.
func (c *campaign) store(f *corpus.Finding, h *hit) (*corpus.Finding, error) {
	f.Index, f.Seconds, f.CPUSeconds = h.index, h.seconds, h.cpuSeconds
	kept := c.findings[f.ID]
	switch {
	case kept == nil:
		kept, c.findings[f.ID], c.run.Findings = f, f, append(c.run.Findings, f)
	case f.Reduced && !kept.Reduced || f.Reduced == kept.Reduced && f.Size < kept.Size:
		f.Hits, f.Seconds, f.CPUSeconds = f.Hits+kept.Hits, min(f.Seconds, kept.Seconds), min(f.CPUSeconds, kept.CPUSeconds)
		*kept = *f
	default:
		kept.Hits += f.Hits
		return kept, nil
	}
	var files map[string]string
	if c.Render != nil {
		files = c.Render(kept)
	}
	if err := kept.Write(c.folder(kept), files); err != nil {
		return kept, err
	}
	return kept, c.saveIfDue()
}

func (c *campaign) withdraw(f *corpus.Finding) error {
	delete(c.findings, f.ID)
	c.run.Findings = slices.DeleteFunc(c.run.Findings, func(other *corpus.Finding) bool { return other == f })
	return corpus.RemoveFinding(c.folder(f))
}

func (c *campaign) folder(f *corpus.Finding) string {
	return filepath.Join(c.Out, corpus.FindingsDir, f.ID)
}

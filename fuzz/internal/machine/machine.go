// Package machine judges the machine code that llc's whole pipeline emits, by running it under QEMU beside the
// interpreter. The arm, mve and rvv components share it; docs/execution.md describes it.
package machine

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/differ"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/qemu"
)

// Report is what became of one function.
type Report struct {
	// Failure is set if llc's whole pipeline fails on the function alone.
	Failure *llvm.Failure
	// Wrong is set if a run contradicts the machine code. Its Cause only tells the symptom.
	Wrong *verdict.Outcome
	// Runs counts the calls that were compared with the interpreter, at all vector lengths.
	Runs int
	// NotExecuted says why there were none, in words that do not name the function.
	NotExecuted string
}

// The marks that Apply sets. The second is followed by the reason.
const (
	Executed    = "executed under QEMU"
	NotExecuted = "not executed: "
)

// Apply adds the report to a result.
func (r Report) Apply(result *verdict.Result) {
	// If llc merely declines, such as inline asm for another target, the facts still stand.
	if r.Failure != nil && (r.Failure.Kind != llvm.Declined || r.Failure.Message == llvm.NotTried) {
		result.Failed(r.Failure)
	}
	if r.Wrong != nil {
		result.Raise(*r.Wrong)
	}
	result.Runs += r.Runs
	switch {
	case r.Runs > 0:
		result.Mark(Executed)
	case r.NotExecuted != "":
		result.Mark(NotExecuted + r.NotExecuted)
	}
}

// Command is llc's whole pipeline, as a user runs it.
func Command(config llvm.Config) llvm.Command { return config.Command("llc") }

// Judge compiles and runs functions of a batch, and returns a report for each. Missing tools are a reason for
// NotExecuted; the error is for a cancelled context, or an llc that does not work at all.
//
// The functions in risky are those on which llc is expected to crash. Each is compiled in a process of its own, which
// changes no report and saves compiling the others twice.
func Judge(ctx context.Context, batch *differ.Batch, funcs []*ir.Func, risky ...*ir.Func) ([]Report, error) {
	return judgeWith(ctx, qemu.Find(), batch, funcs, risky...)
}

// subject is a function on its way through the stages.
type subject struct {
	*Report
	reach
	f        *ir.Func
	platform *platform
	object   int    // that holds its code
	frame    *frame // nil for a direct call
	thunk    symbol
	risky    bool
}

// symbol names something in one object of a link.
type symbol struct {
	object int
	name   string
}

// session judges the functions that share a venue.
type session struct {
	ctx   context.Context
	tools qemu.Tools
	batch *differ.Batch
	venue
	config  llvm.Config // the batch's, with the ABI spelt out
	objects []qemu.Object
}

func judgeWith(
	ctx context.Context, tools qemu.Tools, batch *differ.Batch, funcs []*ir.Func, risky ...*ir.Func,
) ([]Report, error) {
	reports := make([]Report, len(funcs))
	if len(funcs) == 0 {
		return reports, nil
	}
	platforms, err := newPlatforms(funcs[0].Module, batch.Config)
	if err != nil {
		return nil, err
	}
	var venues []venue
	groups := map[venue][]*subject{}
	for i, f := range funcs {
		s := &subject{Report: &reports[i], reach: platforms.reachOf(f), f: f, platform: platforms.of(f)}
		s.risky = batch.Only == "" && slices.Contains(risky, f) // a reducer's candidates are all alike
		if s.platform.machine == qemu.CortexM55 && s.passesPredicates {
			s.NotExecuted = "no ABI passes MVE predicates" // and llc is not meant to compile it
			continue
		}
		if groups[s.platform.venue] == nil {
			venues = append(venues, s.platform.venue)
		}
		groups[s.platform.venue] = append(groups[s.platform.venue], s)
	}
	for _, v := range venues {
		s := &session{ctx: ctx, tools: tools, batch: batch, venue: v, config: batch.Config}
		if v.abi != "" && flagValue(s.config, "target-abi") == "" {
			s.config.Flags = append(slices.Clip(s.config.Flags), "-target-abi="+v.abi)
		}
		if err := s.judge(groups[v]); err != nil {
			return nil, err
		}
	}
	return reports, nil
}

func (s *session) judge(subjects []*subject) error {
	if err := s.compile(subjects); err != nil || s.batch.Only == verdict.LLVMCrash {
		return err
	}
	if missing := new(qemu.MissingToolError); errors.As(s.tools.Check(s.machine), &missing) {
		excuse(remaining(subjects), missing.Error())
	}
	if err := s.compileThunks(remaining(subjects)); err != nil {
		return err
	}
	return s.linkAndRun(remaining(subjects), len(subjects) == 1)
}

// remaining returns the subjects that nothing has stopped so far.
func remaining(subjects []*subject) []*subject {
	return slices.DeleteFunc(slices.Clone(subjects), func(s *subject) bool { return s.NotExecuted != "" })
}

func excuse(subjects []*subject, reason string) {
	for _, s := range subjects {
		s.NotExecuted = reason
	}
}

var privateLinkage = regexp.MustCompile(`(?m)^(@(?:"[^"]*"|\S+) = |define )private `)

// exposePrivate gives private symbols an entry in the symbol table, where their addresses are looked up.
func exposePrivate(text string) string {
	if !strings.Contains(text, " private ") {
		return text
	}
	return privateLinkage.ReplaceAllString(text, "${1}internal ")
}

func (s *session) llc(funcs []*ir.Func) ([]llvm.Part, error) {
	job := llvm.Job{Command: s.config.Command("llc", "-filetype=obj"), Funcs: funcs, Callees: true, Edit: exposePrivate}
	return s.batch.Release.RunBatch(s.ctx, job)
}

func (s *session) compile(subjects []*subject) error {
	groups, of := [][]*ir.Func{nil}, make(map[*ir.Func]*subject, len(subjects))
	for _, each := range subjects {
		if of[each.f] = each; each.risky {
			groups = append(groups, []*ir.Func{each.f})
		} else {
			groups[0] = append(groups[0], each.f)
		}
	}
	var parts []llvm.Part
	for _, funcs := range groups {
		more, err := s.llc(funcs)
		if err != nil {
			return err
		}
		parts = append(parts, more...)
	}
	for _, part := range parts {
		if part.Failure != nil {
			of[part.Funcs[0]].Failure, of[part.Funcs[0]].NotExecuted = part.Failure, "llc fails on it"
			continue
		}
		externals := map[string]uint64{}
		for _, f := range part.Funcs {
			of[f].object, of[f].NotExecuted = len(s.objects), of[f].obstacle
			for _, g := range of[f].variables {
				if g.Init == nil && !g.ValueType.Opaque {
					externals[symbolName(g.Name)] = f.Module.Layout.AllocSize(g.ValueType)
				}
			}
		}
		s.objects = append(s.objects, qemu.Object{ELF: part.Stdout, Externals: externals})
	}
	return nil
}

// symbolName drops the byte by which IR asks for a name that is not mangled.
func symbolName(name string) string { return strings.TrimPrefix(name, "\x01") }

// compileThunks compiles them apart from the functions under test, so that a failure here accuses nobody.
func (s *session) compileThunks(subjects []*subject) error {
	m := ir.NewModule()
	thunks, users := map[string]*ir.Func{}, map[*ir.Func][]*subject{}
	for _, each := range subjects {
		if !needsThunk(each.f, s.machine) {
			continue
		}
		var ok bool
		if each.frame, ok = newFrame(each.f); !ok {
			each.NotExecuted = "its signature is not supported"
			continue
		}
		key := thunkKey(each.f)
		if thunks[key] == nil {
			m.Triple, m.Layout = each.f.Module.Triple, each.f.Module.Layout
			thunks[key] = addThunk(m, each.f, each.frame)
		}
		users[thunks[key]] = append(users[thunks[key]], each)
	}
	if len(thunks) == 0 {
		return nil
	}
	parts, err := s.llc(m.Funcs)
	for _, part := range parts {
		if part.Failure != nil {
			excuse(users[part.Funcs[0]], "llc cannot compile a call of it")
			continue
		}
		for _, thunk := range part.Funcs {
			for _, each := range users[thunk] {
				each.thunk = symbol{len(s.objects), thunk.Name}
			}
		}
		s.objects = append(s.objects, qemu.Object{ELF: part.Stdout})
	}
	return err
}

// linkAndRun halves a group that does not link, so that one function costs no other its verdict.
func (s *session) linkAndRun(subjects []*subject, alone bool) error {
	if len(subjects) == 0 {
		return nil
	}
	image, err := s.tools.Link(s.ctx, s.machine, s.abi, s.objects...)
	if err == nil {
		return s.execute(image, subjects)
	}
	if s.ctx.Err() != nil {
		return s.ctx.Err()
	}
	_, broken := s.tools.Link(s.ctx, s.machine, s.abi)
	if broken != nil || alone {
		excuse(subjects, "it does not link: "+err.Error())
		return s.ctx.Err()
	}
	for half := range slices.Chunk(subjects, (len(subjects)+1)/2) {
		s.objects = nil
		if err := s.judge(half); err != nil {
			return err
		}
	}
	return nil
}

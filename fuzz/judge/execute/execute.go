// Package execute judges llc's whole pipeline: it must not fail, and its code must repeat the interpreter's runs.
// docs/execution.md describes it.
package execute

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/qemu"
)

// CanRun reports whether lockstep runs the code of a target.
func CanRun(cfg llvm.Config) bool {
	all, err := newPlatforms(ir.NewModule(), cfg.Command("llc"))
	return err == nil && all.of(ir.NewModule().NewFunc("f", ir.FuncType(ir.Void, false))).obstacle == ""
}

// Try links and runs a program on the machine of a target that CanRun. The error names what is broken, and the cure.
func Try(ctx context.Context, cfg llvm.Config) error {
	all, err := newPlatforms(ir.NewModule(), cfg.Command("llc"))
	if err != nil {
		return err
	}
	p := all.of(ir.NewModule().NewFunc("f", ir.FuncType(ir.Void, false)))
	image, err := qemu.Find().Link(ctx, p.machine, p.abi)
	if err != nil {
		return err
	}
	_, err = image.Run(ctx, []qemu.Call{{}}, qemu.Options{})
	return err
}

// Compile runs the batch's command as it stands, and raises crashes and refusals.
func Compile(ctx context.Context, b *judge.Batch) error {
	_, err := compile(ctx, b, b.Command, b.Cases)
	return err
}

// compile returns the output for the cases on which llc does not fail.
func compile(ctx context.Context, b *judge.Batch, cmd llvm.Command, cases []*judge.Case) ([]llvm.Part, error) {
	groups, of := [][]*ir.Func{nil}, make(map[*ir.Func]*judge.Case, len(cases))
	for _, c := range cases {
		if of[c.Source] = c; c.Risky {
			groups = append(groups, []*ir.Func{c.Source})
		} else {
			groups[0] = append(groups[0], c.Source)
		}
	}
	targetOf := func(*ir.Func) *target.Target { return nil }
	if all, err := newPlatforms(b.Module, cmd); err == nil {
		targetOf = func(f *ir.Func) *target.Target { return all.of(f).target }
	}
	var compiled []llvm.Part
	for _, funcs := range groups {
		parts, err := b.Release.RunBatch(ctx, llvm.Job{Command: cmd, Funcs: funcs, Callees: true, Edit: exposePrivate})
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			if part.Failure == nil {
				compiled = append(compiled, part)
			} else if reason := unsupported(part.Funcs, part.Failure, b.Release.Major, targetOf); reason != "" {
				of[part.Funcs[0]].Result.Skip(reason, part.Failure.Message)
			} else {
				of[part.Funcs[0]].Result.Failed(part.Failure)
			}
		}
	}
	return compiled, nil
}

// subject is a function on its way through the stages.
type subject struct {
	*judge.Case
	reach
	Wrong       *verdict.Outcome
	Runs        int
	NotExecuted string
	f           *ir.Func
	platform    *platform
	object      int    // that holds its code
	frame       *frame // nil for a direct call
	thunk       symbol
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
	batch *judge.Batch
	venue
	command llvm.Command // the batch's, with the ABI spelt out
	objects []qemu.Object
}

// Judge does what Compile does, and then runs the code against the interpreter. A linker or an emulator that is
// missing or broken is an error.
func Judge(ctx context.Context, b *judge.Batch) error {
	platforms, err := newPlatforms(b.Module, b.Command)
	if err != nil {
		for _, c := range b.Cases {
			c.Result.NotExecuted("lockstep cannot run this target")
		}
		return Compile(ctx, b)
	}
	var venues []venue
	var idle []*judge.Case
	groups := map[venue][]*subject{}
	for _, c := range b.Cases {
		s := &subject{Case: c, reach: platforms.reachOf(c.Source), f: c.Source, platform: platforms.of(c.Source)}
		if s.obstacle != "" {
			c.Result.NotExecuted(s.obstacle)
			idle = append(idle, c)
			continue
		}
		if groups[s.platform.venue] == nil {
			venues = append(venues, s.platform.venue)
		}
		groups[s.platform.venue] = append(groups[s.platform.venue], s)
	}
	for _, v := range venues {
		s := &session{ctx: ctx, tools: qemu.Find(), batch: b, venue: v, command: b.Command}
		if v.abi != "" && s.command.Value("target-abi") == "" {
			s.command = s.command.With("-target-abi=" + v.abi)
		}
		if err := s.judge(groups[v]); err != nil {
			return err
		}
		for _, each := range groups[v] {
			if err := s.conclude(each); err != nil {
				return err
			}
		}
	}
	_, err = compile(ctx, b, b.Command, idle)
	return err
}

// conclude withdraws an accusation if the code has an instruction that QEMU 7.2 itself gets wrong.
func (s *session) conclude(each *subject) error {
	if each.Wrong != nil && s.machine == qemu.RV32 && each.vectors {
		job := llvm.Job{Command: s.command.Without("filetype"), Funcs: []*ir.Func{each.f}, Callees: true}
		parts, err := s.batch.Release.RunBatch(s.ctx, job)
		if err != nil {
			return err
		}
		if bytes.Contains(parts[0].Stdout, []byte("\tvfslide1")) && bytes.Contains(parts[0].Stdout, []byte(", e64, ")) {
			each.Wrong, each.Runs, each.NotExecuted = nil, 0, "QEMU cuts the double of a vfslide1 to 32 bits on RV32"
		}
	}
	if each.Wrong != nil {
		each.Result.Raise(*each.Wrong)
	}
	if each.Result.Runs += each.Runs; each.Runs == 0 {
		each.Result.NotExecuted(cmp.Or(each.NotExecuted, "no input suits it"))
	}
	return nil
}

func (s *session) judge(subjects []*subject) error {
	if err := s.compile(subjects); err != nil {
		return err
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

func (s *session) compile(subjects []*subject) error {
	var cases []*judge.Case
	of := make(map[*ir.Func]*subject, len(subjects))
	for _, each := range subjects {
		of[each.f], each.NotExecuted, cases = each, "llc fails on it", append(cases, each.Case)
	}
	parts, err := compile(s.ctx, s.batch, s.command.Without("filetype").With("-filetype=obj"), cases)
	if err != nil {
		return err
	}
	for _, part := range parts {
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
	parts, err := s.batch.Release.Plain().RunBatch(s.ctx, llvm.Job{Funcs: m.Funcs, Command: s.command.Without(
		"filetype", "global-isel", "fast-isel", "opt-disable", "opt-bisect-limit").With("-filetype=obj")})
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
	if refused := new(qemu.LinkError); !errors.As(err, &refused) {
		return err
	}
	if _, broken := s.tools.Link(s.ctx, s.machine, s.abi); broken != nil {
		return broken
	}
	if alone {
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

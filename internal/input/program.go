package input

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// program is a source file under a command of clang. It makes two ordinary trials: the IR before any pass under the
// optimiser, and what the optimiser makes of it under the back end.
type program struct {
	opt, llc  llvm.Command
	named     llvm.Command   // opt with the default pipeline that is nearest to clang's
	listings  map[int]string // clang's own, by its release, if that is not the same
	optimised *ir.Module     // nil if the optimiser fails
	undefined string         // the program's own fault, if it has one
}

// IsProgram reports whether the file is C or C++ under a command of clang.
func (f *File) IsProgram() bool { return f.program != nil }

// clangOfRunLine returns the first command of clang in a source's RUN lines, if there is one.
func clangOfRunLine(source []byte) (line int, words []string) {
	for _, d := range directives(string(source)) {
		for _, s := range new(File).stages(d) {
			if IsClang(s.words[0]) && !slices.Contains(s.words, "-cc1") {
				return d.line, s.words
			}
		}
	}
	return 0, nil
}

var (
	frontEndLine = regexp.MustCompile(`(?m)^.* -cc1 .*$`)
	// idlePass matches those of clang's listing that print, or that instrument only under an option.
	idlePass = regexp.MustCompile(`(^|[,(])(print|alloc-token|ee-instrument)(<[^>]*>)?`)
)

// fromProgram compiles a source as the command would, but for LLVM's passes.
func (l Loader) fromProgram(ctx context.Context, path string, data []byte, line int, words []string) (*File, error) {
	log := &File{Path: path}
	c := log.driverArguments(line, words)
	kind := language(path)
	if strings.ContainsAny(words[0][strings.LastIndex(words[0], "clang"):], "+") {
		kind = "c++"
	}
	if l.Triple != "" {
		c.args = append(c.args, "--target="+l.Triple)
	}
	if kind == "" && !slices.ContainsFunc(c.args, func(arg string) bool { return strings.HasPrefix(arg, "-x") }) {
		return nil, fmt.Errorf("%s: a command of clang needs a C or C++ file, or -x; IR takes opt or llc", path)
	}
	c.source, c.data = path, data
	own := []string{"-v", "-fno-discard-value-names", "-x", cmp.Or(kind, "c")}
	c.args = slices.Concat(own, c.args, crossHeaders(c.args))
	clang, err := l.clang(path)
	if err != nil {
		return nil, err
	}
	file, out, err := c.unoptimised(ctx, clang)
	if err != nil {
		return nil, err
	}
	p := new(program)
	var exact bool
	if p.opt, p.llc, exact = stageCommands(strings.Fields(string(frontEndLine.Find(out.Stderr))), c.options); !exact {
		if out, err = c.run(ctx, clang, "-mllvm", "-print-pipeline-passes"); err != nil {
			return nil, err
		}
		listing, _, _ := strings.Cut(string(out.Stdout), "\n")
		p.listings = map[int]string{clang.Major: withoutPasses(listing, idlePass)}
	}
	p.named = p.opt
	file.program, file.Notices = p, log.Notices
	file.notice(0, "compiled with clang %s", clang.Version)
	if err := file.tryMain(ctx, c, clang); err != nil {
		return nil, err
	}
	release, err := l.Release()
	if err != nil {
		return nil, err
	}
	return file.On(ctx, release)
}

func (c compilation) unoptimised(ctx context.Context, clang *llvm.Release) (*File, llvm.Output, error) {
	out, err := c.run(ctx, clang, "-disable-llvm-passes")
	if err == nil && out.Failure != nil {
		err = c.failure(clang, out)
	}
	if err != nil {
		return nil, out, err
	}
	m, err := clang.Read(out.Stdout)
	if err != nil {
		return nil, out, fmt.Errorf("%s: in the IR that clang made: %w", c.source, err)
	}
	m.Filename = c.source
	return &File{Path: c.source, Text: string(out.Stdout), Variants: []Variant{{Module: m}}}, out, nil
}

// tryMain runs the program and says how that ends. Only to name a line is it compiled again, since debug information
// can change what the optimiser does.
func (f *File) tryMain(ctx context.Context, c compilation, clang *llvm.Release) error {
	run := interp.NewProgram(f.Variants[0].Module).RunMain()
	if run == nil {
		return nil
	}
	if run.Conclusive() {
		f.notice(0, "the program runs to its end: it %s%s", run.Exit, printing(run.Output()))
		return nil
	}
	if run.Outcome != interp.OutOfFuel {
		c.args = append(c.args, "-gline-tables-only")
		located, _, err := c.unoptimised(ctx, clang)
		if err != nil {
			return err
		}
		run = interp.NewProgram(located.Variants[0].Module).RunMain()
	}
	const alone = "; its functions are judged alone"
	switch where := f.locate(run.At); {
	case run.Outcome == interp.Undefined && !run.Steered:
		f.program.undefined = f.fault(run)
		f.Notices = append(f.Notices, f.program.undefined+"; LLVM is not to blame for what it does")
	case run.Outcome == interp.Undefined && run.SteeredAt == run.At && strings.Contains(run.Reason, "or undef"):
		f.Notices = append(f.Notices, where+": the program probably has undefined behaviour: it uses an uninitialised "+
			"value"+alone)
	case run.Steered:
		f.Notices = append(f.Notices, f.locate(run.SteeredAt)+": what the program does depends on something "+
			"unspecified, such as an address, the time or a rounding"+alone)
	default:
		f.Notices = append(f.Notices, where+": the program is not run to its end: "+run.Reason+alone)
	}
	return nil
}

func printing(output string) string {
	switch {
	case output == "":
		return ""
	case len(output) <= 60:
		return fmt.Sprintf(" and prints %q", output)
	}
	return fmt.Sprintf(" and prints %d bytes", len(output))
}

// fault describes an undefined run. Poison is harmless in IR until it is used, but C's fault is where it was made.
func (f *File) fault(run *interp.Run) string {
	at, what := run.At, run.Reason
	if origin := run.Culprit(); origin != nil && origin.Block != nil {
		at, what = origin, poisonCause(origin)
		if used := f.locate(run.At); used != f.locate(origin) {
			what += ", and " + used + " uses the result"
		}
	} else if strings.Contains(what, "metadata") {
		what = "an object is accessed through a type that it does not have (see -fno-strict-aliasing)"
	}
	return f.locate(at) + ": the program has undefined behaviour: " + what
}

func poisonCause(v *ir.Value) string {
	switch v.Op {
	case ir.Add, ir.Sub, ir.Mul:
		return "a signed integer overflows (see -fwrapv)"
	case ir.Shl, ir.LShr, ir.AShr:
		return "a shift is out of range"
	case ir.GEP:
		return "pointer arithmetic leaves its object"
	case ir.FPToSI, ir.FPToUI:
		return "a floating-point number does not fit its integer type"
	}
	return cmp.Or(v.Intrinsic(), v.Op.String()) + " gives an invalid value"
}

// locate returns file:line for an instruction, or the path alone.
func (f *File) locate(v *ir.Value) string {
	if v == nil || v.Metadata("dbg") == nil {
		return f.Path
	}
	field := func(node *ir.Metadata, key string) ir.Field {
		if node != nil {
			if at := slices.IndexFunc(node.Fields, func(each ir.Field) bool { return each.Key == key }); at >= 0 {
				return node.Fields[at]
			}
		}
		return ir.Field{}
	}
	place := v.Metadata("dbg")
	name, _ := strconv.Unquote(field(field(field(place, "scope").Node, "file").Node, "filename").Text)
	if name == "" || name == "<stdin>" {
		name = f.Path
	}
	return strings.TrimSuffix(name+":"+cmp.Or(field(place, "line").Text, "0"), ":0")
}

// On returns the file as a release sees it. That matters for a program, whose back end gets the optimiser's output.
func (f *File) On(ctx context.Context, release *llvm.Release) (*File, error) {
	if f.program == nil {
		return f, nil
	}
	file, p := *f, *f.program
	file.program, p.optimised, p.opt = &p, nil, p.named
	if listing := p.listings[release.Major]; listing != "" {
		p.opt = p.named.Without("passes").With("-passes=" + listing)
	}
	m := f.Variants[0].Module.Clone()
	release.Lower(m)
	// Whatever fails here, the first trial meets too, and reports.
	if text, err := release.Write(m); err == nil {
		if out, err := release.Run(ctx, p.opt.With("-S"), []byte(text)); err == nil && out.Failure == nil {
			p.optimised, _ = release.Read(out.Stdout)
		}
	}
	return &file, ctx.Err()
}

func (p *program) trials(source *ir.Module, flags llvm.Config) []trial.Trial {
	flags.Triple = "" // clang has put its full form into the module
	trials := []trial.Trial{preset.CommandTrial(source.Clone(), p.opt, flags)}
	if p.optimised != nil && len(p.optimised.Definitions()) > 0 {
		trials = append(trials, preset.CommandTrial(withVisibleOutput(p.optimised), p.llc, flags))
	}
	for i := 0; i < len(trials) && p.undefined != ""; i++ {
		trials[i] = trials[i].Excused(p.undefined)
	}
	return trials
}

// Absorbed reports whether the optimiser inlines or specialises a function of a program, which is then judged through
// its callers.
func (f *File) Absorbed(function string) bool {
	before := f.Variants[0].Module.Func(function)
	if f.program == nil || f.program.optimised == nil || before == nil {
		return false
	}
	after := f.program.optimised.Func(function)
	return len(f.program.optimised.Definitions()) > 0 &&
		(after == nil || after.IsDeclaration() || before.Linkage == "internal")
}

// withVisibleOutput returns a copy of a program that can run as machine code, which has no C library. Each call that
// prints goes to an unknown function with the same arguments, which a stub checks; and main returns where it exits.
func withVisibleOutput(original *ir.Module) *ir.Module {
	m := original.Clone()
	for _, f := range m.Definitions() {
		for _, v := range slices.Collect(f.Instrs()) {
			callee := v.Callee()
			if v.Op != ir.Call || callee == nil || !callee.IsDeclaration() {
				continue
			}
			switch args := v.CallArgs(); callee.Name {
			case "printf", "puts", "putchar":
				name, types := callee.Name, make([]*ir.Type, len(args))
				for i, arg := range args {
					name, types[i] = name+"."+arg.Type.Mangled(), arg.Type
				}
				// Like the real one, it writes nothing that the program sees.
				stub := m.Declare(name, ir.FuncType(v.Type, false, types...))
				stub.Attrs = ir.Attrs{{Name: "memory", Value: "read, inaccessiblemem: readwrite"}, {Name: "willreturn"}}
				v.SetArg(len(v.Args)-1, stub.Ref)
				v.Elem = stub.ValueType
			case "exit":
				if end := v.Next(); f.Name == "main" && len(args) == 1 && args[0].Type == f.Result() && end.Op == ir.Unreachable {
					ir.Before(v).Ret(args[0])
					end.Erase()
					v.Erase()
				}
			}
		}
		if f.Name == "main" {
			f.Attrs = f.Attrs.Without("noreturn")
		}
	}
	return m
}

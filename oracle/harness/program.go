package harness

import (
	"bytes"
	"cmp"
	"context"
	"debug/elf"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// Object is what ObjectCommand emitted for some functions.
type Object struct {
	ELF       []byte
	Functions []*Function
}

// Program is the linked code of some functions of one venue.
type Program struct {
	*Harness
	Venue
	Image *machine.Image

	layout      *ir.Layout
	interpreter *interp.Program
	stubs       []*stub // by number, less one
	stubOf      map[*ir.Func]*stub
}

// stub stands in for a function that the module only declares.
type stub struct {
	declared, caller *ir.Func // it has the subtarget of its first caller
	number           int
	frame            *frame
	symbol           machine.Symbol // without a name if llc could not compile it
}

// Link makes a program. It may find an Obstacle for some of the functions. The error is a *machine.LinkError if the
// objects are to blame.
func (h *Harness) Link(ctx context.Context, v Venue, compiled []Object) (*Program, error) {
	layout, err := h.layout(ctx)
	if err != nil {
		return nil, err
	}
	p := &Program{Harness: h, Venue: v, layout: layout, interpreter: h.interpreter(layout), stubOf: map[*ir.Func]*stub{}}
	g := &glue{ir.NewModule(), ir.IntType(8 * v.Machine.WordBytes), map[string]*ir.Func{}}
	g.Triple, g.Layout = h.module.Triple, layout
	objects, stubNames := make([]machine.Object, len(compiled)), map[*stub]string{}
	for i, object := range compiled {
		if !bytes.HasPrefix(object.ELF, []byte(elf.ELFMAG)) {
			return nil, fmt.Errorf("llc of LLVM %s prints no object file for %s; if it is a script, let it pass "+
				"-filetype=obj and its output through", h.release.Version, h.ObjectCommand(v))
		}
		objects[i] = machine.Object{ELF: object.ELF, Externals: map[string]uint64{}, Imports: map[string]machine.Symbol{}}
		for _, f := range object.Functions {
			f.object = i
			p.addGlue(g, f, stubNames)
			for _, variable := range f.variables {
				if variable.Init == nil && !variable.ValueType.Opaque {
					objects[i].Externals[symbolName(variable.Name)] = layout.AllocSize(variable.ValueType)
				}
			}
		}
	}
	glued, err := p.compileGlue(ctx, g)
	if err != nil {
		return nil, err
	}
	symbols := map[string]machine.Symbol{}
	for _, object := range glued {
		for _, name := range object.names {
			symbols[name] = machine.Symbol{Object: len(objects), Name: name}
		}
		objects = append(objects, machine.Object{ELF: object.elf})
	}
	for s, name := range stubNames {
		s.symbol = symbols[name]
	}
	for i, object := range compiled {
		for _, f := range object.Functions {
			if f.thunk = symbols[f.thunk.Name]; f.frame != nil && f.thunk.Name == "" {
				f.Obstacle = "llc cannot compile a call of it"
			}
			for _, declared := range f.declared {
				if s := p.stubOf[declared]; s != nil && s.symbol.Name != "" {
					objects[i].Imports[symbolName(declared.Name)] = s.symbol
				}
			}
		}
	}
	p.Image, err = v.Machine.Link(ctx, v.ABI, objects...)
	return p, err
}

// HasRareConvention reports whether llc cannot be trusted with our side of a call of f. If it miscompiled a stub or a
// thunk, the finding would show only code that is right.
func (h *Harness) HasRareConvention(f *ir.Func) bool {
	return !slices.Contains([]string{"", "ccc", "fastcc", "arm_aapcscc", "arm_aapcs_vfpcc"}, f.CallConv) ||
		f.CallConv == "fastcc" && h.command.Values("tailcallopt") != nil
}

// ReturnsPackedLanes reports whether a result may come back in memory with lanes that straddle bytes. The thunk then
// unpacks it, which llc gets wrong more often than the packing.
func ReturnsPackedLanes(f *ir.Func) bool {
	return anyScalar(f.Result(), func(t *ir.Type) bool {
		return t.IsVector() && t.Len > 2 && t.Elem.IsInt() && t.Elem != ir.I1 && t.Elem.Bits%8 != 0
	})
}

func (p *Program) addGlue(g *glue, f *Function, stubNames map[*stub]string) {
	if !p.isDirect(f.Func) {
		if f.frame = p.newFrame(f.Func); f.frame == nil {
			f.Obstacle = "its signature is not supported"
			return
		}
		f.thunk.Name = g.thunk(f.Func, f.frame).Name
	}
	for _, declared := range f.declared {
		if p.stubOf[declared] != nil || p.HasRareConvention(declared) ||
			p.Machine.Routine(p.ABI, declared.Name) != "" || mathRoutine.MatchString(declared.Name) {
			continue
		}
		if fr := p.newFrame(declared); fr != nil && fr.resultAt <= machine.MaxArgumentBytes {
			s := &stub{declared: declared, caller: f.Func, number: len(p.stubs) + 1, frame: fr}
			p.stubs, p.stubOf[declared], stubNames[s] = append(p.stubs, s), s, g.stub(declared, f.Func, fr, s.number).Name
		}
	}
}

// symbolName drops the byte by which IR asks for a name that is not mangled.
func symbolName(name string) string { return strings.TrimPrefix(name, "\x01") }

func (p *Program) address(f *Function, name string) (uint64, bool) {
	return p.Image.Address(machine.Symbol{Object: f.object, Name: symbolName(name)})
}

// Explore has the interpreter choose inputs for a function at a vector length. It returns a call for each run that
// every correct execution must repeat, up to options.Runs, and says why if there is none.
func (p *Program) Explore(f *Function, vlen int, options interp.Options) (calls []*Call, reason string) {
	options.Machine, options.Base, options.VScale = true, machine.BufferStart, max(vlen/max(p.Machine.VScaleBits, 1), 1)
	options.Address = func(name string) (uint64, bool) { return p.address(f, name) }
	_, emitted := p.address(f, f.Name)
	unplaced := func(g *ir.Global) bool {
		_, placed := p.address(f, g.Name)
		return !placed && !g.Constant && g.Init != nil
	}
	switch {
	case f.Obstacle != "":
		return nil, f.Obstacle
	case !emitted:
		return nil, "llc emits no symbol for it"
	case slices.ContainsFunc(f.variables, unplaced):
		return nil, "a variable has no symbol"
	}
	summary := p.interpreter.Explore(f.Func, options, func(run *interp.Run) bool {
		if !run.Conclusive() || f.Scalable && run.Input.VScale != options.VScale {
			reason = cmp.Or(reason, inconclusive(run))
		} else if call, obstacle := p.newCall(f, run); call != nil {
			calls = append(calls, call)
		} else {
			reason = obstacle
		}
		return len(calls) < options.Runs
	})
	return calls, cmp.Or(reason, summary.Reason)
}

func inconclusive(run *interp.Run) string {
	switch run.Outcome {
	case interp.Undefined:
		return "every input that was tried has undefined behaviour"
	case interp.OutOfFuel:
		return "it runs for too long"
	case interp.Returned:
		return "what it does depends on a free choice"
	}
	return run.Reason
}

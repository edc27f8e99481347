package harness

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

var (
	// placingAttrs decide where a parameter or result is passed, and abiAttrs are all that change how.
	placingAttrs = []string{"inreg", "byval", "byref", "sret", "nest", "swiftself", "swiftasync", "swifterror",
		"inalloca", "preallocated", "alignstack"}
	abiAttrs = append([]string{"zeroext", "signext"}, placingAttrs...)
	// subtargetAttrs are the attributes that a function and its caller must share to agree on floats and vectors.
	subtargetAttrs = []string{"target-cpu", "target-features", "vscale_range", "use-soft-float"}
	// widthAttrs decide whether x86 passes a vector of more than 256 bits in one register.
	widthAttrs = []string{"min-legal-vector-width", "prefer-vector-width", "tune-cpu"}
)

func only(attrs ir.Attrs, names []string) ir.Attrs {
	byValue := attrs.Has("byval")
	return slices.DeleteFunc(slices.Clone(attrs), func(attr ir.Attr) bool {
		return !slices.Contains(names, attr.Name) && (attr.Name != "align" || !byValue)
	})
}

// Passing keeps the attributes of a parameter or a result that decide how it is passed.
func Passing(attrs ir.Attrs) ir.Attrs { return only(attrs, abiAttrs) }

// SubtargetFor returns the attributes of f that decide how it makes or takes a call of a type.
func SubtargetFor(f *ir.Func, signature *ir.Type) ir.Attrs {
	wide := func(t *ir.Type) bool {
		return anyScalar(t, func(t *ir.Type) bool { return t.IsVector() && !t.Scalable && f.Module.Layout.Bits(t) > 256 })
	}
	if wide(signature.Elem) || slices.ContainsFunc(signature.Fields, wide) {
		return only(f.Attrs, slices.Concat(subtargetAttrs, widthAttrs))
	}
	return only(f.Attrs, subtargetAttrs)
}

func sameSubtarget(a, b *ir.Func, signature *ir.Type) bool {
	return slices.Equal(SubtargetFor(a, signature), SubtargetFor(b, signature))
}

// glue is the module of thunks and stubs. It is compiled apart from the functions under test, so that a failure here
// accuses nobody.
type glue struct {
	*ir.Module
	word   *ir.Type
	thunks map[string]*ir.Func
}

// newFunc starts a function that makes or takes calls of a type as like does.
func (g *glue) newFunc(name string, signature *ir.Type, like *ir.Func, call *ir.Type) (*ir.Func, *ir.Builder) {
	f := g.NewFunc(name, signature)
	f.Attrs = SubtargetFor(like, call).With(ir.Attr{Name: "nounwind"})
	return f, ir.At(f.NewBlock(""))
}

// thunk returns void (ptr callee, ptr frame) for functions like f.
func (g *glue) thunk(f *ir.Func, fr *frame) *ir.Func {
	key := fmt.Sprint(f.CallConv, f.ValueType, SubtargetFor(f, f.ValueType), Passing(f.RetAttrs))
	for _, attrs := range f.ParamAttrs {
		key += fmt.Sprint(Passing(attrs))
	}
	if known := g.thunks[key]; known != nil {
		return known
	}
	thunk, b := g.newFunc(fmt.Sprint("thunk", len(g.thunks)), ir.FuncType(ir.Void, false, ir.Ptr, ir.Ptr), f, f.ValueType)
	g.thunks[key] = thunk
	var args []*ir.Value
	for i, slots := range fr.params {
		args = append(args, load(b, thunk.Params[1], f.Params[i].Type, slots))
	}
	call := b.Emit(ir.Call, f.Result(), append(args, thunk.Params[0])...)
	call.Elem, call.Extra = f.ValueType, &ir.Extra{CallConv: f.CallConv, RetAttrs: Passing(f.RetAttrs)}
	for i, attrs := range f.ParamAttrs {
		call.SetArgAttrs(i, Passing(attrs))
	}
	store(b, thunk.Params[1], call, fr.result)
	b.Ret()
	return thunk
}

// stub returns a definition for a declared function, which hands its arguments to the driver and returns the answer.
func (g *glue) stub(declared, caller *ir.Func, fr *frame, number int) *ir.Func {
	stub, b := g.newFunc(fmt.Sprint("stub", number), declared.ValueType, caller, declared.ValueType)
	stub.CallConv, stub.RetAttrs = declared.CallConv, Passing(declared.RetAttrs)
	memory := b.Alloca(ir.ArrayType(fr.size+slotAlign, ir.I8), slotAlign)
	for i, slots := range fr.params {
		stub.ParamAttrs[i] = Passing(declared.ParamAttrs[i])
		store(b, memory, stub.Params[i], slots)
	}
	answer := g.Declare(machine.StubEntry, ir.FuncType(ir.Void, false, g.word, ir.Ptr, g.word))
	b.Call(answer, ir.Const(g.word, int64(number)), memory, ir.Const(g.word, int64(fr.resultAt)))
	switch returned := slices.IndexFunc(declared.ParamAttrs, func(a ir.Attrs) bool { return a.Has("returned") }); {
	case declared.Result() == ir.Void:
		b.Ret()
	case returned >= 0:
		b.Ret(stub.Params[returned])
	default:
		b.Ret(load(b, memory, declared.Result(), fr.result))
	}
	return stub
}

func address(b *ir.Builder, frame *ir.Value, s slot) *ir.Value {
	return b.GEP(ir.I8, frame, ir.Const(ir.I32, int64(s.offset)))
}

func load(b *ir.Builder, frame *ir.Value, t *ir.Type, slots []slot) *ir.Value {
	whole := ir.PoisonOf(t)
	for _, s := range slots {
		member := b.Resize(b.Load(s.stored(), address(b, frame, s), slotAlign), s.t, false)
		if s.path == nil {
			return member
		}
		whole = b.Emit(ir.InsertValue, t, whole, member)
		whole.Extra = &ir.Extra{Indices: s.path}
	}
	return whole
}

func store(b *ir.Builder, frame, whole *ir.Value, slots []slot) {
	for _, s := range slots {
		member := whole
		if s.path != nil {
			member = b.ExtractValue(whole, s.path...)
		}
		b.Store(b.Resize(member, s.stored(), s.attrs.Has("signext")), address(b, frame, s), slotAlign)
	}
}

// glueObject holds the named functions of the glue.
type glueObject struct {
	elf   []byte
	names []string
}

// recentGlue spares a reducer, whose candidates share their signatures, a process for each batch.
var recentGlue = struct {
	sync.Mutex
	objects map[string][]glueObject
}{objects: map[string][]glueObject{}}

// compileGlue leaves out the functions on which llc fails.
func (p *Program) compileGlue(ctx context.Context, g *glue) ([]glueObject, error) {
	const fewFunctions, mostKept = 16, 256
	funcs := g.Definitions()
	if len(funcs) == 0 {
		return nil, nil
	}
	// The other options stay, since any may change the ABI.
	command := p.ObjectCommand(p.Venue).Without("global-isel", "global-isel-abort", "fast-isel", "fast-isel-abort",
		"opt-disable", "opt-bisect-limit", "verify-machineinstrs")
	var key string
	if len(funcs) <= fewFunctions {
		key = p.buildKey(command) + g.String()
	}
	recentGlue.Lock()
	objects, known := recentGlue.objects[key]
	recentGlue.Unlock()
	if known {
		return objects, nil
	}
	parts, err := p.release.Plain().RunBatch(ctx, llvm.Job{Command: command, Funcs: funcs})
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		if part.Failure == nil {
			object := glueObject{elf: part.Stdout}
			for _, f := range part.Funcs {
				object.names = append(object.names, f.Name)
			}
			objects = append(objects, object)
		}
	}
	if key != "" {
		recentGlue.Lock()
		defer recentGlue.Unlock()
		if len(recentGlue.objects) == mostKept {
			clear(recentGlue.objects)
		}
		recentGlue.objects[key] = objects
	}
	return objects, nil
}

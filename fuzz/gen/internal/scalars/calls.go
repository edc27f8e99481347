package scalars

import (
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// Calls makes a function that calls helpers of its own, which pass their arguments on to further ones. The last of
// each chain returns a digest of all that it got, so that any argument that goes astray shows.
func Calls(g *gen.Program) *ir.Func {
	p := &program{Program: g, mix: mix{expression: 10, access: 10, idiom: 5, row: 20}}
	p.Style.Main, p.Style.Promises = p.Word, 0
	p.begin()
	if p.Target.Has(profile.Hardening) && p.Chance(30) {
		p.Func.Attrs = p.Func.Attrs.With(gen.Pick(p, frames...))
	}
	for range 1 + p.Weighted(75, 25) {
		switch p.Weighted(68, 24, 8) {
		case 0:
			p.call()
		case 1: // only one path needs a frame
			phi, _ := p.Fork(p.TwoWays(p.Condition(p.Word, -1)), func(side int) *ir.Value {
				if side == 0 {
					p.call()
				} else {
					p.transferRow(row{p.Buffer(), 4 * p.Intn(4), p.Word, true}, p.Between(2, 5), p.Chance(75))
				}
				return p.Operand(p.Word)
			})
			p.Keep(phi)
		default:
			p.Repeat(p.Trips(p.Word), func(*gen.Loop) { p.call() })
		}
		if p.Chance(25) {
			p.statement()
		}
	}
	return p.Return()
}

// frames are the attributes that add code to a prologue or an epilogue.
var frames = []ir.Attr{
	{Name: "probe-stack", Value: "inline-asm", Quoted: true}, {Name: "probe-stack", Value: "inline-asm", Quoted: true},
	{Name: "zero-call-used-regs", Value: "all", Quoted: true}, {Name: "zero-call-used-regs", Value: "used", Quoted: true},
	{Name: "stackrealign", Quoted: true}, {Name: "sign-return-address", Value: "all", Quoted: true},
	{Name: "sspreq"}, {Name: "uwtable"},
}

// parameter is a type with the attributes that change how it is passed.
type parameter struct {
	t     *ir.Type
	attrs ir.Attrs
}

// block returns the type that a byval or sret pointer leads to, or nil.
func (param parameter) block() *ir.Type {
	if len(param.attrs) == 0 {
		return nil
	}
	return param.attrs[0].Type
}

type signature struct {
	convention string
	result     parameter // void if the first parameter is sret
	params     []parameter
}

// guaranteesTailCalls reports whether the callee pops its arguments, so that any call in tail position is a jump.
func (s signature) guaranteesTailCalls() bool {
	return s.convention == "tailcc" || s.convention == "swifttailcc"
}

func (s signature) has(attr string) bool {
	return slices.ContainsFunc(s.params, func(param parameter) bool { return param.attrs.Has(attr) })
}

func (p *program) drawSignature() signature {
	s := signature{result: p.drawValue()}
	if p.Chance(50) {
		s.convention = gen.Pick(p, p.Target.Conventions...)
	}
	if !s.guaranteesTailCalls() && p.Chance(12) {
		s.result, s.params = parameter{t: ir.Void}, []parameter{p.drawBlock("sret")}
	}
	s.params = append(s.params, p.drawParams()...)
	return s
}

// drawParams returns a few, or more than the registers hold. Those of one function are often of one kind.
func (p *program) drawParams() []parameter {
	params := make([]parameter, gen.Pick(p, p.Between(1, 3), p.Between(4, 9), p.Between(7, 13)))
	usual := gen.Pick(p, parameter{t: p.Word}, parameter{t: ir.I32}, p.drawValue(), p.drawValue())
	byValue := gen.Pick(p, 0, 0, 20)
	for i := range params {
		switch p.Weighted(62, 33, 5, byValue+gen.When(len(params) < 4, 4*byValue)) {
		case 0:
			params[i] = usual
		case 1:
			params[i] = p.drawValue()
		case 2:
			params[i].t = ir.Ptr
		default:
			params[i] = p.drawBlock("byval")
		}
	}
	return params
}

func (p *program) drawValue() parameter {
	var t *ir.Type
	switch p.Weighted(35, 22, 16, gen.When(p.Target.Has(profile.Floats), 14),
		gen.When(p.Target.Has(profile.Vectors), 8), gen.When(p.Target.Has(profile.AllFloats), 16), 9) {
	case 0:
		t = gen.Pick(p, ir.I32, ir.I64)
	case 1:
		t = gen.Pick(p, ir.I1, ir.I8, ir.I8, ir.I16, ir.I16, ir.IntType(p.Between(2, 63)))
	case 2:
		t = ir.IntType(p.Word.Bits * gen.Pick(p, 2, 2, 3, 4, 4))
	case 3:
		t = gen.Pick(p, ir.Float, ir.Double)
	case 4:
		lane := p.IntLane()
		t = ir.VectorType(gen.Pick(p, 64, 128, 128, 128, 256)/lane.Bits, lane)
	case 5:
		t = p.drawUnusual()
	default:
		member := gen.Pick(p, ir.I8, ir.I32, ir.I64, ir.Float, ir.Double)
		t = gen.Pick(p, ir.ArrayType(p.Between(1, 5), member), ir.StructType("", false, gen.Pick(p, ir.I16, p.Word), member))
	}
	return parameter{t, p.Extension(t)}
}

// drawUnusual returns a type that is promoted, widened, split or passed by its address.
func (p *program) drawUnusual() *ir.Type {
	switch lane := p.IntLane(); p.Weighted(30, 30, 25, gen.When(p.Target.Has(profile.Scalable), 60)) {
	case 0:
		return [...]*ir.Type{ir.Half, ir.FP128, ir.X86FP80}[p.Intn(2+gen.When(p.Target.Has(profile.X87), 1))]
	case 1:
		return ir.VectorType(gen.Pick(p, 1, 2, 2, 3, 4, 6, 8), gen.Pick(p, lane, lane, ir.I1))
	case 2:
		return ir.VectorType(gen.Pick(p, 1, 2, 3, 4, 8), gen.Pick(p, ir.Half, ir.Float, ir.Double))
	default:
		return ir.ScalableType(128/lane.Bits, gen.Pick(p, lane, lane, ir.I1))
	}
}

func (p *program) drawBlock(attr string) parameter {
	elem := gen.Pick(p, p.Word, p.Word, ir.I32, ir.I8)
	t := ir.ArrayType(gen.Pick(p, p.Between(1, 5), p.Between(3, 24), p.Between(16, 70)), elem)
	return parameter{ir.Ptr, ir.Attrs{{Name: attr, Type: t}, gen.Align(gen.Pick(p, elem.Bits/8, p.Word.Bits/8, 8))}}
}

// call calls a chain of helpers while other values are alive, up to more than the registers that a callee saves.
func (p *program) call() {
	s := p.drawSignature()
	callee := p.helper(s, p.Weighted(30, 58, 12))
	live := make([]*ir.Value, gen.Pick(p, 0, 0, 1, 3, p.Between(4, 16)))
	for i := range live {
		t := gen.Pick(p, p.Word, p.Word, ir.I32, p.drawValue().t)
		if t.IsAggregate() || t == ir.X86FP80 || t.Scalar() == ir.I1 { // memory need not hold a valid one
			t = p.Word
		}
		live[i] = p.Load(t, p.Offset(p.Buffer(), 8*i), 1).WithFlags(ir.Volatile)
	}
	args := make([]*ir.Value, len(s.params))
	for i, param := range s.params {
		switch block := param.block(); {
		case block != nil && param.attrs.Has("sret"):
			args[i] = p.Slot(block, gen.MaxAlign)
		case param.t == ir.Ptr:
			args[i] = p.Offset(p.Buffer(), gen.MaxAlign*p.Intn(4))
		case p.Chance(45):
			args[i] = spread(p.Program, gen.Const(p.Word, 100+p.Intn(10000)), param.t)
		default:
			args[i] = spread(p.Program, p.Subexpression(p.Word, p.Weighted(80, 20)), param.t)
		}
	}
	block := p.dynamicBlock()
	result := emitCall(p.Program, s, callee, args)
	if block != nil {
		p.Output(p.Load(ir.I8, block, 1).WithFlags(ir.Volatile))
	}
	if s.has("sret") {
		result = p.Load(s.params[0].block().Elem, args[0], 1)
	}
	if result.Type.IsAggregate() {
		result = mixIn(p.Program, gen.Const(p.Word, 1), result)
	}
	p.Keep(result)
	for _, v := range live {
		p.Output(v)
	}
}

// dynamicBlock may allocate bytes whose number is no constant, and so give the frame a pointer of its own.
func (p *program) dynamicBlock() *ir.Value {
	if !p.Chance(10) {
		return nil
	}
	size := p.Binary(ir.Add, p.Masked(p.stable(p.Word), gen.Pick(p, 63, 63, 8191)), gen.Const(p.Word, 1))
	block := p.Emit(ir.Alloca, ir.Ptr, size)
	block.Elem, block.Align = ir.I8, 1<<p.Intn(7)
	p.Store(p.Constant(ir.I8), block, 1).WithFlags(ir.Volatile)
	return block
}

// mixIn adds a value to a digest. Lanes of one bit have no room for their weights.
func mixIn(p *gen.Program, sum, v *ir.Value) *ir.Value {
	if v.Type.IsVector() && v.Type.Elem == ir.I1 {
		v = p.Resize(v, v.Type.WithScalar(p.NaturalLane(v.Type)), false)
	}
	return p.Digest(sum, v)
}

// spread makes a value of the type from a word.
func spread(p *gen.Program, word *ir.Value, t *ir.Type) *ir.Value {
	switch {
	case t.IsAggregate():
		v := ir.PoisonOf(t)
		for i := range t.Members() {
			v = p.Emit(ir.InsertValue, t, v, spread(p, p.Folded(ir.Add, word, gen.Const(p.Word, i)), t.Member(i)))
			v.Extra = &ir.Extra{Indices: []int{i}}
		}
		return v
	case t.IsVector() && t.Elem == ir.I1:
		return p.Cast(ir.Trunc, spread(p, word, t.WithScalar(p.NaturalLane(t))), t)
	case t.IsVector() && t.Elem.IsFloat():
		return p.Cast(ir.SIToFP, spread(p, word, gen.Sized(t, t.Elem.Bits)), t)
	case t.IsVector():
		return p.Binary(ir.Add, p.Splat(t, spread(p, word, t.Elem)), p.LaneNumbers(t))
	case t.IsFloat():
		return p.Cast(ir.SIToFP, p.Resize(word, ir.I16, false), t)
	case word.IsConstant():
		return ir.IntConst(word.Int.SExt(t.Bits).Mul(p.Int(t.Bits).Or(ir.NewInt(t.Bits, 1))))
	}
	return p.Resize(word, t, true)
}

func emitCall(p *gen.Program, s signature, callee *ir.Func, args []*ir.Value) *ir.Value {
	call := p.Call(callee, args...)
	call.EnsureExtra().CallConv, call.Extra.RetAttrs = s.convention, s.result.attrs
	for i, param := range s.params {
		call.SetArgAttrs(i, param.attrs)
	}
	return call
}

// helper defines a function with the signature, behind which stand as many more as given.
func (p *program) helper(s signature, more int) *ir.Func {
	h := p.NewHelper()
	for _, param := range s.params {
		h.Param(param.t, param.attrs...)
	}
	h.Func.SetResult(s.result.t)
	h.Func.CallConv, h.Func.RetAttrs = s.convention, s.result.attrs
	if p.Chance(25) { // a frame of its own, which may need realigning
		size := p.Between(1, gen.Pick(p, 300, 300, 40000))
		h.Store(gen.Const(ir.I8, 1), h.Slot(ir.ArrayType(size, ir.I8), 1<<p.Intn(7)), 1).WithFlags(ir.Volatile)
	}
	var result *ir.Value
	if more > 0 {
		result = p.relay(h, s, more-1)
	} else {
		result = digest(h, s)
	}
	if s.result.t == ir.Void {
		h.Ret()
	} else {
		h.Ret(result)
	}
	return h.Done()
}

// digest is the body of the last helper. It may also write to its copy of a block, which its caller must not see.
func digest(h *gen.Program, s signature) *ir.Value {
	sum := gen.Const(h.Word, 1)
	for i, param := range s.params {
		v, block := h.Func.Params[i], param.block()
		if block == nil {
			sum = mixIn(h, sum, v)
		} else if param.attrs.Has("byval") {
			for _, at := range [...]int{0, h.Intn(block.Len), block.Len - 1} {
				sum = h.Digest(sum, h.Load(block.Elem, h.GEP(block.Elem, v, gen.Const(h.Word, at)), 1))
			}
			if h.Chance(30) {
				h.Store(h.Constant(block.Elem), v, 1).WithFlags(ir.Volatile)
			}
		}
	}
	if s.has("sret") {
		return h.Store(spread(h, sum, s.params[0].block().Elem), h.Func.Params[0], 1)
	}
	return spread(h, sum, s.result.t)
}

// relay is the body of a helper that passes its arguments on, in other places, with the same signature or another.
func (p *program) relay(h *gen.Program, s signature, more int) *ir.Value {
	next, own := s, gen.When(s.has("sret"), 1) // the parameters that stay in their place
	kind := p.Weighted(45, 25, 30)
	switch kind {
	case 1:
		next.params = slices.Clone(s.params)
		for i, from := range p.Perm(len(s.params) - own) {
			next.params[own+i] = s.params[own+from]
		}
	case 2:
		next.params = slices.Concat(s.params[:own], p.drawParams())
	}
	args := make([]*ir.Value, len(next.params))
	copy(args, h.Func.Params[:own])
	for i := own; i < len(args); i++ {
		param := next.params[i]
		args[i] = h.Find(h.Func.Params[own:], func(v *ir.Value) bool {
			return v.Type == param.t && slices.Equal(h.Func.ParamAttrs[v.Index], param.attrs)
		})
		switch {
		case kind == 0 && p.Chance(50):
			args[i] = h.Func.Params[i]
		case param.t == ir.Ptr && args[i] == nil:
			args[i] = h.Global(1024, true).Ref
		case param.t != ir.Ptr && (args[i] == nil || p.Chance(12)):
			word := p.Constant(p.Word)
			if from := h.Find(h.Func.Params, gen.IsNumber); from != nil && p.Chance(50) {
				word = h.Binary(ir.Add, h.Resize(from, p.Word, true), word)
			}
			args[i] = spread(h, word, param.t)
		}
	}
	call := emitCall(h, next, p.helper(next, more), args)
	// A result that the registers cannot hold comes back through the caller's frame.
	t := s.result.t
	inRegisters := !t.IsAggregate() && (t == ir.Void || p.Extent(t) <= p.Word.Bits/4 && !gen.IsOdd(t))
	mayInsist := inRegisters && (kind == 0 || s.guaranteesTailCalls()) &&
		p.Target.Has(mustTailNeeds(s, p.Word)|mustTailNeeds(next, p.Word))
	call.Flags = [...]ir.Flags{0, ir.Tail, ir.MustTail}[p.Weighted(15, 50, gen.When(mayInsist, 70))]
	return call
}

// mustTailNeeds returns what a target must have to promise a tail call from or to a function of the signature.
func mustTailNeeds(s signature, word *ir.Type) profile.Constructs {
	isSimple := func(param parameter) bool { return param.t.IsInt() && param.t.Bits <= word.Bits }
	switch {
	case s.has("byval") || s.has("sret") ||
		slices.ContainsFunc(s.params, func(param parameter) bool { return param.t.Scalable }): // may be passed in memory
		return profile.MustTailBlocks
	case len(s.params) > 3 || !isSimple(s.result) ||
		slices.ContainsFunc(s.params, func(param parameter) bool { return !isSimple(param) }):
		return profile.MustTailStack
	}
	return profile.MustTail
}

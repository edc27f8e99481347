package interp

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

const (
	firstSlot = 1       // where the parameters start; slot 0 holds zero
	maxSlots  = 1 << 20 // of one frame
)

// codeKey names a compiled function or constant expression.
type codeKey struct {
	function   *ir.Func
	expression *ir.Value
	vscale     int
	reading
}

// reading is how a run takes the code that it meets.
type reading struct {
	accused   bool // it is an output, so that what it promises are claims
	flat      bool // flags make no poison
	reordered bool // a caller has a loop in which floating-point sums may be reordered
}

// code is a compiled function.
type code struct {
	function *ir.Func
	refusal  string // why it cannot run at all
	instrs   []instr
	edges    []edge // the first leads into the entry block
	template []Lane // a fresh frame
	late     []lateConstant
	idle     []*frame

	params    []parameter
	result    *promise
	returned  operand // room to apply the result's promise
	contract  *contract
	noRecurse bool
	reorders  bool    // it has a loop in which floating-point sums may be reordered
	active    int     // calls of it that are in progress
	slots     []int32 // by value ID
	ignored   string  // a promise of an output that is not known
	survey    *survey // made on demand
}

// operand is a value's place in the frame.
type operand struct {
	at, n int
	shape
}

func (o *operand) of(r []Lane) []Lane { return r[o.at : o.at+o.n] }

// lane returns the words of lane i. A scalar stands for a vector of itself.
func (o *operand) lane(r []Lane, i int) []Lane {
	if o.lanes == 1 {
		i = 0
	}
	return r[o.at+i*o.words:][:o.words]
}

// word returns the low word of lane i, likewise.
func (o *operand) word(r []Lane, i int) Lane {
	if o.lanes == 1 {
		return r[o.at]
	}
	return r[o.at+i*o.words]
}

var zeroOperand = operand{n: 1, shape: intShape(1, 64)}

// lateConstant is a constant that holds an address, and so changes from run to run.
type lateConstant struct {
	operand
	value *ir.Value
}

type compiler struct {
	*code
	sizes
	program *Program
	reading
	flushes  bool
	implied  ir.Flags  // the fast-math flags that all its operations have
	parallel bool      // it has accesses that a loop declares independent
	opened   *contract // of the call being compiled
	cost     int32     // of the block so far
}

func newCompiler(p *Program, key codeKey) *compiler {
	return &compiler{code: &code{function: key.function, template: make([]Lane, firstSlot)},
		sizes: sizes{p.layout, key.vscale}, program: p, reading: key.reading, flushes: p.flushesAll}
}

func compileFunction(p *Program, key codeKey) *code {
	c, f := newCompiler(p, key), key.function
	if low, high := vscaleRange(f); (c.vscale < low || c.vscale > high) && usesVScale(f) {
		c.refusal = "vscale is outside the function's vscale_range"
	}
	switch {
	case p.refusal != "":
		c.refusal = p.refusal
	case f.IsDeclaration():
		c.refusal = "the function has no body"
	case f.Attrs.Has("naked"):
		c.refusal = "a naked function"
	case p.layout.PointerBits(0) > 64 || p.layout.PointerBits(0) < 16:
		c.refusal = "pointers are narrower than 16 bits or wider than 64"
	}
	if unknown := unknownPromise(f); key.accused {
		c.ignored = unknown
	} else {
		c.refusal = cmp.Or(c.refusal, unknown)
	}
	for _, attr := range f.Attrs {
		if strings.HasPrefix(attr.Name, "denormal") && strings.Trim(strings.ReplaceAll(attr.Value, "ieee", ""), ", ") != "" {
			c.flushes = true
		}
	}
	c.slots = make([]int32, f.NumValues())
	count, words := len(f.Blocks), 8+len(f.Params)
	for v := range f.Instrs() {
		count++
		if len(v.Meta) > 0 {
			c.reorders, c.parallel = c.reorders || asksForVectors(v.Metadata("llvm.loop"), 0), c.parallel || isParallel(v)
		}
		words += c.words(v.Type)
		for _, arg := range v.Args {
			if arg.IsConstant() {
				words += c.words(arg.Type)
			}
		}
	}
	if c.implied = p.floatFlags | impliedFloatFlags(f.Attrs); c.reorders || c.reordered {
		c.implied |= ir.Reassoc
	}
	if c.accused {
		c.implied &^= ir.PoisonFlags // they are no claim of the pass
	}
	c.template = slices.Grow(c.template, min(words, maxSlots))
	for _, param := range f.Params {
		c.slots[param.ID] = int32(c.reserve(param.Type).at)
	}
	for v := range f.Instrs() {
		c.slots[v.ID] = int32(c.reserve(v.Type).at)
	}
	if c.refusal == "" {
		c.instrs = make([]instr, 0, count+count/16+2)
		c.signature(f)
		c.body(f)
	}
	if c.refusal == "" {
		c.idle = append(c.idle, &frame{lanes: c.template}) // a frame's constants never change, so it stays a template
	}
	return c.code
}

func compileExpression(p *Program, key codeKey) *code {
	c, v := newCompiler(p, key), key.expression
	result := c.reserve(v.Type)
	c.edges = []edge{{}}
	if c.refusal == "" {
		c.instruction(v, result)
		c.emit(instr{code: doReturn, a: int32(result.at), size: int32(result.n), value: v})
	}
	return c.code
}

func vscaleRange(f *ir.Func) (low, high int) {
	const unbounded = 1 << 16
	attr, ok := f.Attrs.Get("vscale_range")
	if !ok {
		return 1, unbounded
	}
	first, second, both := strings.Cut(attr.Value, ",")
	low, _ = strconv.Atoi(strings.TrimSpace(first))
	high = low
	if both {
		high, _ = strconv.Atoi(strings.TrimSpace(second))
	}
	if high == 0 {
		high = unbounded
	}
	return max(low, 1), high
}

func usesVScale(f *ir.Func) bool {
	if slices.ContainsFunc(f.Params, func(param *ir.Value) bool { return isScalable(param.Type) }) {
		return true
	}
	for v := range f.Instrs() {
		if isScalable(v.Type) || v.Elem != nil && isScalable(v.Elem) || v.Intrinsic() == "vscale" ||
			len(v.Args) > 0 && isScalable(v.Args[0].Type) {
			return true
		}
	}
	return false
}

func (c *compiler) body(f *ir.Func) {
	starts := make([]edge, f.NumBlocks())
	c.edges = append(make([]edge, 0, 2*len(f.Blocks)), edge{to: f.Entry()})
	for _, b := range f.Blocks {
		start := &starts[b.ID]
		start.tracePC, c.cost = int32(len(c.instrs)), 0
		c.instrs = append(c.instrs, instr{code: doEnter, dst: int32(b.ID)})
		for phi := range b.Phis() {
			c.emit(instr{code: doNothing, value: phi})
			c.trace(phi)
		}
		start.pc = int32(len(c.instrs))
		for v := range b.Instrs() {
			if c.refusal != "" {
				return
			}
			dst := c.operand(v)
			c.cost += int32(max(dst.n, 1) - 1)
			if v.Op.IsTerminator() && v.Op != ir.Invoke {
				c.watch(v, dst)
			}
			if c.parallel && v.Metadata("llvm.loop") != nil {
				c.closure(v, func(m *machine, _ []Lane) { m.turn++ })
			}
			before := len(c.instrs)
			if c.instruction(v, dst); v.Op.IsTerminator() {
				continue
			}
			if len(c.instrs) > before {
				c.trace(v)
			}
			c.watch(v, dst)
		}
		start.cost = c.cost
	}
	for i := range c.edges {
		e := &c.edges[i]
		e.pc, e.tracePC, e.cost = starts[e.to.ID].pc, starts[e.to.ID].tracePC, starts[e.to.ID].cost
	}
}

// watch compiles the report of a step, which costs no fuel.
func (c *compiler) watch(v *ir.Value, dst operand) {
	if watcher := c.program.watcher; watcher != nil {
		c.instrs = append(c.instrs, instr{value: v, run: func(m *machine, r []Lane) { watcher(v, m.depth, dst.of(r)) }})
	}
}

func isTraced(v *ir.Value) bool { return v.Type.IsInt() || v.Type.IsPointer() || v.Type.IsVector() }

// trace makes the last instruction report v's result.
func (c *compiler) trace(v *ir.Value) {
	if last := &c.instrs[len(c.instrs)-1]; isTraced(v) {
		last.traced, last.dst, last.id = true, c.slots[v.ID], int32(last.value.ID)
		last.narrow = !last.value.Type.IsVector() && last.value.Type.Bits <= 64
	}
}

func (c *compiler) emit(in instr) {
	c.instrs = append(c.instrs, in)
	c.cost++
}

func (c *compiler) closure(v *ir.Value, run step) { c.emit(instr{value: v, run: run, tags: tagsOf(v)}) }

// refuse compiles an instruction that ends any run which reaches it.
func (c *compiler) refuse(v *ir.Value, reason string) {
	c.closure(v, func(m *machine, _ []Lane) { m.unsupported(reason) })
}

func (c *compiler) place(t *ir.Type, at int) operand {
	o := operand{at: at, n: c.words(t)}
	if !t.IsAggregate() {
		o.shape = c.shape(t)
	}
	return o
}

// reserve makes room in the frame.
func (c *compiler) reserve(t *ir.Type) operand {
	o := c.place(t, len(c.template))
	switch {
	case o.n > maxWords || o.at+o.n > maxSlots:
		c.refusal = "values are too large"
	case o.pointer && (o.bits > 64 || o.bits < 16):
		c.refusal = "pointers are narrower than 16 bits or wider than 64"
	case t.Kind == ir.TargetKind:
		c.refusal = "a value of a target's own type"
	}
	if c.refusal != "" || o.n == 0 {
		o.at, o.n = 0, 0
	}
	c.template = slices.Grow(c.template, o.n)[:len(c.template)+o.n]
	return o
}

func (c *compiler) operand(v *ir.Value) operand {
	if !v.IsConstant() {
		return c.place(v.Type, int(c.slots[v.ID]))
	}
	o := c.reserve(v.Type)
	if o.n > 0 && !c.literal(o.of(c.template), v) {
		c.late = append(c.late, lateConstant{o, v})
	}
	return o
}

func (c *compiler) operands(values []*ir.Value) []operand {
	result := make([]operand, len(values))
	for i, v := range values {
		result[i] = c.operand(v)
	}
	return result
}

// number returns an operand that holds n.
func (c *compiler) number(n uint64) operand {
	o := c.reserve(ir.I64)
	if o.n > 0 {
		c.template[o.at].Bits = n
	}
	return o
}

func (c *compiler) flags(v *ir.Value) ir.Flags {
	flags := v.Flags
	if (c.implied != 0 || len(v.Meta) > 0) && isFloatOperation(v) {
		flags |= c.implied | ir.AFn*ir.Flags(boolBit(v.Metadata("fpmath") != nil))
	}
	if c.flat {
		return flags &^ ir.PoisonFlags
	}
	return flags
}

func (c *compiler) edge(from, to *ir.Block) int32 {
	e := edge{from: from, to: to}
	for phi := range to.Phis() {
		incoming := phi.Incoming(from)
		src := c.operand(incoming)
		e.moves = append(e.moves, move{c.slots[phi.ID], int32(src.at), int32(src.n)})
		e.swaps = e.swaps || incoming.Op == ir.Phi && incoming.Block == to && incoming != phi
	}
	c.edges = append(c.edges, e)
	return int32(len(c.edges) - 1)
}

func (c *compiler) instruction(v *ir.Value, dst operand) {
	switch v.Op {
	case ir.Phi:
		c.fastMath(v, dst)
	case ir.Select:
		c.selection(v, dst, c.operand(v.Args[0]), c.operand(v.Args[1]), c.operand(v.Args[2]))
		c.fastMath(v, dst)
	case ir.Freeze:
		c.freeze(v, dst)
	case ir.BitCast:
		c.bitcast(v, dst)
		c.mindEncoding(v, dst)
	case ir.GEP:
		c.getElementPtr(v, dst)
	case ir.Alloca:
		c.alloca(v, dst)
	case ir.Load:
		c.load(v, dst)
		c.mindEncoding(v, dst)
	case ir.Store:
		c.store(v)
	case ir.AtomicRMW:
		c.atomicUpdate(v, dst)
	case ir.CmpXchg:
		c.compareExchange(v, dst)
	case ir.Fence:
	case ir.ExtractElement, ir.InsertElement:
		c.element(v, dst)
	case ir.ShuffleVector:
		c.shuffle(v, dst)
	case ir.ExtractValue, ir.InsertValue:
		c.memberAccess(v, dst)
	case ir.VAArg:
		c.variadicArgument(v, dst)
	case ir.Call:
		c.call(v, dst)
	default:
		switch {
		case v.Op.IsTerminator():
			c.terminator(v, dst)
		case v.Op.IsBinary() || v.Op.IsCast() || v.Op == ir.FNeg || v.Op == ir.ICmp || v.Op == ir.FCmp:
			c.elementwise(v, dst, recipe{op: v.Op, pred: v.Pred}, v.Args)
		default:
			c.refuse(v, "the instruction "+v.Op.String())
		}
	}
}

func (c *compiler) terminator(v *ir.Value, dst operand) {
	switch v.Op {
	case ir.Ret:
		in := instr{code: doReturn, value: v}
		if len(v.Args) > 0 {
			result := c.operand(v.Args[0])
			in.a, in.size = int32(result.at), int32(result.n)
		}
		c.emit(in)
	case ir.CondBr:
		c.emit(instr{code: doBranch, a: int32(c.operand(v.Args[0]).at), value: v,
			yes: c.edge(v.Block, v.Blocks[0]), no: c.edge(v.Block, v.Blocks[1])})
	case ir.Invoke:
		c.call(v, dst)
		c.trace(v)
		c.watch(v, dst)
		fallthrough
	case ir.Br:
		c.emit(instr{code: doJump, yes: c.edge(v.Block, v.Blocks[0]), value: v})
	case ir.Switch, ir.IndirectBr:
		c.dispatch(v)
	case ir.Unreachable:
		c.closure(v, func(m *machine, _ []Lane) { m.undefined("unreachable is reached") })
	default:
		c.refuse(v, "the instruction "+v.Op.String())
	}
}

// dispatch compiles switch and indirectbr.
func (c *compiler) dispatch(v *ir.Value) {
	x, taken, first := c.operand(v.Args[0]), c.reserve(ir.I64).at, len(c.edges)
	for _, target := range v.Blocks {
		c.edge(v.Block, target)
	}
	run := func(m *machine, r []Lane) {
		if !m.demand(summary(x.of(r)), "switch on poison or undef") {
			return
		}
		value := gatherInt(x.of(r), x.bits)
		at := slices.IndexFunc(v.Args[1:], func(option *ir.Value) bool { return option.Int.Eq(value) })
		if m.builder != nil && m.depth == 1 && len(v.Args) > 1 && x.words == 1 {
			m.builder.noteSwitch(v, value.Uint64(), at+1)
		}
		r[taken].Bits = uint64(first + at + 1)
	}
	if v.Op == ir.IndirectBr {
		run = func(m *machine, r []Lane) {
			p := r[x.at]
			if !p.exact() && !m.demand(p, "indirectbr on poison or undef") {
				return
			}
			o := m.objectOf(p)
			at := slices.Index(v.Blocks, o.block)
			if at < 0 || p.Bits != o.addr {
				m.undefined("indirectbr to an address that is none of its targets")
			}
			r[taken].Bits = uint64(first + at)
		}
	}
	c.emit(instr{code: doDispatch, dst: int32(taken), value: v, run: run})
}

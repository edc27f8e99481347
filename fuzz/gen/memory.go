package gen

import (
	"math/bits"
	"strconv"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Every address that these constructs make lies a bounded distance into a buffer, and is as aligned as it says. The
// interpreter sizes a buffer to what a run needs.

const (
	// MaxAlign is the alignment that buffers are taken to have.
	MaxAlign = 16
	// Window is how far into a buffer [Program.Nearby] goes. It is small, so that accesses often overlap.
	Window = 64

	maxVScale = 16   // of the longest vectors that are executed
	rowBytes  = 1024 // of output for each iteration of a loop
)

// place is memory that an earlier access touched.
type place struct {
	buffer *ir.Value
	end    int
}

// MostLanes returns the number of lanes at the longest vector length, or 1 for a scalar.
func MostLanes(t *ir.Type) int { return max(t.Len*(1+When(t.Scalable, maxVScale-1)), 1) }

// LaneBits returns the width of a scalar, or of one lane.
func (p *Program) LaneBits(t *ir.Type) int { return int(p.Layout.Bits(t.Scalar())) }

// LaneBytes returns the size of a scalar, or of one lane.
func (p *Program) LaneBytes(t *ir.Type) int { return (p.LaneBits(t) + 7) / 8 }

// Extent bounds the bytes that a scalar or a vector takes in memory.
func (p *Program) Extent(t *ir.Type) int { return (MostLanes(t)*p.LaneBits(t) + 7) / 8 }

// RoundUp returns the least multiple of to that is not below n.
func RoundUp(n, to int) int { return (n + to - 1) / to * to }

// PowerOfTwo returns the least one that is not below n.
func PowerOfTwo(n int) int { return 1 << bits.Len(uint(n-1)) }

// Align returns the attribute.
func Align(bytes int) ir.Attr { return ir.Attr{Name: "align", Value: strconv.Itoa(bytes)} }

// Buffer returns one of the function's buffers, and adds a parameter if there is none.
func (p *Program) Buffer() *ir.Value {
	if len(p.Buffers) == 0 {
		p.Buffers = append(p.Buffers, p.Param(ir.Ptr))
	}
	return Pick(p, p.Buffers...)
}

// Global adds a variable of the function's own, which is filled with zeros or is defined elsewhere.
func (p *Program) Global(bytes int, zeros bool) *ir.Global {
	t := ir.ArrayType(bytes, ir.I8)
	g := p.Func.Module.NewGlobal(p.Symbol("g"), t, nil)
	if g.Align, g.DSOLocal = MaxAlign, true; zeros {
		g.Init = ir.ZeroOf(t)
	}
	return g
}

// Table adds a constant array of the function's own, and returns its address.
func (p *Program) Table(t *ir.Type, length int, entry func(i int) *ir.Value) *ir.Value {
	array := ir.ArrayType(length, t)
	g := p.Func.Module.NewGlobal(p.Symbol("g"), array, Aggregate(array, entry))
	g.Align, g.Constant = MaxAlign, true
	return g.Ref
}

// Slot adds a stack variable.
func (p *Program) Slot(t *ir.Type, align int) *ir.Value {
	return (&ir.Builder{Block: p.Func.Entry(), Before: p.Func.Entry().First()}).Alloca(t, uint64(align))
}

// Offset moves a pointer by some bytes.
func (p *Program) Offset(pointer *ir.Value, bytes int) *ir.Value {
	if bytes == 0 {
		return pointer
	}
	return p.GEP(ir.I8, pointer, Const(p.Word, bytes))
}

// Nearby returns an address in the window of a buffer, or a little past a pointer of the pool.
func (p *Program) Nearby() *ir.Value {
	if pointer := p.Earlier(ir.Ptr); pointer != nil && p.Chance(50) {
		return p.Offset(pointer, Pick(p, 0, 1, 2, 4, 8))
	}
	return p.Offset(p.Buffer(), p.Intn(8)*Pick(p, 1, 2, 4))
}

// Place returns an aligned pointer into a buffer, with room for the given bytes before it and after it. In a loop it
// mostly moves on with each iteration.
func (p *Program) Place(before, after, align int) *ir.Value {
	buffer, offset := p.Buffer(), 0
	switch p.Weighted(40, 25, 30, 5) {
	case 1:
		offset = p.Intn(96)
	case 2: // fresh memory, past all that was touched
		for _, earlier := range p.places {
			if earlier.buffer == buffer && earlier.end < 8192 {
				offset = max(offset, earlier.end)
			}
		}
	case 3:
		offset = Pick(p, 2032, 2040, 2048, 4096)
	}
	offset = RoundUp(offset+before, align)
	pointer, end := buffer, offset+after
	if p.isScalable && p.Chance(12) { // whole registers further on, as in an unrolled loop
		registers := p.Between(1, 2)
		pointer = p.GEP(ir.ScalableType(MaxAlign, ir.I8), pointer, Const(p.Word, registers))
		end += registers * MaxAlign * maxVScale
	}
	if p.Loop != nil && p.Chance(70) {
		count := p.Count()
		pointer = p.GEP(ir.I8, pointer, p.Binary(ir.Mul, count, Const(count.Type, MaxAlign*p.Between(1, 4))))
	} else if p.Chance(6) {
		pointer = p.GEP(ir.I8, pointer, p.Masked(p.Argument(p.Word), -align&63))
	}
	p.places = append(p.places, place{buffer, end})
	if need := end + (MaxTrips+2)*4*MaxAlign; buffer.Op == ir.GlobalRef && buffer.Global.ValueType.Len < need {
		buffer.Global.ValueType = ir.ArrayType(need, ir.I8)
		buffer.Global.Init = ir.ZeroOf(buffer.Global.ValueType)
	}
	return p.Offset(pointer, offset)
}

// PlaceFor returns an aligned pointer with room for a value of the type.
func (p *Program) PlaceFor(t *ir.Type, align int) *ir.Value { return p.Place(0, p.Extent(t), align) }

// Alignment draws one for the lanes of a type. It is below their size in the given percentage of draws.
func (p *Program) Alignment(t *ir.Type, under int) int {
	size := PowerOfTwo(p.LaneBytes(t))
	if p.Target.HasFeature("unaligned-vector-mem") {
		under = 35
	}
	if size > 1 && p.Chance(under) {
		return max(1, size>>p.Between(1, 3))
	}
	return min(size<<p.Weighted(55, 20, 15, 10), MaxAlign)
}

// Rarely makes an access volatile now and then, and returns it.
func (p *Program) Rarely(access *ir.Value) *ir.Value {
	if p.Chance(6) {
		access.Flags |= ir.Volatile
	}
	return access
}

// Input returns an unknown value without poison: an argument, or what a buffer holds.
func (p *Program) Input(t *ir.Type) *ir.Value {
	if t.IsVector() && p.Loop == nil && p.Chance(When(p.IsPassable(t), 12)+When(!t.Scalable && t.Len <= 64, 3)) {
		return p.Param(t)
	}
	align := min(PowerOfTwo(p.LaneBytes(t)), MaxAlign)
	return p.Read(t, p.folded(t, Access{Pointer: p.PlaceFor(t, align), Align: align}))
}

// Output stores a value where nothing else writes, so that the judges see it.
func (p *Program) Output(v *ir.Value) {
	if p.out == nil {
		p.out = p.Func.AddParam("out", ir.Ptr)
	}
	if t := v.Type; t.IsVector() && t.Elem == ir.I1 && (t.Len%8 != 0 || t.Scalable) {
		v = p.Cast(ir.ZExt, v, t.WithScalar(ir.I8)) // the padding of a partial byte is unspecified
	}
	at, align := p.out, min(max(PowerOfTwo(p.LaneBytes(v.Type)), When(!v.Type.IsVector(), 4)), MaxAlign)
	if l := p.Loop; l != nil {
		if l.row == nil {
			count := p.Count()
			top := ir.Builder{Block: l.header, Before: l.header.FirstNonPhi()}
			l.row = top.GEP(ir.ArrayType(rowBytes, ir.I8), p.out, count)
		}
		at = l.row
	}
	p.written = RoundUp(p.written, align)
	p.Write(v, p.folded(v.Type, Access{Pointer: p.Offset(at, p.written), Align: align}))
	// A gap keeps outputs from being merged, which would hide the store of each.
	p.written += p.Extent(v.Type) + When(!v.Type.IsVector(), 8)
}

// Opaque returns a value that equals x, which no compiler can know.
func (p *Program) Opaque(x *ir.Value) *ir.Value {
	if x.Op == ir.Param {
		x = p.Emit(ir.Freeze, x.Type, x) // or the place of an argument on the stack would become the variable
	}
	align := min(PowerOfTwo(p.Extent(x.Type)), 8)
	slot := p.Slot(x.Type, align)
	p.Store(x, slot, uint64(align)).WithFlags(ir.Volatile)
	return p.Load(x.Type, slot, uint64(align)).WithFlags(ir.Volatile)
}

// Fill sets some bytes with memset.
func (p *Program) Fill(to, value *ir.Value, bytes, align int) {
	p.Intrinsic("memset", []*ir.Type{to.Type, p.Word}, ir.Void, to, value, Const(p.Word, bytes), ir.Bool(false)).
		SetArgAttrs(0, ir.Attrs{Align(align)})
}

// Copy moves some bytes with the intrinsic of the name, memcpy or memmove.
func (p *Program) Copy(name string, to, from *ir.Value, bytes, align int) {
	overloads := []*ir.Type{to.Type, from.Type, p.Word}
	v := p.Intrinsic(name, overloads, ir.Void, to, from, Const(p.Word, bytes), ir.Bool(false))
	v.SetArgAttrs(0, ir.Attrs{Align(align)})
	v.SetArgAttrs(1, ir.Attrs{Align(align)})
}

// MoveBlock copies or fills a few bytes with an intrinsic, which a back end expands into wide accesses.
func (p *Program) MoveBlock() {
	align := 1 << p.Intn(4)
	size := Pick(p, align*p.Between(1, 6), p.Between(1, 24), 16, 32, 16+align, 48, 64, 128)
	to := p.Place(0, 2*size+MaxAlign, align)
	if p.Chance(40) {
		p.Fill(to, Pick(p, Const(ir.I8, 0), p.Constant(ir.I8), p.Argument(ir.I8)), size, align)
		return
	}
	name, distance := "memcpy", RoundUp(size, align)
	if p.Chance(45) {
		name, distance = "memmove", align*p.Between(1, 2)
	}
	if from := p.Offset(to, distance); p.Chance(50) {
		p.Copy(name, to, from, size, align)
	} else {
		p.Copy(name, from, to, size, align)
	}
}

// Frame passes a value through a stack variable that lies among others, at an offset that may not fit an instruction.
func (p *Program) Frame(v *ir.Value) {
	size := Pick(p, 8, 100, 256, 1024, 2040, 4096, p.Between(16, 70000)) &^ 3
	last := p.Offset(p.Slot(ir.ArrayType(size+Window, ir.I8), Pick(p, 4, 4, 8, 32, 64)), size+4*p.Between(-2, 4))
	slot, align := last, uint64(4)
	if v.Type.IsVector() {
		slot, align = p.Slot(v.Type, Pick(p, 8, 16, 16+When(!v.Type.Scalable, 16))), 8
		p.Store(p.Argument(ir.I8), last, 1).WithFlags(ir.Volatile)
	}
	p.Store(v, slot, align).WithFlags(ir.Volatile)
	if slot != last {
		p.Keep(p.Load(ir.I8, last, 1).WithFlags(ir.Volatile))
	}
	p.Keep(p.Load(v.Type, slot, align).WithFlags(ir.Volatile))
}

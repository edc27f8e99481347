package interp

import (
	"encoding/hex"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// ParseInput reads a witness for a function of the program: what Input.String printed, or the like by hand.
func (p *Program) ParseInput(f *ir.Func, text string) (*Input, error) {
	plan := newPlan(p.layout, f, &Options{})
	r := &reader{text: strings.TrimSpace(text), sizes: sizes{p.layout, p.scalesFor(f, &Options{})[0]}, module: p.module}
	r.rest, r.input = r.text, &Input{function: f, signature: f.ValueType, layout: p.layout, plan: plan,
		variables: plan.variables}
	if found := scaleSetting.FindStringSubmatch(text); found != nil {
		r.vscale, _ = strconv.Atoi(found[1])
		r.input.scaled = true
	}
	if r.input.VScale = r.vscale; r.accept(processWitness) && canStart(f) {
		r.input.processFuel = thoroughProcessFuel
		r.input.makeArguments(r.sizes)
	} else {
		r.arguments(f)
	}
	for r.accept(";") {
		r.section()
	}
	if r.err == nil && r.rest != "" {
		r.fail("; or the end")
	}
	if r.placeObjects(); r.err != nil {
		return nil, r.err
	}
	return r.input, nil
}

var (
	scaleSetting = regexp.MustCompile(`^[^;]*\bvscale=([1-9]\d{0,3})\b`)
	numberToken  = regexp.MustCompile(`^-?(0x[0-9a-fA-F]+|\d+)`)
	floatToken   = regexp.MustCompile(`^[-+]?([Ii]nf|NaN|nan|[\d.]+([eE][-+]?\d+)?)`)
	bytesToken   = regexp.MustCompile(`^[0-9a-fA-F]{2}( [0-9a-fA-F]{2})*\b`)
	nameToken    = regexp.MustCompile(`^("[^"]*"|[-\w.$]+)`)
	objectToken  = regexp.MustCompile(`^([av]\d+|[a-z])\b`)
	typeToken    = regexp.MustCompile(`^(ptr\d*|i\d+) `)
)

// reader stops at its first error: from then on it sees no text.
type reader struct {
	sizes
	text, rest string
	err        error
	module     *ir.Module
	input      *Input
	names      []string // of the input's objects
	order      []int    // the objects that have a section, in its order
	addresses  map[int]uint64
}

func (r *reader) fail(wanted string) { r.reject("expected " + wanted) }

func (r *reader) reject(cause string) {
	if r.err == nil {
		r.err = fmt.Errorf("the input, at character %d (%.24q): %s", len(r.text)-len(r.rest)+1, r.rest, cause)
	}
	r.rest = ""
}

func (r *reader) skip(n int) { r.rest = strings.TrimLeft(r.rest[n:], " \t\r\n") }

func (r *reader) accept(text string) bool {
	ok := strings.HasPrefix(r.rest, text)
	if ok {
		r.skip(len(text))
	}
	return ok
}

func (r *reader) expect(text string) {
	if !r.accept(text) {
		r.fail(text)
	}
}

func (r *reader) token(pattern *regexp.Regexp, wanted string) string {
	found := pattern.FindString(r.rest)
	if r.skip(len(found)); found == "" {
		r.fail(wanted)
	}
	return found
}

func (r *reader) integer(width int) ir.Int {
	digits := r.token(numberToken, "a number")
	base := 10 * int(boolBit(!strings.Contains(digits, "x")))
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		return ir.NewInt(width, 0)
	}
	if n.Sign() >= 0 && n.BitLen() > width || n.Sign() < 0 && new(big.Int).Not(n).BitLen() >= width {
		r.reject(fmt.Sprintf("%s does not fit in %d bits", digits, width))
	}
	return ir.BigInt(width, n)
}

func (r *reader) bounded(low, high int64) int64 {
	n := r.integer(64).Int64()
	if n < low || n > high {
		r.reject(fmt.Sprintf("%d is not between %d and %d", n, low, high))
		return low
	}
	return n
}

func (r *reader) bytes() []byte {
	data, _ := hex.DecodeString(strings.ReplaceAll(r.token(bytesToken, "bytes such as 0a ff"), " ", ""))
	return data
}

// symbol reads what follows an @.
func (r *reader) symbol() *ir.Global {
	name := r.token(nameToken, "a name")
	for g := range r.module.Symbols() {
		if g.Name == name || ir.QuoteName(g.Name) == name {
			return g
		}
	}
	r.reject("the module has no @" + name)
	return &ir.Global{ValueType: ir.I8}
}

func (r *reader) arguments(f *ir.Func) {
	if slices.ContainsFunc(f.Params, func(param *ir.Value) bool { return r.words(param.Type) > maxWords }) {
		r.reject("the arguments are too large")
		return
	}
	r.input.makeArguments(r.sizes)
	names := ir.NamesOf(f)
	r.accept("no arguments")
	for i, param := range f.Params {
		if i > 0 && !r.accept(",") {
			r.fail("a value for " + names.Value(param))
		}
		if r.accept("%") { // a name is only a comment: the other side's may differ
			r.token(nameToken, "a name")
			r.expect("=")
		}
		r.value(r.input.Args[i], param.Type)
	}
	if r.input.scaled {
		r.accept(",")
		r.expect("vscale=")
		r.integer(64)
	}
}

func (r *reader) value(dst Value, t *ir.Type) {
	members := func(open, end string, n int, member func(i int)) {
		r.expect(open)
		for i := 0; i < n && r.err == nil; i++ {
			if i > 0 {
				r.expect(",")
			}
			member(i)
		}
		r.expect(end)
	}
	switch {
	case r.accept("poison"):
		fill(dst[:r.words(t)], Lane{state: poison})
	case t.IsAggregate():
		members("{", "}", t.Members(), func(i int) { r.value(dst[r.member(t, i):], t.Member(i)) })
	case t.IsVector():
		s := r.shape(t)
		members("<", ">", s.lanes, func(i int) { r.value(dst[i*s.words:], t.Elem) })
	case r.words(t) == 0:
		r.expect(t.String())
	default:
		r.scalar(dst[:r.words(t)], t)
	}
}

func (r *reader) scalar(dst Value, t *ir.Type) {
	switch f := formats[t]; {
	case r.accept("null") || r.accept("false"):
	case r.accept("true"):
		dst[0].Bits = 1
	case r.accept("&"):
		at := r.object()
		dst[0] = Lane{Bits: uint64(r.offset()), object: firstObject + objectID(at)}
		r.input.Objects[at].exposed = r.input.Objects[at].exposed || !t.IsPointer()
	case t.IsFloat() && r.accept("bits"), !t.IsFloat():
		if scatterInt(dst, r.integer(r.shape(t).bits)); t.IsPointer() && dst[0].Bits != 0 {
			dst[0].object = anyObject
		}
	case f == nil:
		r.fail("bits 0x...")
	default:
		x, err := strconv.ParseFloat(r.token(floatToken, "a floating-point number"), max(t.Bits, 32))
		if dst[0].Bits = f.encode(x); err != nil {
			r.fail("a number in the range of " + t.String())
		}
	}
}

func (r *reader) offset() int64 {
	r.expect("[")
	n := r.integer(64).Int64()
	r.accept("..")
	r.expect("]")
	return n
}

// object reads the name of an object, and adds it to the input at its first mention.
func (r *reader) object() int {
	const usualSize = 256
	o, name := Object{kind: buffer, pattern: zeros, Size: usualSize}, ""
	if r.accept("@") {
		g := r.symbol()
		if name = "@" + g.Name; g.Func != nil || g.Kind != ir.Variable {
			r.reject(name + " is no variable")
		} else if o = (Object{Name: g.Name, Size: r.variableSize(g), Constant: g.Constant, kind: variable}); g.Init == nil {
			o.pattern = zeros
		} else {
			o.pattern = initializer
		}
	} else if name = r.token(objectToken, "the name of a buffer, such as a"); len(name) == 1 {
		o.slot = int(name[0] - 'a')
	} else if name != "" && name[0] == 'v' {
		o.kind = variable
	} else if o.slot, _ = strconv.Atoi(strings.TrimPrefix(name, "a")); o.slot >= r.input.plan.buffers {
		r.reject("there is no room for a buffer " + name)
	}
	if !slices.Contains(r.names, name) {
		r.names, r.input.Objects = append(r.names, name), append(r.input.Objects, o)
	}
	return slices.Index(r.names, name)
}

func (r *reader) section() {
	switch in, start := r.input, r.rest; {
	case r.accept("volatile loads give"):
		for in.varies = true; numberToken.MatchString(r.rest); {
			in.volatile = append(in.volatile, r.integer(64).Uint64())
		}
	case r.accept("after the constructors"):
		in.constructed = true
	case r.accept(indirectCallee):
		r.call(nil)
	case r.accept("@"):
		if f := r.symbol().Func; f != nil {
			r.call(f)
			return
		} else if r.err != nil {
			return
		}
		r.rest = start
		fallthrough
	default:
		r.describe(r.object())
	}
}

func (r *reader) describe(at int) {
	r.expect(":")
	r.order = append(r.order, at)
	for more := true; more; more = r.accept(",") {
		o := &r.input.Objects[at]
		switch {
		case r.accept("as defined"):
		case r.accept("exposed"):
			o.exposed = true
		case r.accept("endless before"):
			o.vastBefore = true
		case r.accept("endless after"):
			o.vastAfter = true
		case r.accept("at "):
			if r.addresses == nil {
				r.addresses = map[int]uint64{}
			}
			r.addresses[at] = r.integer(64).Uint64()
		case numberToken.MatchString(r.rest) && o.Name == "":
			o.Size = uint64(r.bounded(0, r.input.plan.largest))
			if r.expect("bytes"); r.accept("of") && !r.pattern(o) {
				r.fail("zeros, count N, noise N or faint N")
			}
		case !r.pattern(o):
			r.patch(at)
		}
	}
}

func (r *reader) pattern(o *Object) bool {
	at := slices.IndexFunc(patternNames[:], r.accept)
	if at >= 0 {
		if o.pattern = pattern(at); o.pattern != zeros {
			o.phase = r.bounded(-maxBuffer, maxPhase)
		}
	}
	return at >= 0
}

func (r *reader) patch(at int) {
	t := strings.TrimSpace(typeToken.FindString(r.rest))
	r.skip(len(t))
	if r.object() != at {
		r.fail("a place in " + r.names[at])
	}
	p := patch{at: r.offset(), target: -1}
	r.expect("=")
	width, _ := strconv.Atoi(strings.TrimLeft(t, "ptri"))
	if t == "ptr" {
		width = r.layout.PointerBits(0)
	}
	var data []byte
	var word [1]Lane
	switch p.size = (width + 7) / 8; {
	case t == "":
		data = r.bytes()
		p.size = len(data)
	case width < 1 || width > 64:
		r.reject("memory takes integers of up to 64 bits, or bytes")
	default:
		r.scalar(word[:], ir.IntType(width))
		if p.bits, p.width = word[0].Bits, width*int(boolBit(t[0] == 'i')); word[0].object >= firstObject {
			p.target, p.width = int(word[0].object-firstObject), 0
		}
	}
	o := &r.input.Objects[at]
	if _, inside := o.place(p); !inside || o.pattern == initializer {
		r.reject("that is outside " + r.names[at] + ", or a variable that has no pattern such as zeros")
		return
	}
	if o.read.cover(p.at, p.at+int64(p.size)); t != "" {
		o.patches = append(o.patches, p)
	}
	for i, now := 0, r.input.content(at); i < len(data); i++ {
		if data[i] != now[p.at+int64(i)] {
			o.patches = append(o.patches, patch{at: p.at + int64(i), size: 1, bits: uint64(data[i]), target: -1, width: 8})
		}
	}
}

// call reads what an unknown function does; f is nil for one that is called through a pointer.
func (r *reader) call(f *ir.Func) {
	in, a := r.input, answer{resultType: ir.Void, pointer: place{kind: unsaid}}
	if f != nil {
		a.callee, a.resultType = f.Name, f.Result()
	}
	switch {
	case r.accept("returns anything"):
		in.vague = append(in.vague, a.callee)
		return
	case r.accept("#"):
		a.nth = int(r.bounded(1, 1<<30))
	case r.accept("("):
		for a.key = []place{}; r.err == nil && !r.accept(")"); r.accept(",") {
			if r.accept("*") {
				a.key = append(a.key, place{kind: pointee, offset: r.bounded(0, 255)})
			} else {
				a.key = append(a.key, r.address())
			}
		}
	default:
		r.fail("#N or the arguments of a call")
	}
	if r.accept("does not return") {
		in.exit = a.callID
		return
	}
	for r.accept("sets") {
		w := write{place: r.place()}
		r.expect("=")
		w.data = r.bytes()
		a.writes = append(a.writes, w)
		r.expect(",")
	}
	if r.expect("returns"); f == nil {
		a.resultType = r.indirectResult()
	}
	switch t := a.resultType; {
	case r.accept("?") || r.words(t) == 0 || r.words(t) > maxWords:
	case t.IsPointer() && r.accept("a new block of"):
		a.pointer = place{kind: newBlock, offset: r.bounded(0, 1<<40)}
		r.expect("bytes")
	case t.IsPointer():
		a.pointer = r.address()
	default:
		a.result = make(Value, r.words(t))
		if r.value(a.result, t); slices.ContainsFunc(a.result, func(l Lane) bool { return l.object != noObject }) {
			r.reject("an unknown function gives an address only as a pointer")
		}
	}
	in.answers = append(in.answers, a)
}

// indirectResult reads the result type of some call in the module.
func (r *reader) indirectResult() *ir.Type {
	for _, f := range r.module.Funcs {
		for v := range f.Instrs() {
			if v.Op.IsCall() && r.accept(v.Type.String()+" ") {
				return v.Type
			}
		}
	}
	return ir.Void
}

func (r *reader) address() place {
	switch {
	case r.accept("null"):
		return place{}
	case r.accept("&"):
		return r.place()
	}
	return place{offset: r.integer(64).Int64()}
}

func (r *reader) place() place {
	if !r.accept("arg") {
		return place{kind: inObject, index: r.object(), offset: r.offset()}
	}
	at := place{kind: atArgument, index: int(r.bounded(1, 1<<16)) - 1}
	if r.accept("of") {
		if !r.accept(indirectCallee) {
			r.expect("@")
			at.callee = r.symbol().Name
		}
		r.expect("#")
		at.nth = int(r.bounded(1, 1<<30))
	}
	at.offset = r.offset()
	return at
}

// placeObjects gives the objects their addresses. Until then a pointer is an offset.
func (r *reader) placeObjects() {
	in := r.input
	for i := range in.Objects {
		if !slices.Contains(r.order, i) {
			r.order = append(r.order, i)
		}
	}
	for n, i := range r.order {
		o := &in.Objects[i]
		if slices.Contains(r.order[:n], i) {
			r.reject(r.names[i] + " is described twice")
		}
		addr, ok := in.usualAddress(o, &in.variables)
		if given, said := r.addresses[i]; said {
			addr = given
		} else if !ok {
			r.reject("there is no room for " + r.names[i])
		}
		in.move(i, addr)
	}
}

// Package profile is the table of targets: their triples, layouts, CPUs and feature sets, and the constructs that
// each can compile. Whatever makes programs asks it first, since a crash on IR that is not meant for a target is
// nobody's bug.
package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Constructs is a set of the kinds of IR that not every target takes. All take integers, memory and branches.
type Constructs uint32

// The constructs.
const (
	Calls          Constructs = 1 << iota // with arguments on the stack, byval and sret
	MustTail                              // musttail with a few arguments in registers
	MustTailStack                         // musttail with arguments on the stack
	MustTailBlocks                        // musttail with byval or sret
	Atomics
	Systems      // thread-local variables, invoke, indirectbr, a memory operand of assembly, address spaces
	Hardening    // stack probes and protectors, and the clearing of registers on return
	WideIntegers // division and checked multiplication of i128
	Floats       // in hardware
	Halves       // arithmetic on half
	Rounding     // instructions for fma, floor and their kin
	X87          // x86_fp80
	AllFloats    // every operation on half, bfloat and fp128, if need be by a routine
	Vectors      // in registers, of fixed length; also the masked accesses, which LLVM can take apart
	FloatVectors
	PartialSums // llvm.vector.partial.reduce.add
	Searches    // the first or last active lane, llvm.experimental.vector.match, interleaving by intrinsics
	Scalable
	VectorLengths // llvm.vp.*, and scalable vectors of any number of lanes
	MVE           // llvm.arm.mve.*
)

// Has reports whether all of the constructs are in the set.
func (c Constructs) Has(all Constructs) bool { return c&all == all }

// Target is what one function is compiled for.
type Target struct {
	*Row
	Variant
	Constructs
	// Attrs are the function attributes that select it. They are shared: add to them with [ir.Attrs.With].
	Attrs ir.Attrs
	// VectorBits is the least length of a vector register, and LaneBits the width of its widest lane.
	VectorBits, LaneBits int

	machine *target.Target // nil in the last row
}

// HasFeature reports whether a feature, named as in -mattr but without its sign, is on.
func (t *Target) HasFeature(name string) bool { return t.machine != nil && t.machine.Has(name) }

// Profile is a row as one configuration sees it. It is immutable.
type Profile struct {
	*Row
	// Layout is the configuration's own, or else the triple's. It is empty if only LLVM knows it.
	Layout string

	base       *target.Target
	globalISel bool
	targets    []*Target
	// extended holds the row's feature sets on top of a pinned CPU or features.
	extended []*Target
}

type key struct {
	triple, cpu, attrs, layout string
	globalISel                 bool
}

var profiles sync.Map // by key

// Of returns the profile of a configuration. If that pins a CPU or features, they are its only target.
func Of(cfg llvm.Config) *Profile {
	k := key{cfg.Triple, cfg.CPU, cfg.Attrs, cfg.Layout, slices.ContainsFunc(cfg.Flags, turnsOnGlobalISel)}
	known, ok := profiles.Load(k)
	if !ok {
		known, _ = profiles.LoadOrStore(k, newProfile(k))
	}
	p, _ := known.(*Profile)
	return p
}

func turnsOnGlobalISel(flag string) bool {
	return slices.Contains([]string{"global-isel", "global-isel=1", "global-isel=true"}, strings.TrimLeft(flag, "-"))
}

func newProfile(k key) *Profile {
	base, _ := target.New(k.triple, k.cpu, k.attrs) // nil for what impl/target lacks, which is the last row
	p := &Profile{Row: RowOf(base), Layout: k.layout, base: base, globalISel: k.globalISel}
	if base != nil {
		p.Layout = cmp.Or(k.layout, base.DataLayout())
	}
	if k.cpu == "" && k.attrs == "" {
		for _, v := range p.Variants {
			p.targets = append(p.targets, p.resolve(v))
		}
		return p
	}
	p.targets = []*Target{p.resolve(plain[0])}
	for _, v := range p.Variants {
		p.extended = append(p.extended, p.resolve(Variant{Weight: v.Weight, Features: v.Features}))
	}
	return p
}

// RowOf returns the row of a target, which may be nil for one that impl/target does not know.
func RowOf(t *target.Target) *Row {
	for _, row := range rows {
		if t != nil && row.Arch == t.Arch() && row.bigEndian == t.BigEndian() &&
			!slices.ContainsFunc(strings.Fields(row.implied), func(name string) bool { return !t.Has(name) }) {
			return row
		}
	}
	return rows[len(rows)-1]
}

// Supports reports whether some target of the profile has all of the constructs.
func (p *Profile) Supports(needs Constructs) bool { return len(having(p.targets, needs)) > 0 }

// Targets returns those that have all of the constructs. If what the user pinned lacks them without forbidding them,
// it returns that with the row's features added: whoever asks for vector programs by name wants vectors.
func (p *Profile) Targets(needs Constructs) []*Target {
	if found := having(p.targets, needs); len(found) > 0 {
		return found
	}
	return having(p.extended, needs)
}

func having(targets []*Target, needs Constructs) []*Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t *Target) bool { return !t.Has(needs) })
}

// OfFunc returns the target that an existing function's attributes select.
func (p *Profile) OfFunc(f *ir.Func) *Target {
	return p.resolve(Variant{CPU: f.Attrs.Value("target-cpu"), Features: f.Attrs.Value("target-features")})
}

func (p *Profile) resolve(v Variant) *Target {
	t := &Target{Row: p.Row, Variant: v}
	if p.base == nil {
		return t
	}
	t.machine, t.Constructs = p.base.ForFunction(v.CPU, v.Features), p.always
	for name, constructs := range p.features {
		if t.machine.Has(name) {
			t.Constructs |= constructs
		}
	}
	if t.machine.IsThumb() && !t.machine.IsThumb2() || t.HasFeature("soft-float") {
		t.Constructs &^= MustTail | Floats | Halves | Rounding | X87 | AllFloats | Vectors | FloatVectors
	}
	if p.globalISel || p.bigEndian || !t.Has(Vectors) {
		t.Constructs &^= Scalable | VectorLengths
	}
	t.measureVectors(p.base.CPU() != "")
	for _, attr := range [][2]string{{"target-cpu", v.CPU}, {"tune-cpu", v.Tune}, {"target-features", v.Features}} {
		if attr[1] != "" {
			t.Attrs = append(t.Attrs, ir.Attr{Name: attr[0], Value: attr[1], Quoted: true})
		}
	}
	t.Attrs = slices.Clip(t.Attrs)
	return t
}

func (t *Target) measureVectors(pinnedCPU bool) {
	if !t.Has(Vectors) {
		return
	}
	if t.VectorBits, t.LaneBits = 128, 64; t.HasFeature("avx") {
		t.VectorBits = 256
	}
	if t.HasFeature("avx512f") {
		t.VectorBits = 512
	}
	if t.VScale != 0 && t.Has(Scalable) {
		t.VectorBits *= t.VScale
		t.Attrs = append(t.Attrs, ir.Attr{Name: "vscale_range", Value: fmt.Sprintf("%d,%[1]d", t.VScale)})
	}
	if !t.Arch.IsRISCV() {
		return
	}
	if t.VectorBits = t.machine.MinVLen(); !t.HasFeature("zve64x") {
		t.LaneBits = 32
	}
	if pinnedCPU {
		return // it may have longer vectors than the table knows, and llc refuses a range that starts below them
	}
	const bitsPerVScale = 64
	least, most := t.VectorBits/bitsPerVScale, 65536/bitsPerVScale
	if t.ExactLength {
		most = least
	}
	t.Attrs = append(t.Attrs, ir.Attr{Name: "vscale_range", Value: fmt.Sprintf("%d,%d", least, most)})
}

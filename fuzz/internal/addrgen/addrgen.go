// Package addrgen generates functions whose addresses are computed away from the accesses that use them.
//
// Every object has the same size, and every integer and pointer carries the interval in which it lies. So the
// generator knows which flags hold and which accesses are in bounds, and nearly every run is free of undefined
// behaviour, whatever the arguments.
package addrgen

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Generator implements gen.Generator.
type Generator struct{}

// Triples returns the six targets of a campaign.
func Triples() []string {
	return []string{
		"x86_64-linux-gnu", "aarch64-linux-gnu", "armv7a-linux-gnueabihf", "thumbv7a-linux-gnueabihf",
		"riscv32-linux-gnu", "riscv64-linux-gnu",
	}
}

// switches lists the pass's own flags, with the percentage of blocks that draw each.
var switches = []struct {
	flag    string
	percent int
}{
	{"-addr-sink-new-phis", 25}, {"-addr-sink-using-gep=0", 10}, {"-addr-sink-new-select=0", 4},
	{"-disable-complex-addr-modes", 2}, {"-addr-sink-combine-base-reg=0", 3}, {"-addr-sink-combine-scaled-reg=0", 3},
	{"-addr-sink-combine-base-gv=0", 3}, {"-addr-sink-combine-base-offs=0", 3},
	{"-cgp-max-address-users-to-scan=3", 4}, {"-cgp-split-large-offset-gep=0", 4}, {"-cgpp-huge-func=0", 12},
	{"-disable-cgp-branch-opts", 4}, {"-disable-cgp-select2branch", 4}, {"-disable-cgp-delete-phis", 4},
	{"-disable-preheader-prot", 4}, {"-disable-cgp-ext-ld-promotion", 4}, {"-cgp-type-promotion-merge=0", 4},
	{"-enable-andcmp-sinking=0", 4}, {"-relocation-model=pic", 8}, {"-stress-cgp-ext-ld-promotion", 3},
	{"-cgp-icmp-eq2icmp-st", 4}, {"-force-split-store", 3}, {"-stress-cgp-store-extract", 3},
}

// Draw picks a target, and now and then an unusual data layout and some switches.
func (Generator) Draw(r *gen.Rand, pinned llvm.Config) llvm.Config {
	cfg := pinned
	triples := Triples()
	cfg.Triple = triples[r.Weighted(30, 22, 14, 12, 10, 12)] // x86-64 has the richest modes
	if t, err := target.New(cfg.Triple, "", ""); err == nil && r.Chance(20) {
		cfg.Layout = cmp.Or(cfg.Layout, unusualLayout(r, t))
	}
	cfg.Flags = slices.Clone(cfg.Flags)
	for _, s := range switches {
		name, _, _ := strings.Cut(s.flag, "=")
		isPinned := slices.ContainsFunc(pinned.Flags, func(flag string) bool { return strings.Contains(flag, name) })
		if r.Chance(s.percent) && !isPinned {
			cfg.Flags = append(cfg.Flags, s.flag)
		}
	}
	return cfg
}

// unusualLayout changes one thing in the target's layout; a later entry overrides an earlier one.
func unusualLayout(r *gen.Rand, t *target.Target) string {
	layout := t.DataLayout()
	switch r.Weighted(20, 35, 15, 15, 15) {
	case 0:
		return "E" + layout[1:]
	case 1:
		return layout + gen.Pick(r, "-i64:32-f64:32", "-i32:16-i64:16", "-i16:32-i32:64", "-a:64:64", "-i64:128-v128:32")
	case 2:
		return layout + "-ni:1"
	case 3:
		if t.PointerBits() == 64 {
			return layout + "-p:64:64:64:32"
		}
	}
	if t.PointerBits() == 64 {
		return layout + "-p:32:32"
	}
	return layout + "-p:64:64"
}

// objectSize is the size in bytes of every buffer, global and stack slot.
const objectSize = 512

// builder is the state of one function.
type builder struct {
	*ir.Builder
	r      *gen.Rand
	f      *ir.Func
	layout *ir.Layout
	arch   target.Arch
	word   *ir.Type // the integer as wide as a pointer
	ptr    *ir.Type
	out    *ir.Value // where results are stored, volatile
	names  int
	fuel   int // statements left
	depth  int // of nested regions

	scalable bool // the target has scalable vectors

	scope
	globals   []pointer
	lastIndex integer
}

// scope holds the values that dominate the place being generated. Leaving a region truncates each list.
type scope struct {
	raw        []*ir.Value // integers that may be anything
	ints       []integer   // small ones
	objects    []pointer   // in bounds, and opaque to the matcher
	pointers   []pointer   // derived ones
	conditions []*ir.Value
}

// Generate adds one function.
func (Generator) Generate(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func {
	f := m.NewFunc(name, ir.FuncType(ir.Void, false))
	b := &builder{r: r, f: f, layout: m.Layout, ptr: ir.Ptr, arch: target.X86_64, fuel: r.Between(1, 4)}
	if r.Chance(12) {
		b.fuel = r.Between(5, 16)
	}
	if t, err := target.New(cmp.Or(cfg.Triple, m.Triple), "", ""); err == nil {
		b.arch = t.Arch()
	}
	if m.Layout.IsNonIntegral(1) && r.Chance(50) {
		b.ptr = ir.PointerType(1)
	}
	b.word = ir.IntType(m.Layout.PointerBits(b.ptr.Space))
	b.Builder = ir.At(f.NewBlock("entry"))
	b.attributes(cfg)
	b.parameters()
	switch r.Weighted(76, 13, 11) {
	case 0:
		for range r.Between(1, 2) {
			b.definition()
		}
		for b.region(); b.fuel > 0; {
			b.statement()
		}
	case 1:
		b.tangledAddresses()
	default:
		b.neighbour()
	}
	if r.Chance(b.often("dead code", 1)) {
		b.deadCode()
	}
	b.finish()
	return f
}

var features = map[target.Arch][]string{
	target.X86_64:  {"+avx2", "+bmi,+lzcnt"},
	target.AArch64: {"+sve"},
	target.ARM:     {"-neon", "-fpregs", "+fullfp16"},
	target.RISCV32: {"+m", "+m,+d", "+m,+v", "+m,+zba,+zbb,+zbs"},
	target.RISCV64: {"+m", "+m,+d", "+m,+v", "+m,+zba,+zbb,+zbs"},
}

func (b *builder) attributes(cfg llvm.Config) {
	if cfg.CPU == "" && b.r.Chance(35) {
		drawn := gen.Pick(b.r, features[b.arch]...)
		b.f.Attrs = b.f.Attrs.With(ir.Attr{Name: "target-features", Value: drawn, Quoted: true})
		b.scalable = drawn == "+sve" || drawn == "+m,+v"
	}
	if b.r.Chance(4) {
		b.f.Attrs = b.f.Attrs.With(ir.Attr{Name: "optsize"})
	}
}

func (b *builder) parameters() {
	buffer := func(name string, t *ir.Type) *ir.Value {
		param := b.f.AddParam(name, t)
		b.f.ParamAttrs[param.Index] = ir.Attrs{{Name: "dereferenceable", Value: strconv.Itoa(objectSize)}}
		return param
	}
	for _, name := range []string{"p", "q"} {
		b.objects = append(b.objects, pointer{Value: buffer(name, b.ptr)})
	}
	b.out = buffer("out", ir.Ptr)
	other := gen.Pick(b.r, ir.I32, ir.I32, ir.I64, ir.I16, ir.I8)
	b.raw = append(b.raw, b.f.AddParam("x", b.word), b.f.AddParam("y", other))
	if other.Bits < 64 && b.r.Chance(20) {
		b.f.ParamAttrs[b.raw[1].Index] = ir.Attrs{{Name: gen.Pick(b.r, "signext", "zeroext")}}
	}
	b.conditions = append(b.conditions, b.f.AddParam("c", ir.I1), b.f.AddParam("d", ir.I1))
}

func (b *builder) fresh(prefix string) string {
	b.names++
	return prefix + strconv.Itoa(b.names)
}

func (b *builder) block(prefix string) *ir.Block { return b.f.NewBlock(b.fresh(prefix)) }

// enter continues in a block, which moves to the end of the layout so that the text reads from top to bottom.
func (b *builder) enter(block *ir.Block) {
	at := slices.Index(b.f.Blocks, block)
	b.f.Blocks = append(slices.Delete(b.f.Blocks, at, at+1), block)
	b.Builder = ir.At(block)
}

// often returns weight if the feature is on in this case, else 0.
func (b *builder) often(feature string, weight int) int {
	if b.r.Feature(feature) {
		return weight
	}
	return 0
}

// recent picks an index below n, favouring the last ones.
func (b *builder) recent(n int) int { return max(b.r.Intn(n), b.r.Intn(n)) }

func (b *builder) statement() {
	b.fuel--
	nested := 0
	if b.depth < 3 {
		nested = 1
	}
	switch b.r.Weighted(30, 22, nested*16, b.often("webs", nested*12), b.often("escapes", 5),
		b.often("bursts", 6), b.often("neighbours", 12)) {
	case 0:
		b.access(b.pickPointer())
	case 1:
		b.definition()
	case 2:
		b.region()
	case 3:
		b.access(b.web())
	case 4:
		b.escape()
	case 5:
		b.burst()
	default:
		b.neighbour()
	}
}

// definition makes addresses for later statements to use.
func (b *builder) definition() {
	if b.r.Chance(b.often("far", 22)) {
		b.farFamily()
		return
	}
	b.pointers = append(b.pointers, b.chain())
}

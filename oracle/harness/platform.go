package harness

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
	"github.com/lockstep-fuzz/lockstep/oracle/profile"
)

// Venue is what functions must share to be compiled and linked together.
type Venue struct {
	Machine *machine.Machine
	ABI     string
}

// platform is where and how the code of one function can run.
type platform struct {
	Venue
	target   *target.Target
	obstacle string // why it cannot run at all, or ""
	// vlens are the vector lengths to run at. Code that cannot tell has just one.
	vlens []int
	// familiar is set if the machine knows every instruction that llc may choose.
	familiar bool
	// doubted are the run-time routines that its code may call by another convention than they have.
	doubted []machine.Group
	// inexact says why its arithmetic on floats gives up IEEE results on purpose, or is "".
	inexact string
}

// Target returns the target of a function, or nil if lockstep has no table for it.
func (h *Harness) Target(f *ir.Func) *target.Target { return h.platformOf(f).target }

func (h *Harness) platformOf(f *ir.Func) *platform {
	key := [3]string{f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features"), f.Attrs.Value("vscale_range")}
	if f.Attrs.Value("use-soft-float") == "true" {
		key[1] = strings.TrimPrefix(key[1]+",+soft-float", ",")
	}
	if h.platforms[key] == nil {
		h.platforms[key] = h.newPlatform(key[0], key[1], key[2])
	}
	return h.platforms[key]
}

func (h *Harness) newPlatform(cpu, features, vscaleRange string) *platform {
	p := new(platform)
	if h.base != nil {
		p.target = h.base.ForFunction(cpu, features)
		p.Machine = profile.RowOf(p.target).Machine
	}
	if p.Machine == nil {
		p.obstacle = "lockstep cannot run this target"
		return p
	}
	t := p.target
	p.vlens = []int{p.Machine.MinVLen}
	switch t.Arch() {
	case target.X86_64:
		h.describeX86(p)
	case target.AArch64:
		h.describeAArch64(p, vscaleRange)
	case target.ARM:
		h.describeARM(p)
	case target.RISCV32, target.RISCV64:
		h.describeRISCV(p, vscaleRange)
	}
	if !strings.Contains(t.DataLayout(), "m:e") { // the mangling tells the object format
		p.obstacle = "its objects are not ELF; an ELF triple in -mtriple would run"
	}
	return p
}

// usesOnly reports whether a target has a generic CPU or a listed one, and only listed features.
func usesOnly(t *target.Target, known string) bool {
	names := strings.Fields(known)
	for feature := range strings.SplitSeq(t.Attrs(), ",") {
		name, off := strings.CutPrefix(strings.TrimPrefix(feature, "+"), "-")
		if name != "" && !off && !strings.HasPrefix(name, "zvl") && !slices.Contains(names, name) {
			return false
		}
	}
	return t.CPU() == "" || strings.HasPrefix(t.CPU(), "generic") || slices.Contains(names, t.CPU())
}

func (h *Harness) describeX86(p *platform) {
	t := p.target
	p.familiar = usesOnly(t, `x86-64 x86-64-v2 x86-64-v3 64bit cmov cx8 cx16 fxsr mmx x87 sahf xsave crc32 popcnt sse sse2
		sse3 ssse3 sse4.1 sse4.2 avx avx2 fma f16c bmi bmi2 lzcnt movbe`)
	if !t.Has("sse2") && !t.Has("soft-float") {
		p.inexact = "llc computes its floats with the precision of the x87"
	}
	const halvesInRegisters = 15
	if h.release.Major < halvesInRegisters {
		p.doubted = []machine.Group{machine.HalfRoutines}
	}
	if !t.Has("sse2") || t.Has("soft-float") || strings.Contains(h.Triple, "android") { // whose long double is fp128
		p.doubted = allFloatRoutines
	}
}

var allFloatRoutines = []machine.Group{machine.FloatRoutines, machine.HalfRoutines}

func (h *Harness) describeAArch64(p *platform, vscaleRange string) {
	t := p.target
	p.familiar = usesOnly(t, `v8a v8.1a v8.2a v8.3a v8.4a v8.5a neon fp-armv8 fullfp16 fp16fml bf16 crc crypto aes
		sha2 sha3 lse rdm rcpc dotprod i8mm sve sve2 sve2-bitperm outline-atomics fmv strict-align`)
	if !t.Has("fp-armv8") {
		p.doubted = allFloatRoutines
	}
	if t.Has("tagged-globals") || strings.Contains(h.Triple, "pauthtest") {
		p.obstacle = "its pointers carry tags or signatures"
	}
	if h.chooseLengths(p, vscaleRange, "aarch64-sve-vector-bits", 0); !MayHaveSVE(t) && p.vlens != nil {
		p.vlens = p.vlens[:1]
	}
}

// MayHaveSVE reports whether an AArch64 target has SVE, or has a name for it that lockstep's tables lack.
func MayHaveSVE(t *target.Target) bool {
	return t.Has("sve") || strings.Contains(t.Attrs(), "+sve") || strings.Contains(t.Attrs(), "+v9") ||
		sveCPU.MatchString(t.CPU())
}

var sveCPU = regexp.MustCompile(`^(neoverse-(v|n[2-9])|cortex-(x[2-9]|a[357]\d\d)|grace|olympus|fujitsu)`)

func (h *Harness) describeARM(p *platform) {
	t := p.target
	p.ABI, p.familiar = "soft", t.Has("v6t2")
	if option := h.command.Value("float-abi"); option == "hard" || option != "soft" && strings.HasSuffix(h.Triple, "hf") {
		p.ABI = "hard"
	}
	if p.ABI == "hard" && (!t.Has("fpregs") || t.Has("soft-float") || t.IsThumb() && !t.IsThumb2()) {
		p.doubted = allFloatRoutines
	}
	if t.Has("swift") || t.Has("neonfp") {
		p.inexact = flushesFloats
	}
	if t.Has("v8.1m.main") && p.Machine != machine.CortexM55 {
		p.obstacle = "QEMU has no big-endian Armv8.1-M"
	}
}

const flushesFloats = "llc computes its floats with NEON, which flushes subnormal numbers"

// misreadFeatures reuse encodings or registers, so QEMU would run their code as something else without a trap.
var misreadFeatures = strings.Fields(`e zfinx zdinx zhinx zhinxmin zce zcmp zcmt zclsd xqccmp xtheadvector xwchc`)

func (h *Harness) describeRISCV(p *platform, vscaleRange string) {
	t, soft := p.target, "ilp32"
	if t.Arch() == target.RISCV64 {
		soft = "lp64"
	}
	if p.ABI = soft; t.Has("d") {
		p.ABI += "d"
	}
	p.ABI = cmp.Or(h.command.Value("target-abi"), h.moduleFlag("target-abi"), p.ABI)
	if float := strings.TrimPrefix(p.ABI, soft); float != "" && (float != "f" && float != "d" || !t.Has(float)) {
		p.obstacle = "the ABI " + p.ABI + " is not supported with these features"
	}
	if at := slices.IndexFunc(misreadFeatures, t.Has); at >= 0 {
		p.obstacle = "QEMU lacks " + misreadFeatures[at]
	}
	p.familiar = usesOnly(t, `i m a f d c v b 32bit 64bit relax experimental-v zmmul zaamo zalrsc zca zcd zcf zicsr
		zifencei zba zbb zbc zbs zbkb zbkc zbkx zfh zfhmin zve32x zve32f zve64x zve64f zve64d unaligned-scalar-mem
		unaligned-vector-mem fast-unaligned-access optimized-zero-stride-load`)
	const halvesInRegisters = 17
	if h.release.Major < halvesInRegisters {
		p.doubted = []machine.Group{machine.HalfRoutines}
	}
	if t.MinVLen() != 0 || t.Has("experimental-v") {
		h.chooseLengths(p, vscaleRange, "riscv-v-vector-bits", t.MinVLen())
	}
}

// chooseLengths keeps the machine's vector lengths that the features, vscale_range and the options allow.
func (h *Harness) chooseLengths(p *platform, vscaleRange, option string, featured int) {
	number := func(text string) int {
		n, _ := strconv.Atoi(strings.TrimSpace(text))
		return max(n, 0)
	}
	least, most, two := strings.Cut(vscaleRange, ",")
	if !two {
		most = least
	}
	m := p.Machine
	low := max(featured, m.VScaleBits*number(least), number(h.command.Value(option+"-min")))
	high := min(m.MaxVLen, cmp.Or(m.VScaleBits*number(most), m.MaxVLen),
		cmp.Or(number(h.command.Value(option+"-max")), m.MaxVLen))
	p.vlens = nil
	for vlen := m.MinVLen; vlen <= high; vlen *= 2 {
		if vlen >= low {
			p.vlens = append(p.vlens, vlen)
		}
	}
	if p.vlens == nil {
		p.obstacle = "QEMU lacks its vector length"
	}
}

// VenueOf returns where a function without attributes runs on a target. It reports false if it cannot.
func VenueOf(cfg llvm.Config) (Venue, bool) {
	h := New(&llvm.Release{Major: llvm.Modelled}, cfg.Command("llc"), ir.NewModule())
	p := h.newPlatform("", "", "")
	return p.Venue, cmp.Or(h.obstacle, p.obstacle) == ""
}

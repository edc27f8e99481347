package execute

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/qemu"
)

// venue is what functions must share to be compiled and linked together.
type venue struct {
	machine qemu.Machine
	abi     string // RISC-V's
}

// platform is where and how one function can run.
type platform struct {
	venue
	target *target.Target
	// vlens are the RISC-V vector lengths to run at. Code without vectors has the single length 0.
	vlens []int
	// trustsTraps is set if QEMU knows every instruction that llc may choose, so that a trap is llc's fault.
	trustsTraps bool
	obstacle    string // why it cannot run at all, or ""
}

// platforms works out each distinct platform of a batch once.
type platforms struct {
	config llvm.Command
	base   *target.Target
	abi    string // that the module or the command line demands, or ""
	known  map[[3]string]*platform
}

func newPlatforms(m *ir.Module, config llvm.Command) (*platforms, error) {
	triple := cmp.Or(config.Value("mtriple"), m.Triple)
	if config.Value("march") != "" {
		triple = ""
	}
	base, err := target.New(triple, config.Value("mcpu"), strings.Join(config.Values("mattr"), ","))
	if err != nil {
		return nil, err
	}
	abi := cmp.Or(config.Value("target-abi"), moduleABI(m))
	return &platforms{config, base, abi, map[[3]string]*platform{}}, nil
}

func moduleABI(m *ir.Module) string {
	for _, named := range m.Named {
		for _, flag := range named.Nodes {
			if named.Name == "llvm.module.flags" && len(flag.Fields) == 3 && flag.Fields[1].Text == `!"target-abi"` {
				return strings.Trim(flag.Fields[2].Text, `!"`)
			}
		}
	}
	return ""
}

func (all *platforms) of(f *ir.Func) *platform {
	key := [3]string{f.Attrs.Value("target-cpu"), f.Attrs.Value("target-features"), f.Attrs.Value("vscale_range")}
	if p := all.known[key]; p != nil {
		return p
	}
	t := all.base.ForFunction(key[0], key[1])
	p := &platform{target: t, vlens: []int{0}}
	all.known[key] = p
	switch t.Arch() {
	case target.ARM:
		if p.machine, p.trustsTraps = qemu.ARM, t.Has("v6t2"); t.Has("v8.1m.main") {
			p.machine = qemu.CortexM55
		}
	case target.RISCV32, target.RISCV64:
		all.describeRISCV(p, key[2])
	default:
		p.obstacle = "no emulator for the target"
	}
	// The mangling in the default layout tells the object format.
	if t.BigEndian() || !strings.Contains(t.DataLayout(), "m:e") {
		p.obstacle = "the target is not little-endian ELF"
	}
	if model := all.config.Value("relocation-model"); strings.Contains(model, "rwpi") {
		p.obstacle = "the code needs a static base register"
	}
	return p
}

// emulatedFeatures are the RISC-V features whose instructions QEMU 7.2 has, or that bring none.
var emulatedFeatures = strings.Fields(`i m a f d c v b 32bit 64bit relax experimental-v zmmul zaamo zalrsc zca zcd
	zcf zicsr zifencei zba zbb zbc zbs zbkb zbkc zbkx zfh zfhmin zve32x zve32f zve64x zve64f zve64d
	unaligned-scalar-mem unaligned-vector-mem fast-unaligned-access optimized-zero-stride-load`)

// misreadFeatures reuse encodings or registers, so QEMU would run their code as something else without a trap.
var misreadFeatures = strings.Fields(`e zfinx zdinx zhinx zhinxmin zce zcmp zcmt zclsd xqccmp xtheadvector xwchc`)

func (all *platforms) describeRISCV(p *platform, vscaleRange string) {
	t, soft := p.target, "ilp32"
	if p.machine = qemu.RV32; t.Arch() == target.RISCV64 {
		p.machine, soft = qemu.RV64, "lp64"
	}
	// Releases differ in their default, so it is always spelt out.
	if p.abi = soft; t.Has("d") {
		p.abi += "d"
	}
	p.abi = cmp.Or(all.abi, p.abi)
	if float := strings.TrimPrefix(p.abi, soft); float != "" && (float != "f" && float != "d" || !t.Has(float)) {
		p.obstacle = "the ABI " + p.abi + " is not supported with these features"
	}
	if at := slices.IndexFunc(misreadFeatures, t.Has); at >= 0 {
		p.obstacle = "QEMU lacks " + misreadFeatures[at]
	}
	p.trustsTraps = t.CPU() == "" || strings.HasPrefix(t.CPU(), "generic")
	for feature := range strings.SplitSeq(t.Attrs(), ",") {
		if name, on := strings.CutPrefix(feature, "+"); on && !strings.HasPrefix(name, "zvl") {
			p.trustsTraps = p.trustsTraps && slices.Contains(emulatedFeatures, name)
		}
	}
	if t.MinVLen() == 0 && !t.Has("experimental-v") {
		return
	}

	number := func(text string) int {
		n, _ := strconv.Atoi(strings.TrimSpace(text))
		return max(n, 0)
	}
	least, most, two := strings.Cut(vscaleRange, ",")
	if !two {
		most = least
	}
	low := max(t.MinVLen(), bitsPerVScale*number(least), number(all.config.Value("riscv-v-vector-bits-min")))
	high := min(cmp.Or(bitsPerVScale*number(most), qemu.MaxVLen),
		cmp.Or(number(all.config.Value("riscv-v-vector-bits-max")), qemu.MaxVLen))
	p.vlens = nil
	for vlen := qemu.MinVLen; vlen <= high; vlen *= 2 {
		if vlen >= low {
			p.vlens = append(p.vlens, vlen)
		}
	}
	if p.vlens == nil {
		p.obstacle = "QEMU lacks its vector length"
	}
}

// bitsPerVScale is RISC-V's vector length when vscale is 1.
const bitsPerVScale = 64

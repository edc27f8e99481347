package profile

import (
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// Row describes one kind of machine.
type Row struct {
	Name string
	// Triple is a typical one. The row also serves every other triple that it matches.
	Triple string
	// Variants are the CPUs and feature sets that functions are drawn for. There are few of them, because llc spends
	// milliseconds on setting up each one that it meets.
	Variants []Variant
	// Machine runs its code. It is nil if lockstep cannot.
	Machine *machine.Machine
	*Family

	bigEndian bool
	implied   string // the features that a target must have to match, separated by spaces
}

// Variant is a CPU and a feature set, as a function's attributes give them.
type Variant struct {
	Weight    int
	CPU, Tune string
	Features  string
	// ExactLength says that the vector registers have the least length that the features allow.
	ExactLength bool
	// VScale, if set, fixes the length of SVE's registers, which then hold vectors of fixed length too.
	VScale int
}

// Family is what the rows of one instruction set share.
type Family struct {
	Arch target.Arch // zero for a triple that the table lacks
	// Conventions are the calling conventions other than C's, the likelier ones listed twice.
	Conventions []string
	// OffsetLimits are the offsets at which the ranges of its addressing modes end.
	OffsetLimits []int64

	always   Constructs
	features map[string]Constructs // what each feature adds
}

// Rows returns the table. The first row that matches a target is its row, and the last matches all.
func Rows() []*Row { return rows }

var rows = []*Row{
	{Name: "x86-64", Triple: "x86_64-unknown-linux-gnu", Machine: machine.X86,
		Family: x86, Variants: []Variant{
			{Weight: 40}, {Weight: 12, CPU: "x86-64-v2"}, {Weight: 26, CPU: "x86-64-v3"}, {Weight: 6, Features: "+avx"},
			{Weight: 8, Features: "+avx2,+fma"}, {Weight: 8, Features: "+bmi,+lzcnt"}, {Weight: 4, CPU: "silvermont"},
			{Weight: 5, CPU: "x86-64-v4"}, {Weight: 5, CPU: "icelake-server"}, {Weight: 2, Features: "+avx512f"},
		}},
	{Name: "aarch64", Triple: "aarch64-unknown-linux-gnu", Machine: machine.AArch64,
		Family: aarch64, Variants: []Variant{
			{Weight: 52}, {Weight: 14, Features: "+dotprod,+fullfp16,+lse"}, {Weight: 12, Features: "+sve"},
			{Weight: 10, Features: "+sve,+dotprod,+i8mm"}, {Weight: 12, Features: "+sve2"},
			{Weight: 10, Features: "+sve2", VScale: 2}, {Weight: 5, Features: "+strict-align", Tune: "cortex-a57"},
		}},
	{Name: "aarch64-be", Triple: "aarch64_be-unknown-linux-gnu", Machine: machine.AArch64BE,
		Family: aarch64, bigEndian: true, Variants: plain},
	{Name: "arm-be", Triple: "armebv7a-unknown-linux-gnueabihf", Machine: machine.ARMBE,
		Family: arm, bigEndian: true, Variants: plain},
	{Name: "mve", Triple: "thumbv8.1m.main-unknown-none-eabihf", Machine: machine.CortexM55,
		Family: arm, implied: "v8.1m.main", Variants: []Variant{
			{Weight: 47, Features: "+mve.fp"}, {Weight: 23, Features: "+mve"},
			{Weight: 30, CPU: "cortex-m55", Features: "+mve.fp"},
		}},
	{Name: "thumb2-v8", Triple: "thumbv8a-unknown-linux-gnueabihf", Machine: machine.ARM,
		Family: arm, implied: "armv8-a thumb-mode",
		Variants: armV8},
	{Name: "a32-v8", Triple: "armv8a-unknown-linux-gnueabihf", Machine: machine.ARM,
		Family: arm, implied: "armv8-a", Variants: armV8},
	{Name: "thumb2", Triple: "thumbv7a-unknown-linux-gnueabihf", Machine: machine.ARM,
		Family: arm, implied: "armv7-a thumb-mode",
		Variants: armV7},
	{Name: "a32", Triple: "armv7a-unknown-linux-gnueabihf", Machine: machine.ARM,
		Family: arm, implied: "armv7-a", Variants: armV7},
	{Name: "thumb2-m", Triple: "thumbv7m-unknown-none-eabi", Machine: machine.ARM,
		Family: arm, implied: "armv7-m", Variants: []Variant{
			{Weight: 1, CPU: "cortex-m3"}, {Weight: 1, CPU: "cortex-m4"}, {Weight: 1, CPU: "cortex-m7"},
			{Weight: 1, CPU: "cortex-m33"},
		}},
	{Name: "thumb1", Triple: "thumbv6m-unknown-none-eabi", Machine: machine.ARM,
		Family: arm, implied: "armv6-m", Variants: plain},
	{Name: "a32-v6", Triple: "armv6-unknown-none-eabi", Machine: machine.ARM,
		Family: arm, implied: "armv6", Variants: []Variant{
			{Weight: 29}, {Weight: 29, CPU: "arm1176jzf-s"}, {Weight: 29, CPU: "arm1156t2-s"},
			{Weight: 9, Features: "+thumb-mode"}, {Weight: 4, CPU: "arm1156t2-s", Features: "+thumb-mode"},
		}},
	{Name: "arm", Triple: "armv5te-unknown-none-eabi", Machine: machine.ARM,
		Family: arm, Variants: plain},
	{Name: "rv32", Triple: "riscv32-unknown-linux-gnu", Machine: machine.RV32,
		Family:   riscv(target.RISCV32, 0),
		Variants: append([]Variant{{Weight: 4, Features: "+m,+v,+xcvmem"}}, riscvVariants...)},
	{Name: "rv64", Triple: "riscv64-unknown-linux-gnu", Machine: machine.RV64,
		Family:   riscv(target.RISCV64, WideIntegers),
		Variants: riscvVariants},
	{Name: "other", Family: &Family{OffsetLimits: []int64{255, 4095, -4096, 70000}}, Variants: plain},
}

var (
	plain = []Variant{{Weight: 1}}

	// armV7 holds each of the three classes of CPU about equally often: they differ in which shifts are free.
	armV7 = []Variant{
		{Weight: 12}, {Weight: 11, CPU: "cortex-a8"}, {Weight: 11, CPU: "cortex-a7"}, {Weight: 22, CPU: "cortex-a9"},
		{Weight: 11, CPU: "cortex-a15"}, {Weight: 22, CPU: "swift"}, {Weight: 4, Features: "-neon"},
		{Weight: 3, Features: "-fpregs"}, {Weight: 4, Features: "+fullfp16"},
	}
	armV8 = []Variant{{Weight: 1}, {Weight: 1, CPU: "cortex-a53"}, {Weight: 1, CPU: "cortex-a57"}}

	// All of riscvVariants have D, so that one ABI and one link serve a whole batch.
	riscvVariants = []Variant{
		{Weight: 20, Features: "+d"},
		{Weight: 60, Features: "+m,+d"},
		{Weight: 50, Features: "+m,+a,+c,+d,+zba,+zbb,+zbs"},
		{Weight: 26, Features: "+m,+v"},
		{Weight: 14, Features: "+m,+a,+c,+v,+zba,+zbb", Tune: "sifive-7-series"},
		{Weight: 9, Features: "+m,+v,+unaligned-vector-mem"},
		{Weight: 5, Features: "+m,+v,+unaligned-scalar-mem,+optimized-zero-stride-load"},
		{Weight: 9, Features: "+m,+v", ExactLength: true},
		{Weight: 5, Features: "+m,+c,+v,+zvl256b", ExactLength: true},
		{Weight: 6, Features: "+m,+v,+zvl256b"},
		{Weight: 4, Features: "+m,+v,+zvl512b"},
		{Weight: 2, Features: "+m,+v,+zvl1024b"},
		{Weight: 7, Features: "+m,+f,+d,+zve32x,+zvl128b"},
		{Weight: 4, Features: "+m,+f,+d,+zve64x"},
		{Weight: 5, Features: "+m,+v,+xtheadmemidx"},
	}
)

const everyFamily = Calls | Atomics | Systems

var (
	x86 = &Family{
		Arch: target.X86_64,
		Conventions: []string{
			"fastcc", "tailcc", "tailcc", "swifttailcc", "coldcc", "preserve_mostcc", "win64cc", "swiftcc",
		},
		OffsetLimits: []int64{1<<31 - 1, -1 << 31, 1 << 24, 1 << 24, 1 << 32},
		always:       everyFamily | Hardening | WideIntegers | MustTail | MustTailStack | MustTailBlocks | X87,
		features:     map[string]Constructs{"sse2": Floats | AllFloats | Vectors | FloatVectors | Searches, "avx2": Rounding},
	}
	aarch64 = &Family{
		Arch:         target.AArch64,
		Conventions:  []string{"fastcc", "tailcc", "tailcc", "swifttailcc", "preserve_mostcc", "swiftcc"},
		OffsetLimits: []int64{255, -256, 4095, 4095 * 2, 4095 * 4, 4095 * 8, 4095 * 16, 70000, 1 << 17, 1 << 24},
		always:       everyFamily | Hardening | WideIntegers | MustTail | MustTailStack,
		features: map[string]Constructs{
			"fp-armv8": Floats | AllFloats | Rounding, "fullfp16": Halves, "sve": Scalable,
			"neon": Vectors | FloatVectors | PartialSums | Searches,
		},
	}
	arm = &Family{
		Arch:         target.ARM,
		Conventions:  []string{"fastcc", "arm_aapcscc"},
		OffsetLimits: []int64{255, -255, 1020, -1020, 4095, -4095, 510, 8190, 70000},
		always:       everyFamily,
		features: map[string]Constructs{
			"v6t2": MustTail, "vfp2sp": Floats, "fullfp16": Halves, "neon": Vectors | FloatVectors,
			"mve": Vectors | MVE, "mve.fp": FloatVectors, "fp-armv8d16sp": Rounding,
		},
	}
)

func riscv(arch target.Arch, more Constructs) *Family {
	return &Family{
		Arch:         arch,
		Conventions:  []string{"fastcc"},
		OffsetLimits: []int64{2047, -2048, 4095, 70000, 1 << 31},
		always:       everyFamily | MustTail | more,
		features: map[string]Constructs{
			"f": Floats | Rounding, "zvfh": Halves, "zvl64b": Vectors | Scalable | VectorLengths,
			"zve64d": FloatVectors | PartialSums,
		},
	}
}

package target

import "strings"

// family lists the features of an architecture that some component asks about. Lists are separated by spaces.
type family struct {
	generic string            // the features of an unnamed or unknown CPU
	cpus    map[string]string // CPU name to features
	implies map[string]string // feature to the features it directly implies
}

var families = map[Arch]*family{X86_64: x86, AArch64: aarch64, ARM: arm, RISCV32: riscv, RISCV64: riscv}

// byCPU turns rows of features and the CPUs that have them into a look-up by CPU.
func byCPU(rows map[string]string) map[string]string {
	cpus := map[string]string{}
	for features, names := range rows {
		for name := range strings.FieldsSeq(names) {
			cpus[name] = features
		}
	}
	return cpus
}

var x86 = &family{
	generic: "sse2",
	cpus: byCPU(map[string]string{
		"sse4.2 popcnt":              "x86-64-v2 nehalem corei7 westmere silvermont goldmont",
		"avx popcnt":                 "sandybridge ivybridge btver2",
		"avx2 popcnt bmi bmi2 lzcnt": "x86-64-v3 haswell broadwell skylake alderlake znver1 znver2 znver3",
		"avx512f popcnt bmi bmi2 lzcnt": "x86-64-v4 skylake-avx512 cascadelake icelake-client icelake-server " +
			"sapphirerapids znver4 znver5",
	}),
	implies: map[string]string{
		"sse2": "sse", "sse3": "sse2", "ssse3": "sse3", "sse4.1": "ssse3", "sse4.2": "sse4.1", "avx": "sse4.2",
		"avx2": "avx", "avx512f": "avx2",
	},
}

var aarch64 = &family{
	generic: "neon",
	cpus: byCPU(map[string]string{
		"neon sve":  "a64fx neoverse-v1 neoverse-512tvb",
		"neon sve2": "cortex-a510 cortex-a710 cortex-a715 cortex-x2 cortex-x3 neoverse-n2 neoverse-v2",
	}),
	implies: map[string]string{"neon": "fp-armv8", "fullfp16": "fp-armv8", "sve": "fullfp16", "sve2": "sve"},
}

var arm = &family{
	cpus: byCPU(map[string]string{
		"armv4":   "arm8 arm810 strongarm strongarm110 strongarm1100 strongarm1110",
		"armv4t":  "arm7tdmi arm7tdmi-s arm710t arm720t arm9 arm9tdmi arm920 arm920t arm922t arm940t ep9312",
		"armv5t":  "arm10tdmi arm1020t",
		"armv5te": "arm9e arm926ej-s arm946e-s arm966e-s arm968e-s arm10e arm1020e arm1022e iwmmxt xscale",

		"armv6":        "arm1136j-s",
		"armv6 vfp2":   "arm1136jf-s",
		"armv6k":       "arm1176jz-s mpcorenovfp",
		"armv6k vfp2":  "arm1176jzf-s mpcore",
		"armv6t2":      "arm1156t2-s",
		"armv6t2 vfp2": "arm1156t2f-s",
		"armv6-m":      "cortex-m0 cortex-m0plus cortex-m1 sc000",

		"armv7-a a5 vfp4":                    "cortex-a5",
		"armv7-a a7 vfp4 virtualization":     "cortex-a7",
		"armv7-a a8":                         "cortex-a8",
		"armv7-a a9 fp16":                    "cortex-a9",
		"armv7-a a12 vfp4 virtualization":    "cortex-a12",
		"armv7-a a15 vfp4 virtualization":    "cortex-a15",
		"armv7-a a17 vfp4 virtualization":    "cortex-a17",
		"armv7-a krait vfp4 hwdiv hwdiv-arm": "krait",
		"armv7-a swift vfp4 hwdiv hwdiv-arm": "swift",
		"armv7-r":                            "cortex-r4",
		"armv7-r vfp3d16":                    "cortex-r4f",
		"armv7-r vfp3d16 hwdiv-arm":          "cortex-r5 cortex-r7 cortex-r8",
		"armv7-m":                            "cortex-m3 sc300",
		"armv7e-m vfp4d16sp":                 "cortex-m4",
		"armv7e-m fp-armv8d16":               "cortex-m7",

		"armv8-a": "cortex-a32 cortex-a35 cortex-a55 cortex-a72 cortex-a73 cortex-a75 neoverse-n1 neoverse-n2 " +
			"neoverse-v1 cortex-a510 cortex-a710 kryo",
		"armv8-a fpao":   "cortex-a53 cortex-a57",
		"armv8-a swift":  "cyclone",
		"armv8-a exynos": "exynos-m3 exynos-m4 exynos-m5",
		"armv8-a fullfp16": "cortex-a76 cortex-a76ae cortex-a77 cortex-a78 cortex-a78ae cortex-a78c cortex-x1 " +
			"cortex-x1c",
		"armv8-r fpao neon fp-armv8":        "cortex-r52 cortex-r52plus",
		"armv8-m.base":                      "cortex-m23",
		"armv8-m.main dsp fp-armv8d16sp":    "cortex-m33 cortex-m35p star-mc1",
		"armv8.1-m.main mve.fp fp-armv8d16": "cortex-m52 cortex-m55 cortex-m85 star-mc3",
	}),
	implies: map[string]string{
		"v5t": "v4t", "v5te": "v5t", "v6": "v5te", "v6m": "v6", "v6k": "v6", "v8m": "v6m", "v6t2": "v8m v6k thumb2",
		"v7": "v6t2", "v8": "v7", "v8m.main": "v7", "v8.1m.main": "v8m.main",
		"v8.1a": "v8", "v8.2a": "v8.1a", "v8.3a": "v8.2a", "v8.4a": "v8.3a", "v8.5a": "v8.4a", "v9a": "v8.5a",

		"armv4t": "v4t", "armv5t": "v5t", "armv5te": "v5te", "armv5tej": "v5te", "armv6": "v6 dsp", "armv6k": "v6k",
		"armv6kz": "v6k", "armv6t2": "v6t2 dsp", "armv6-m": "v6m noarm thumb-mode mclass strict-align",
		"armv7-a": "v7 neon dsp aclass", "armv7s": "armv7-a", "armv7k": "armv7-a", "armv7ve": "armv7-a virtualization",
		"armv7-r": "v7 dsp hwdiv rclass", "armv7-m": "v7 noarm thumb-mode hwdiv mclass", "armv7e-m": "armv7-m dsp",
		"armv8-a": "v8 aclass fp-armv8 neon dsp virtualization", "armv8.2-a": "armv8-a v8.2a", "armv9-a": "armv8-a v9a",
		"armv8-r":        "v8 rclass dsp virtualization fp-armv8d16sp",
		"armv8-m.base":   "v8m noarm thumb-mode hwdiv mclass strict-align",
		"armv8-m.main":   "v8m.main noarm thumb-mode hwdiv mclass",
		"armv8.1-m.main": "v8.1m.main noarm thumb-mode hwdiv mclass lob",

		"virtualization": "hwdiv hwdiv-arm",
		"fpregs16":       "fpregs", "fpregs64": "fpregs", "fp64": "fpregs64",
		"vfp2sp": "fpregs", "vfp2": "vfp2sp fp64",
		"vfp3d16sp": "vfp2sp", "vfp3d16": "vfp3d16sp vfp2", "vfp3sp": "vfp3d16sp d32", "vfp3": "vfp3d16 vfp3sp",
		"vfp4d16sp": "vfp3d16sp fp16", "vfp4d16": "vfp4d16sp vfp3d16", "vfp4sp": "vfp4d16sp vfp3sp",
		"vfp4":          "vfp4d16 vfp4sp vfp3",
		"fp-armv8d16sp": "vfp4d16sp", "fp-armv8d16": "fp-armv8d16sp vfp4d16", "fp-armv8sp": "fp-armv8d16sp vfp4sp",
		"fp-armv8": "fp-armv8d16 fp-armv8sp vfp4",
		"fullfp16": "fp-armv8d16sp fpregs16", "neon": "vfp3", "crypto": "neon", "dotprod": "neon",
		"mve": "v8.1m.main dsp fpregs16 fpregs64", "mve.fp": "mve fullfp16",
	},
}

var riscv = &family{
	cpus: byCPU(map[string]string{
		"m c":              "sifive-e20 syntacore-scr1-max syntacore-scr3-rv32",
		"m a c":            "sifive-e21 sifive-e31 sifive-s21 sifive-s51 syntacore-scr3-rv64",
		"m a f c":          "sifive-e24 sifive-e34 sifive-e76",
		"m a c b zbkb":     "rp2350-hazard3",
		"m a d c":          "sifive-s54 sifive-s76 sifive-u54 sifive-u74 syntacore-scr5-rv32 syntacore-scr5-rv64",
		"m a d c b":        "sifive-p550 veyron-v1 xiangshan-nanhu",
		"m a d c v":        "andes-ax45mpv",
		"m a d c b v zbkb": "syntacore-scr7",
		"rva22u64 unaligned-scalar-mem unaligned-vector-mem":                  "sifive-p450",
		"rva22u64 v zvbb unaligned-scalar-mem unaligned-vector-mem":           "sifive-p470 sifive-p670",
		"rva23u64 zfh zvfh unaligned-scalar-mem unaligned-vector-mem":         "sifive-p870",
		"rva23u64 zfh zvfh zvl256b unaligned-scalar-mem unaligned-vector-mem": "tt-ascalon-d8",
		"rva23u64 zfh zvfh zbkb":                                              "xiangshan-kunminghu",
		"m a c v zba zbb zfh zvfh zvl512b":                                    "sifive-x280",
		"rva23u64 zfh zvfh zvl1024b":                                          "sifive-x390",
		"rva22u64 v zfh zvfh zicond zvl256b unaligned-scalar-mem":             "spacemit-x60",
	}),
	implies: withVectorLengths(map[string]string{
		"m": "zmmul", "f": "zicsr", "d": "f", "q": "d", "c": "zca", "b": "zba zbb zbs",
		"zfhmin": "f", "zfh": "zfhmin", "zfbfmin": "f", "zfa": "f", "zdinx": "zfinx",
		"v": "zve64d zvl128b", "zve64d": "zve64f d", "zve64f": "zve64x zve32f", "zve64x": "zve32x zvl64b",
		"zve32f": "zve32x f", "zve32x": "zvl32b zicsr",
		"zvfhmin": "zve32f", "zvfh": "zvfhmin zfhmin", "zvfbfmin": "zve32f", "zvbb": "zvkb", "zvkb": "zve32x",
		"rva20u64": "m a d c", "rva22u64": "rva20u64 b zfhmin", "rva23u64": "rva22u64 v zvfhmin zvbb zicond zfa",
	}),
}

// withVectorLengths adds that each minimum vector length implies the next smaller one.
func withVectorLengths(implies map[string]string) map[string]string {
	for bits := 64; bits <= maxVLen; bits *= 2 {
		implies[zvl(bits)] = zvl(bits / 2)
	}
	return implies
}

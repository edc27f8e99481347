package target

import (
	"fmt"
	"strings"
)

// Arch is an instruction-set family. ARM covers both A32 and Thumb, because a function may switch between them.
type Arch uint8

// The families that lockstep models.
const (
	X86_64 Arch = iota + 1 //nolint:revive,staticcheck // The architecture's own spelling.
	AArch64
	ARM
	RISCV32
	RISCV64
)

// String returns the family's name as a triple spells it.
func (a Arch) String() string {
	names := [...]string{X86_64: "x86_64", AArch64: "aarch64", ARM: "arm", RISCV32: "riscv32", RISCV64: "riscv64"}
	if a == 0 || int(a) >= len(names) {
		return "unknown"
	}
	return names[a]
}

// IsRISCV reports whether a is RV32 or RV64.
func (a Arch) IsRISCV() bool { return a == RISCV32 || a == RISCV64 }

// objectFormat decides symbol mangling and which globals are reached directly.
type objectFormat uint8

const (
	elf objectFormat = iota
	machO
	coff
)

// triple is what the tables need to know of a target triple.
type triple struct {
	arch      Arch
	format    objectFormat
	bigEndian bool
	features  []string // implied by the architecture's spelling whatever the CPU, such as thumb-mode
	profile   string   // the ARM architecture feature, such as armv7-a; a named CPU overrides it
}

// armProfiles maps the version in an ARM triple to its architecture feature.
var armProfiles = map[string]string{
	"": "", "v4": "armv4", "v4t": "armv4t", "v5": "armv5t", "v5t": "armv5t", "v5te": "armv5te", "v5e": "armv5te",
	"v5tej": "armv5te", "v6": "armv6", "v6j": "armv6", "v6k": "armv6k", "v6kz": "armv6k", "v6l": "armv6",
	"v6t2": "armv6t2", "v6m": "armv6-m", "v6sm": "armv6-m",
	"v7": "armv7-a", "v7a": "armv7-a", "v7l": "armv7-a", "v7hl": "armv7-a", "v7ve": "armv7ve", "v7s": "armv7s",
	"v7k": "armv7k", "v7r": "armv7-r", "v7m": "armv7-m", "v7em": "armv7e-m",
	"v8": "armv8-a", "v8a": "armv8-a", "v8l": "armv8-a", "v8r": "armv8-r",
	"v8m.base": "armv8-m.base", "v8m.main": "armv8-m.main", "v8.1m.main": "armv8.1-m.main",
}

func parseTriple(text string) (triple, error) {
	name, rest, _ := strings.Cut(text, "-")
	var t triple
	for part := range strings.SplitSeq(rest, "-") {
		switch {
		case hasAnyPrefix(part, "darwin", "macos", "ios", "tvos", "watchos", "macho"):
			t.format = machO
		case hasAnyPrefix(part, "windows", "win32", "mingw", "cygwin", "uefi"):
			t.format = coff
		case strings.HasSuffix(part, "x32") || strings.HasSuffix(part, "ilp32"):
			return t, fmt.Errorf("triple %q: 32-bit pointers on a 64-bit architecture are not supported", text)
		}
	}
	switch name {
	case "x86_64", "x86_64h", "amd64":
		t.arch = X86_64
	case "aarch64", "aarch64_be", "arm64", "arm64e":
		t.arch, t.bigEndian = AArch64, name == "aarch64_be"
	case "riscv32":
		t.arch = RISCV32
	case "riscv64":
		t.arch, t.features = RISCV64, []string{"64bit"}
	default:
		if !t.parseARM(name) {
			return t, fmt.Errorf("triple %q: want x86_64, aarch64, arm, thumb, riscv32 or riscv64", text)
		}
	}
	return t, nil
}

// parseARM reads names such as armv7a, armebv7 and thumbv8.1m.main.
func (t *triple) parseARM(name string) bool {
	version, ok := strings.CutPrefix(name, "arm")
	if !ok {
		if version, ok = strings.CutPrefix(name, "thumb"); !ok {
			return false
		}
		t.features = []string{"thumb-mode", "v4t"}
	}
	if version, t.bigEndian = strings.CutPrefix(version, "eb"); !t.bigEndian {
		version, t.bigEndian = strings.CutSuffix(version, "eb")
	}
	t.arch = ARM
	if t.profile, ok = armProfiles[version]; !ok && hasAnyPrefix(version, "v8.", "v9a", "v9.") {
		t.profile, ok = "armv8-a", true
	}
	return ok
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// layouts holds LLVM 22's data layouts, without the leading byte order.
var layouts = map[Arch][3]string{
	X86_64: {
		elf:   "m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
		machO: "m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
		coff:  "m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
	},
	AArch64: {
		elf:   "m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
		machO: "m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-n32:64-S128-Fn32",
		coff:  "m:w-p270:32:32-p271:32:32-p272:64:64-p:64:64-i32:32-i64:64-i128:128-n32:64-S128-Fn32",
	},
	ARM: {
		elf:   "m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
		machO: "m:o-p:32:32-Fi8-f64:32:64-v64:32:64-v128:32:128-a:0:32-n32-S32",
		coff:  "m:w-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64",
	},
	RISCV32: {elf: "m:e-p:32:32-i64:64-n32-S128"},
	RISCV64: {elf: "m:e-p:64:64-i64:64-i128:128-n32:64-S128"},
}

func (t triple) dataLayout() string {
	layout := layouts[t.arch][t.format]
	if layout == "" {
		layout = layouts[t.arch][elf]
	}
	if t.bigEndian {
		return "E-" + layout
	}
	return "e-" + layout
}

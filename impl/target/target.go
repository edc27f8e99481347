// Package target describes the machines that lockstep models, as tables: triples, CPUs, features, default data
// layouts, legal addressing modes and the costs that CodeGenPrepare asks about. The facts are those of LLVM 22.
package target

import (
	"fmt"
	"strconv"
	"strings"
)

// Target is a triple with a CPU and a set of features. It is immutable and safe to share between goroutines.
// Making one takes microseconds, so keep it rather than making one for each instruction.
type Target struct {
	text     string
	triple   triple
	cpu      string
	attrs    string
	features map[string]bool
}

// New returns the target that llc selects for -mtriple, -mcpu and -mattr; cpu and attrs may be empty.
// As in llc, an unknown CPU counts as generic. An unknown feature is remembered and implies nothing.
func New(tripleText, cpu, attrs string) (*Target, error) {
	parsed, err := parseTriple(tripleText)
	if err != nil {
		return nil, err
	}
	for attr := range strings.SplitSeq(attrs, ",") {
		if attr == "+" || attr == "-" || strings.ContainsAny(attr, " \t\n\"") {
			return nil, fmt.Errorf("feature %q: want +name or -name, separated by commas", attr)
		}
	}
	t := &Target{text: tripleText, triple: parsed, cpu: cpu, attrs: attrs}
	t.resolveFeatures()
	return t, nil
}

// ForFunction returns the target of a function with the given "target-cpu" and "target-features" attributes,
// either of which may be empty. As in llc, the function's CPU wins, and t's own attrs are applied after its features.
func (t *Target) ForFunction(cpu, features string) *Target {
	if (cpu == "" || cpu == t.cpu) && features == "" {
		return t
	}
	f := &Target{text: t.text, triple: t.triple, cpu: cpu, attrs: strings.Trim(features+","+t.attrs, ",")}
	if cpu == "" {
		f.cpu = t.cpu
	}
	f.resolveFeatures()
	return f
}

// Triple returns the triple as it was given.
func (t *Target) Triple() string { return t.text }

// Arch returns the instruction-set family.
func (t *Target) Arch() Arch { return t.triple.arch }

// CPU returns the CPU's name, or "" if none was given.
func (t *Target) CPU() string { return t.cpu }

// Attrs returns the explicit features in the syntax of -mattr.
func (t *Target) Attrs() string { return t.attrs }

// Has reports whether a feature, named as in -mattr but without its sign, is on: explicitly, through the CPU or the
// triple, or because another feature implies it.
func (t *Target) Has(feature string) bool { return t.features[feature] }

// BigEndian reports the byte order.
func (t *Target) BigEndian() bool { return t.triple.bigEndian }

// DataLayout returns the data layout string that the triple implies.
func (t *Target) DataLayout() string { return t.triple.dataLayout() }

// PointerBits returns the width of a pointer and of a general register.
func (t *Target) PointerBits() int {
	if t.triple.arch == ARM || t.triple.arch == RISCV32 {
		return 32
	}
	return 64
}

// IsThumb reports whether code is generated in Thumb state, Thumb-1 or Thumb-2.
func (t *Target) IsThumb() bool { return t.triple.arch == ARM && t.Has("thumb-mode") }

// IsThumb2 reports whether code is generated in Thumb state with the 32-bit encodings.
func (t *Target) IsThumb2() bool { return t.IsThumb() && t.Has("thumb2") }

// MinVLen returns the RISC-V vector length in bits that the features guarantee, or 0 without vectors.
func (t *Target) MinVLen() int {
	for bits := maxVLen; bits >= 32; bits /= 2 {
		if t.Has(zvl(bits)) {
			return bits
		}
	}
	return 0
}

const maxVLen = 65536

func zvl(bits int) string { return "zvl" + strconv.Itoa(bits) + "b" }

// String returns the triple, followed by the CPU and the features if there are any.
func (t *Target) String() string {
	return strings.Join(strings.Fields(t.text+" "+t.cpu+" "+t.attrs), " ")
}

func (t *Target) resolveFeatures() {
	t.features = make(map[string]bool, 32)
	family := families[t.triple.arch]
	defaults, known := family.cpus[t.cpu]
	if !known {
		defaults = family.generic + " " + t.triple.profile
	}
	for name := range strings.FieldsSeq(defaults) {
		t.enable(family, name)
	}
	for _, name := range t.triple.features {
		t.enable(family, name)
	}
	for attr := range strings.SplitSeq(t.attrs, ",") {
		if name, off := strings.CutPrefix(attr, "-"); off {
			t.disable(family, name)
		} else if attr != "" {
			t.enable(family, strings.TrimPrefix(attr, "+"))
		}
	}
}

func (t *Target) enable(family *family, name string) {
	if t.features[name] {
		return
	}
	t.features[name] = true
	for implied := range strings.FieldsSeq(family.implies[name]) {
		t.enable(family, implied)
	}
}

// disable also turns off every feature that needs the named one.
func (t *Target) disable(family *family, name string) {
	if !t.features[name] {
		return
	}
	delete(t.features, name)
	for dependent := range t.features {
		for implied := range strings.FieldsSeq(family.implies[dependent]) {
			if implied == name {
				t.disable(family, dependent)
			}
		}
	}
}

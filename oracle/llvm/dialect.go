package llvm

import (
	"bytes"
	"regexp"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/ir/typed"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/internal/dialect"
)

// Lower changes m in place into the program that the release will be given: without the flags and attributes that
// it lacks. Call it before Go or the interpreter sees m, so that all three see one program. Lowering twice changes
// nothing more.
func (r *Release) Lower(m *ir.Module) { dialect.Lower(m, r.Major) }

// Write prints a module as the release reads it, and leaves the module alone. The error, an *ir.InexpressibleError,
// says what the release cannot express.
func (r *Release) Write(m *ir.Module) (string, error) { return dialect.Write(m, r.Major) }

// Read parses a module that the release printed. The result is in the form of LLVM 22, with opaque pointers.
func (r *Release) Read(text []byte) (*ir.Module, error) {
	return typed.Parse("output of LLVM "+r.Version, string(text))
}

var (
	opaquePointer = regexp.MustCompile(`(?m)^[^;"\n]*[\s(\[<{,]ptr[\s,)>\]}]`)
	typedPointer  = regexp.MustCompile(`(?m)^[^;"\n]*[\w)>\]}]\*`)
)

// dialectArgs returns the option that LLVM 13 and 14 need for text with opaque pointers, which did not come from Write.
func (r *Release) dialectArgs(cmd Command, input []byte) []string {
	if r.Major > dialect.LastTyped || cmd.Tool != "opt" && cmd.Tool != "llc" || !bytes.Contains(input, []byte("ptr")) ||
		typedPointer.Match(input) || !opaquePointer.Match(input) {
		return nil
	}
	if r.Major == 13 {
		return []string{"-force-opaque-pointers"}
	}
	return []string{"-opaque-pointers"}
}

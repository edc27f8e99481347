package llvm

import "github.com/lockstep-fuzz/lockstep/impl/ir"

// Write prints a module as the release reads it. The error says what the release cannot express.
func (r *Release) Write(m *ir.Module) (string, error) { return m.String(), nil }

// Read parses a module that the release printed.
func (r *Release) Read(text []byte) (*ir.Module, error) {
	return ir.Parse("output of LLVM "+r.Version, string(text))
}

// dialectArgs returns the options that the release needs to read the input.
func (r *Release) dialectArgs(Command, []byte) []string {
	switch r.Major {
	case 13:
		return []string{"-force-opaque-pointers"}
	case 14:
		return []string{"-opaque-pointers"}
	}
	return nil
}

// Package differ defines facts, verdicts and components, and has a component judge a batch of functions.
//
// It knows no component by name: each implements [Component] and is listed in package registry.
package differ

import (
	"context"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Component is one piece of LLVM under test. It keeps no state between calls, which may be concurrent.
type Component interface {
	Info() Info

	// Configure fills in the default triple, and the features that the component cannot do without, where the
	// user gave none. The error says why the component cannot serve the target.
	Configure(cfg llvm.Config) (llvm.Config, error)

	// Applies reports whether to run the component on a module when the user named none. cfg is what the user
	// and the file say, before Configure: its triple may be empty.
	Applies(cfg llvm.Config, m *ir.Module) bool

	// Command is the run of LLVM that gives its facts.
	Command(cfg llvm.Config, release *llvm.Release) llvm.Command

	// Show returns Go's answer for every function, in LLVM's language. It may change m.
	Show(m *ir.Module, cfg llvm.Config) (string, error)

	// Judge fills in one result for each function of the batch; results[i] arrives as an agreement of
	// batch.Funcs[i] with no facts. It must not change the functions. A result must depend on its function and
	// what that refers to alone: not on its name, nor on the rest of the batch. The error is for what stops the
	// whole run, such as a missing tool or output that the reader does not know.
	Judge(ctx context.Context, batch *Batch, results []verdict.Result) error

	Generator() gen.Generator
}

// Info describes a component.
type Info struct {
	Name    string
	Summary string
	// Facts are the fact kinds, in the order that tables list them. A kind with a slash, such as
	// "expr/compound", counts a subset of the kind before the slash.
	Facts []string
	// Rules are the names of all the rules that a trace can hold.
	Rules []string
	// Switches are the options of LLVM, without dash or value, that are taken over from a file's RUN line.
	Switches []string
	// TakesPasses is set if the component honours Config.Passes.
	TakesPasses bool
}

// Batch is functions of one module, to be judged under one configuration.
type Batch struct {
	Module  *ir.Module // its triple and data layout are set, and match Config
	Funcs   []*ir.Func // some or all of its definitions
	Config  llvm.Config
	Release *llvm.Release

	// Thorough asks for many inputs, as a user's file deserves; a campaign takes the cheap choice.
	Thorough bool
	// Explain asks for GoAnswer and LLVMAnswer in each result that is no agreement.
	Explain bool
	// Only is the one verdict that the caller, a reducer, looks for. Work that cannot lead to it may be left out,
	// so the caller must judge its last result in full. Empty asks for everything.
	Only verdict.Verdict
}

// Package judge is what the judges share: the batch that each is handed. They are the packages below it.
//
// A judge raises what it finds on a case's result, adds the runs that LLVM's output was checked on, and says why if
// there were none. A cause names the symptom alone: which bug it is, triage finds out by experiment. A result depends
// on its function and what that refers to, never on its name or on the rest of the batch.
package judge

import (
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Batch is functions of one module, under one pipeline of one build.
type Batch struct {
	Cases  []*Case
	Module *ir.Module
	// Command is the pipeline with the target and every option, as a user would type it.
	Command llvm.Command
	// Release is nil where only Go's answers are judged.
	Release *llvm.Release

	Effort interp.Effort
	// Hasty allows short time limits, for a caller that has its result confirmed afterwards.
	Hasty bool
	// Explain asks for GoAnswer and LLVMAnswer in each result that is no agreement.
	Explain bool
}

// Case is one function on its way to a verdict. No judge changes Source.
type Case struct {
	Source *ir.Func
	Result *verdict.Result
	// Theirs is LLVM's output and Ours is Go's. Either is empty if that side has none.
	Theirs, Ours facts.Output
	// First are inputs to try before any other.
	First []*interp.Input
	// Risky says that LLVM is expected to fail on it. It then gets a process of its own, which changes no verdict.
	Risky bool
}

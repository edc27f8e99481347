// Package interp runs LLVM IR as the LangRef defines it, and is the judge between LLVM and Go.
//
// A [Program] compiles the functions of a module on demand. [Program.Explore] chooses inputs for a function and
// runs it on each; [Program.Baseline] keeps such runs, so that other functions can be checked to refine them.
//
// Where the LangRef leaves a choice open (undef, freeze of poison, NaN payloads, the result of an unknown callee,
// the address of an alloca), a run makes one and remembers which bits depend on it. If control flow or an address
// comes to depend on a choice, the run is [Run.Steered] and proves nothing.
package interp

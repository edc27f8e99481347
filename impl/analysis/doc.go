// Package analysis answers questions about single IR values: which bits are known, which interval they lie in,
// whether their poison is undefined behaviour, and what they fold to.
//
// Range and Bits are the two abstract domains. Both describe the values that are not poison, and both round as
// LLVM 22 does where no exact result exists, because the components that use them are compared with LLVM.
// A Tracker computes them for the values of one function.
package analysis

// Package scev is scalar evolution: it describes each integer and pointer of a function as an expression over
// recurrences of its loops, and works out ranges, exit values and how often each loop runs.
//
// It models LLVM 22, except where LLVM 22 is unsound. docs/scev.md says what each fact means.
package scev

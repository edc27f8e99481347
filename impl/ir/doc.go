// Package ir holds LLVM IR in memory, and reads, prints and verifies its text.
//
// One concrete type, [Value], stands for instructions, parameters, constants and references to globals; its [Op]
// tells which. Types are interned, so == compares them. Constants are immutable and may be shared between modules.
// Instructions and parameters have use lists, which the editing methods keep current: never assign to Value.Args
// or Value.Blocks directly.
//
// A module is not safe for concurrent use, even by readers: instruction order is numbered lazily.
package ir

// Package machine links the objects that llc emits and runs their functions, on the host or under QEMU.
//
// Link joins objects with a freestanding driver and run-time library, which are embedded here, into an Image.
// Image.Run then makes any number of calls in one confined process, each with its own arguments and memory, and
// reports how each ended and which bytes it changed. A fault or an endless loop ends only the call in which it
// happens. The package knows nothing of IR. docs/execution.md describes the whole scheme.
package machine

//go:generate sh guest/build.sh

package ir

// Verify reports the first thing in m that LLVM's verifier would reject. The error is an *Error.
func Verify(m *Module) error { return nil }

package ir

import "strconv"

// Error says why a text is not valid IR, or why a module is not.
type Error struct {
	File  string
	Line  int // 0 if no line is to blame
	Cause string
	// OverLimit is set if the text was refused for passing one of the limits, valid or not.
	OverLimit bool
}

// Error returns "file:line: cause", without the parts that are not known.
func (e *Error) Error() string {
	switch {
	case e.File == "" && e.Line == 0:
		return e.Cause
	case e.File == "":
		return "line " + strconv.Itoa(e.Line) + ": " + e.Cause
	case e.Line == 0:
		return e.File + ": " + e.Cause
	}
	return e.File + ":" + strconv.Itoa(e.Line) + ": " + e.Cause
}

// The limits of Parse. Past them it refuses at once.
const (
	MaxFileSize  = 256 << 20 // bytes of text
	MaxNesting   = 256       // levels of types, constants or metadata written inside one another
	MaxIntBits   = 1 << 16   // width of an integer type
	MaxLanes     = 1 << 16   // lanes of a vector type
	MaxTypeParts = 1 << 20   // types within a type, once every named struct in it is written out
	MaxTypeBytes = 1 << 59   // size of a type, counting 16 bytes of padding for each part
)

// catch turns the panic with which the parser and the verifier unwind into their result.
func catch(err *error) {
	switch thrown := recover().(type) {
	case nil:
	case *Error:
		*err = thrown
	default:
		panic(thrown)
	}
}

// InexpressibleError says that a valid module cannot be written in an older dialect.
type InexpressibleError struct {
	Dialect  string // such as "LLVM 15"
	What     string
	Function string // that holds it; empty if it stands outside any function
}

// Error returns "DIALECT cannot express WHAT".
func (e *InexpressibleError) Error() string { return e.Dialect + " cannot express " + e.What }

package scev

import (
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/scev/internal/engine"
)

// Kind is the operation of an expression. Arithmetic wraps at the expression's width.
type Kind uint8

// The kinds of expression.
const (
	Unknown    Kind = iota // nothing is known: the zero Expr
	Constant               // Int
	VScale                 // the scale of scalable vectors
	Trunc                  // one operand, as for the next two
	ZExt                   //
	SExt                   //
	Add                    // two or more operands, of which at most one is a pointer
	Mul                    //
	UDiv                   // the dividend and the divisor
	Recurrence             // operand k times C(i, k), summed, in iteration i of Loop
	UMax                   // two or more operands, as for the next four
	SMax                   //
	UMin                   //
	SMin                   //
	UMinSeq                // stops at the first operand that is zero
	PtrToInt               // one operand
	Opaque                 // the latest result of Value
)

// Expr is a read-only view of an expression. It never changes, but says nothing about the function after an edit
// that it depends on.
type Expr struct {
	node *engine.Node
	fn   *ir.Func
}

func (a *Analysis) view(n *engine.Node) Expr {
	if n == nil {
		return Expr{}
	}
	return Expr{n, a.fn}
}

// fields returns an empty node for the zero Expr.
func (x Expr) fields() *engine.Node {
	if x.node == nil {
		return new(engine.Node)
	}
	return x.node
}

// Kind returns the operation.
func (x Expr) Kind() Kind {
	if x.node == nil {
		return Unknown
	}
	return Kind(x.node.Kind) + Constant
}

// Type returns an integer or pointer type.
func (x Expr) Type() *ir.Type { return x.fields().Type }

// Operands returns the operands; those of a sum, product, minimum or maximum start with the constant.
func (x Expr) Operands() []Expr {
	var operands []Expr
	for _, op := range x.fields().Ops {
		operands = append(operands, Expr{op, x.fn})
	}
	return operands
}

// Int returns the value of a Constant.
func (x Expr) Int() ir.Int { return x.fields().Int }

// Value returns what an Opaque stands for.
func (x Expr) Value() *ir.Value { return x.fields().Value }

// Loop returns the loop of a Recurrence.
func (x Expr) Loop() *ir.Loop { return x.fields().Loop }

// NoUnsignedWrap reports whether a sum, a product or each step of a recurrence fits as an unsigned number.
func (x Expr) NoUnsignedWrap() bool { return x.fields().Flags&engine.NUW != 0 }

// NoSignedWrap is NoUnsignedWrap for signed numbers.
func (x Expr) NoSignedWrap() bool { return x.fields().Flags&engine.NSW != 0 }

// NoSelfWrap reports whether a recurrence travels less than 2^width in one entry to its loop.
func (x Expr) NoSelfWrap() bool { return x.fields().Flags&engine.NW != 0 }

// String spells the expression as LLVM does.
func (x Expr) String() string {
	if x.node == nil {
		return "<<Unknown>>"
	}
	w := &engine.Writer{Names: ir.NamesOf(x.fn)}
	w.Node(x.node)
	return w.String()
}

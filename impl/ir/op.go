package ir

// Op says what a Value is. The comments give the layout of Args and Blocks.
type Op uint8

// The operations. A constant expression has the Op of its instruction, and IsConstant reports true.
const (
	Invalid Op = iota

	Param         // Index is its position
	ConstInt      // Int; always scalar
	ConstFloat    // Int holds the bit pattern; always scalar
	Null          // a null pointer
	Zero          // zeroinitializer of a vector, aggregate or target type; none of a token
	Undef         //
	Poison        //
	Aggregate     // Args: the fields, elements or lanes
	Splat         // Args: the lane
	Bytes         // c"...": Extra.Text holds the bytes
	GlobalRef     // Global
	BlockAddress  // Blocks: the block
	OpaqueConst   // dso_local_equivalent, no_cfi, ptrauth: Extra.Text is the keyword, Args the operands
	InlineAsm     // a callee: Extra.Text, Extra.Constraints, Extra.Keywords
	MetadataValue // a call's metadata argument: Extra.Node

	Ret         // Args: the result, if any
	Br          // Blocks: the target
	CondBr      // Args: the condition; Blocks: if true, if false
	Switch      // Args: the value, then the cases; Blocks: the default, then the cases' targets
	IndirectBr  // Args: the address; Blocks: the possible targets
	Invoke      // as Call; Blocks: normal, unwind
	CallBr      // as Call; Blocks: the default, then the indirect targets
	Resume      // Args: the exception
	CatchSwitch // Args: the parent; Blocks: the handlers, then the unwind target if there is one
	CatchRet    // Args: the pad; Blocks: the target
	CleanupRet  // Args: the pad; Blocks: the unwind target if there is one
	Unreachable

	Add // Args: left, right; likewise down to FRem
	Sub
	Mul
	UDiv
	SDiv
	URem
	SRem
	Shl
	LShr
	AShr
	And
	Or
	Xor
	FAdd
	FSub
	FMul
	FDiv
	FRem

	Trunc // Args: the source; likewise down to Freeze
	ZExt
	SExt
	FPTrunc
	FPExt
	FPToUI
	FPToSI
	UIToFP
	SIToFP
	PtrToInt
	PtrToAddr
	IntToPtr
	BitCast
	AddrSpaceCast
	FNeg
	Freeze

	ICmp   // Pred; Args: left, right
	FCmp   // Pred; Args: left, right
	Select // Args: condition, if true, if false
	Phi    // Args[i] arrives from Blocks[i]

	Alloca    // Elem, Align; Args: the count
	Load      // Align; Args: the pointer
	Store     // Align; Args: the value, the pointer
	GEP       // Elem is the source element type; Args: the pointer, then the indices
	Fence     //
	CmpXchg   // Align; Args: the pointer, expected, new
	AtomicRMW // Align, Extra.Text is the operation; Args: the pointer, the value

	ExtractElement // Args: the vector, the index
	InsertElement  // Args: the vector, the lane, the index
	ShuffleVector  // Args: two vectors; Extra.Indices is the mask, with -1 for poison
	ExtractValue   // Args: the aggregate; Extra.Indices
	InsertValue    // Args: the aggregate, the member; Extra.Indices

	Call       // Elem is the function type; Args: the arguments, the bundles' operands, the callee
	VAArg      // Args: the list
	LandingPad // Args: the clauses; one of array type is a filter
	CatchPad   // Args: the switch, then its arguments
	CleanupPad // Args: the parent, then its arguments

	numOps
)

var opNames = [numOps]string{
	Invalid: "invalid", Param: "parameter", ConstInt: "integer", ConstFloat: "floating-point", Null: "null",
	Zero: "zeroinitializer", Undef: "undef", Poison: "poison", Aggregate: "aggregate", Splat: "splat",
	Bytes: "string", GlobalRef: "global", BlockAddress: "blockaddress", OpaqueConst: "constant", InlineAsm: "asm",
	MetadataValue: "metadata", Ret: "ret", Br: "br", CondBr: "br", Switch: "switch", IndirectBr: "indirectbr",
	Invoke: "invoke", CallBr: "callbr", Resume: "resume", CatchSwitch: "catchswitch", CatchRet: "catchret",
	CleanupRet: "cleanupret", Unreachable: "unreachable", Add: "add", Sub: "sub", Mul: "mul", UDiv: "udiv",
	SDiv: "sdiv", URem: "urem", SRem: "srem", Shl: "shl", LShr: "lshr", AShr: "ashr", And: "and", Or: "or",
	Xor: "xor", FAdd: "fadd", FSub: "fsub", FMul: "fmul", FDiv: "fdiv", FRem: "frem", Trunc: "trunc", ZExt: "zext",
	SExt: "sext", FPTrunc: "fptrunc", FPExt: "fpext", FPToUI: "fptoui", FPToSI: "fptosi", UIToFP: "uitofp",
	SIToFP: "sitofp", PtrToInt: "ptrtoint", PtrToAddr: "ptrtoaddr", IntToPtr: "inttoptr", BitCast: "bitcast",
	AddrSpaceCast: "addrspacecast", FNeg: "fneg", Freeze: "freeze", ICmp: "icmp", FCmp: "fcmp", Select: "select",
	Phi: "phi", Alloca: "alloca", Load: "load", Store: "store", GEP: "getelementptr", Fence: "fence",
	CmpXchg: "cmpxchg", AtomicRMW: "atomicrmw", ExtractElement: "extractelement", InsertElement: "insertelement",
	ShuffleVector: "shufflevector", ExtractValue: "extractvalue", InsertValue: "insertvalue", Call: "call",
	VAArg: "va_arg", LandingPad: "landingpad", CatchPad: "catchpad", CleanupPad: "cleanuppad",
}

// String returns the instruction's keyword.
func (op Op) String() string { return opNames[op] }

// IsTerminator reports whether op ends a block.
func (op Op) IsTerminator() bool { return op >= Ret && op <= Unreachable }

// IsBinary reports whether op is an integer or floating-point operation on two values of one type.
func (op Op) IsBinary() bool { return op >= Add && op <= FRem }

// IsCast reports whether op converts one value to another type.
func (op Op) IsCast() bool { return op >= Trunc && op <= AddrSpaceCast }

// IsShift reports whether op is shl, lshr or ashr.
func (op Op) IsShift() bool { return op >= Shl && op <= AShr }

// IsDivision reports whether op is an integer quotient or remainder.
func (op Op) IsDivision() bool { return op >= UDiv && op <= SRem }

// IsCall reports whether op is call, invoke or callbr.
func (op Op) IsCall() bool { return op == Call || op == Invoke || op == CallBr }

// IsCommutative reports whether the operands of a binary operation can be swapped.
func (op Op) IsCommutative() bool {
	return op == Add || op == Mul || op == And || op == Or || op == Xor || op == FAdd || op == FMul
}

// Flags are an instruction's keywords that take no argument.
type Flags uint32

// The flags. On a GEP, InBounds implies NUSW, and both bits are set.
const (
	NUW Flags = 1 << iota
	NSW
	Exact
	Disjoint
	NNeg
	SameSign
	InBounds
	NUSW
	NNaN
	NInf
	NSZ
	ARcp
	Contract
	AFn
	Reassoc
	Volatile
	Weak
	Cleanup
	Tail
	MustTail
	NoTail
	InAlloca
	SwiftError

	Fast        = NNaN | NInf | NSZ | ARcp | Contract | AFn | Reassoc
	PoisonFlags = NUW | NSW | Exact | Disjoint | NNeg | SameSign | InBounds | NUSW | NNaN | NInf
)

// Has reports whether all of want are set.
func (f Flags) Has(want Flags) bool { return f&want == want }

// Pred is the predicate of a compare.
type Pred uint8

// The predicates. The floating-point ones are bit sets: 1 equal, 2 greater, 4 less, 8 unordered.
const (
	FFalse Pred = iota
	FOEQ
	FOGT
	FOGE
	FOLT
	FOLE
	FONE
	FORD
	FUNO
	FUEQ
	FUGT
	FUGE
	FULT
	FULE
	FUNE
	FTrue
	EQ
	NE
	UGT
	UGE
	ULT
	ULE
	SGT
	SGE
	SLT
	SLE
)

var predNames = [...]string{
	"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une", "true",
	"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
}

// String returns the predicate's keyword.
func (p Pred) String() string { return predNames[p] }

// IsSigned reports whether p orders integers as signed.
func (p Pred) IsSigned() bool { return p >= SGT }

// IsUnsigned reports whether p orders integers as unsigned.
func (p Pred) IsUnsigned() bool { return p >= UGT && p <= ULE }

// IsEquality reports whether p is eq or ne.
func (p Pred) IsEquality() bool { return p == EQ || p == NE }

// Inverse returns the predicate that holds exactly when p does not.
func (p Pred) Inverse() Pred {
	if p <= FTrue {
		return p ^ FTrue
	}
	return [...]Pred{NE, EQ, ULE, ULT, UGE, UGT, SLE, SLT, SGE, SGT}[p-EQ]
}

// Swapped returns the predicate that gives the same answer with the operands exchanged.
func (p Pred) Swapped() Pred {
	if p <= FTrue {
		return p&FUEQ | p&FOGT<<1 | p&FOLT>>1
	}
	return [...]Pred{EQ, NE, ULT, ULE, UGT, UGE, SLT, SLE, SGT, SGE}[p-EQ]
}

// Holds evaluates an integer predicate.
func (p Pred) Holds(a, b Int) bool {
	switch p {
	case EQ:
		return a.Eq(b)
	case NE:
		return !a.Eq(b)
	case ULT:
		return a.ULT(b)
	case ULE:
		return a.ULE(b)
	case SLT:
		return a.SLT(b)
	case SLE:
		return a.SLE(b)
	case UGT, UGE, SGT, SGE:
		return p.Swapped().Holds(b, a)
	}
	panic("ir: Holds needs an integer predicate, not " + p.String())
}

// Package mir reads the machine IR that llc prints with -stop-after or -stop-before, for any target and for
// releases 13 to 22. It records what is written and knows the meaning of no opcode but COPY.
//
// All strings are slices of the text that was parsed, so holding on to one keeps the whole text alive.
package mir

// Function is one machine function.
type Function struct {
	Name      string // without quotes; empty for a numbered function such as @0
	LiveIns   []LiveIn
	Constants []Constant // the constant pool, indexed by the Int of a PoolEntry operand
	// Stack and FixedStack are indexed by the Int of a StackSlot and a FixedStackSlot operand.
	Stack, FixedStack []StackObject
	Blocks            []*Block

	defs []*Instr // by virtual register; nil unless there is exactly one definition
}

// LiveIn is a physical register that carries a value into the function.
type LiveIn struct {
	Register string // without the "$"
	Virtual  int    // the virtual register that receives it, or -1
}

// Constant is an entry of the constant pool.
type Constant struct {
	Value string // a typed IR constant such as "i32 7", or a target's own notation
	Align int64
}

// StackObject is a slot of the frame: a variable, a spill, or an argument passed in memory.
type StackObject struct {
	Name                string
	Offset, Size, Align int64
}

// Block is a machine basic block.
type Block struct {
	Number int
	// Name is that of the IR block it came from, or the number of an unnamed one. Several blocks may share it,
	// and it is empty for a block that the back end made up.
	Name   string
	Instrs []*Instr
}

// Instr is a machine instruction.
type Instr struct {
	Opcode   string
	Defs     []Operand // left of the "="
	Args     []Operand // the explicit operands, in order
	Implicit []Operand // the implicit and implicit-def operands
	Mem      []MemOperand
	Block    *Block
	Text     string // the line as printed, without its indent
}

// Kind tells what an operand is.
type Kind uint8

// The kinds of operand.
const (
	Other          Kind = iota // anything else, such as a register mask or a float; Name holds its text
	Virtual                    // %5; Int is the number
	Physical                   // $r0; Name is "r0"
	NoRegister                 // $noreg
	Immediate                  // Int is the value
	BlockRef                   // %bb.2; Int is the number
	Global                     // @g + 8; Name is "g" and Offset 8
	Symbol                     // &memcpy; Name is "memcpy"
	PoolEntry                  // %const.1; Int is the index
	StackSlot                  // %stack.0; Int is the index
	FixedStackSlot             // %fixed-stack.0; Int is the index
	JumpTable                  // %jump-table.0; Int is the index
)

// Operand is an operand of an instruction.
type Operand struct {
	Kind        Kind
	IsDef       bool
	IsUndef     bool
	Int         int64
	Offset      int64 // added to a Global, Symbol or PoolEntry
	Name        string
	Class       string // the register class, which is printed on the definition of a virtual register
	SubRegister string // the "sub_vrm1_0" of %5.sub_vrm1_0
	TargetFlags string // the "riscv-hi" of target-flags(riscv-hi)
}

// MemOperand describes memory that an instruction touches.
type MemOperand struct {
	IsLoad, IsStore, IsVolatile, IsAtomic bool
	// Bits is the size, or -1 if it is unknown. It is a multiple of vscale if IsScalable is set.
	Bits       int64
	IsScalable bool
	Align      int64 // in bytes, of the address itself
	// Base is the object as printed ("%ir.p", "%stack.0", "constant-pool", "@g"), or empty if it is unknown.
	Base   string
	Offset int64
}

// Def returns the instruction that defines a virtual register. It returns nil for any other operand, and for a
// register with no definition or with several, as happens once the function has left SSA form.
func (f *Function) Def(op Operand) *Instr {
	if op.Kind != Virtual || op.Int < 0 || op.Int >= int64(len(f.defs)) {
		return nil
	}
	return f.defs[op.Int]
}

// Result returns the position of the virtual register op among the instruction's Defs, or -1.
func (in *Instr) Result(op Operand) int {
	for i, def := range in.Defs {
		if def.Kind == Virtual && op.Kind == Virtual && def.Int == op.Int {
			return i
		}
	}
	return -1
}

package ir

// Metadata is a metadata node. Nodes point at each other and get their numbers when a module is printed. They are
// never changed once built, so modules may share them.
type Metadata struct {
	Kind     string // "" for a tuple, else the name of a specialised node such as DILocation
	Distinct bool
	Fields   []Field

	numbered bool // in the text that it was parsed from, so it may be part of a cycle
}

// OperandKind is the Kind of a node that only wraps a call's metadata argument that is no node: a string or a value.
const OperandKind = "operand"

// isInline reports whether the node is written where it is used, and so has no number.
func (n *Metadata) isInline() bool {
	return n.Kind == OperandKind || n.Kind == "DIArgList" || n.Kind == "DIExpression"
}

// Field is an operand of a metadata node: exactly one of Node, Value and Text is set.
type Field struct {
	Key   string // in a specialised node
	Node  *Metadata
	Value *Value
	Text  string // anything else as it was written: null, !"string", 12, DW_TAG_member
}

// Attachment is metadata on an instruction or global, such as !range.
type Attachment struct {
	Kind string // without the !
	Node *Metadata
}

// NamedMetadata is a module's list such as !llvm.module.flags.
type NamedMetadata struct {
	Name  string
	Nodes []*Metadata
}

// DebugRecord is a line such as #dbg_value(...). Its operands are not uses.
type DebugRecord struct {
	Kind   string
	Fields []Field
}

package ir

import (
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"weak"
)

// TypeKind tells the kinds of type apart.
type TypeKind uint8

// The kinds of type.
const (
	VoidKind TypeKind = iota
	IntKind
	FloatKind
	PointerKind
	VectorKind
	ArrayKind
	StructKind
	FuncKind
	LabelKind
	MetadataKind
	TokenKind
	TargetKind // target("...") and x86_amx, carried by their spelling
)

// Type is an LLVM type. Types are interned and immutable: obtain them from the constructors and compare with ==.
type Type struct {
	Kind     TypeKind
	Scalable bool    // vector: Len is multiplied by vscale
	Packed   bool    // struct
	Opaque   bool    // named struct without a body
	Variadic bool    // function
	Bits     int     // width of an integer or floating-point type
	Len      int     // lanes of a vector, elements of an array
	Space    int     // address space of a pointer
	Name     string  // of a named struct, without the %
	Elem     *Type   // element of a vector or array; result of a function
	Fields   []*Type // fields of a struct; parameters of a function

	text string
	id   uint64

	// Measures of the type with every named struct written out, to refuse absurd ones at once.
	depth    int
	parts    float64
	maxBytes float64
	hasNamed bool // its spelling mentions a named struct
	unsized  bool
	scales   bool // it is or holds a scalable vector
}

// The types that take no parameters, and the common integers.
var (
	Void         = intern(Type{Kind: VoidKind, text: "void"})
	Label        = intern(Type{Kind: LabelKind, text: "label"})
	MetadataType = intern(Type{Kind: MetadataKind, text: "metadata"})
	Token        = intern(Type{Kind: TokenKind, text: "token"})
	Ptr          = intern(Type{Kind: PointerKind, text: "ptr"})

	Half     = intern(Type{Kind: FloatKind, Bits: 16, text: "half"})
	BFloat   = intern(Type{Kind: FloatKind, Bits: 16, text: "bfloat"})
	Float    = intern(Type{Kind: FloatKind, Bits: 32, text: "float"})
	Double   = intern(Type{Kind: FloatKind, Bits: 64, text: "double"})
	X86FP80  = intern(Type{Kind: FloatKind, Bits: 80, text: "x86_fp80"})
	FP128    = intern(Type{Kind: FloatKind, Bits: 128, text: "fp128"})
	PPCFP128 = intern(Type{Kind: FloatKind, Bits: 128, text: "ppc_fp128"})

	I1   = IntType(1)
	I8   = IntType(8)
	I16  = IntType(16)
	I32  = IntType(32)
	I64  = IntType(64)
	I128 = IntType(128)
)

var narrowInts = func() (table [257]*Type) {
	for bits := 1; bits < len(table); bits++ {
		table[bits] = internInt(bits)
	}
	return table
}()

func internInt(bits int) *Type {
	return intern(Type{Kind: IntKind, Bits: bits, text: "i" + strconv.Itoa(bits)})
}

// IntType returns the integer type of the given width.
func IntType(bits int) *Type {
	if bits < len(narrowInts) {
		return narrowInts[bits]
	}
	return internInt(bits)
}

// PointerType returns the pointer type of an address space.
func PointerType(space int) *Type {
	if space == 0 {
		return Ptr
	}
	return intern(Type{Kind: PointerKind, Space: space})
}

// VectorType returns <lanes x elem>.
func VectorType(lanes int, elem *Type) *Type {
	return intern(Type{Kind: VectorKind, Len: lanes, Elem: elem})
}

// ScalableType returns <vscale x lanes x elem>.
func ScalableType(lanes int, elem *Type) *Type {
	return intern(Type{Kind: VectorKind, Len: lanes, Elem: elem, Scalable: true})
}

// ArrayType returns [length x elem].
func ArrayType(length int, elem *Type) *Type {
	return intern(Type{Kind: ArrayKind, Len: length, Elem: elem})
}

// StructType returns a struct type: a literal one if name is empty. Named structs are equal if name and body are.
func StructType(name string, packed bool, fields ...*Type) *Type {
	return intern(Type{Kind: StructKind, Name: name, Packed: packed, Fields: fields})
}

// OpaqueStructType returns a named struct without a body.
func OpaqueStructType(name string) *Type {
	return intern(Type{Kind: StructKind, Name: name, Opaque: true})
}

// FuncType returns a function type.
func FuncType(result *Type, variadic bool, params ...*Type) *Type {
	return intern(Type{Kind: FuncKind, Elem: result, Variadic: variadic, Fields: params})
}

// TargetType returns a target's own type, given its whole spelling.
func TargetType(spelling string) *Type {
	return intern(Type{Kind: TargetKind, text: spelling})
}

// String spells the type as LLVM does; a named struct is its name.
func (t *Type) String() string { return t.text }

// IsInt reports whether t is a scalar integer.
func (t *Type) IsInt() bool { return t.Kind == IntKind }

// IsFloat reports whether t is a scalar floating-point type.
func (t *Type) IsFloat() bool { return t.Kind == FloatKind }

// IsPointer reports whether t is a scalar pointer.
func (t *Type) IsPointer() bool { return t.Kind == PointerKind }

// IsVector reports whether t is a fixed or scalable vector.
func (t *Type) IsVector() bool { return t.Kind == VectorKind }

// IsAggregate reports whether t is an array or a struct.
func (t *Type) IsAggregate() bool { return t.Kind == ArrayKind || t.Kind == StructKind }

// Scalar returns the lane type of a vector, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.Kind == VectorKind {
		return t.Elem
	}
	return t
}

// WithScalar returns a vector of t's shape with other lanes, or scalar itself if t is no vector.
func (t *Type) WithScalar(scalar *Type) *Type {
	if t.Kind != VectorKind {
		return scalar
	}
	return intern(Type{Kind: VectorKind, Len: t.Len, Elem: scalar, Scalable: t.Scalable})
}

// Member returns the type of field or element i.
func (t *Type) Member(i int) *Type {
	if t.Kind == StructKind {
		return t.Fields[i]
	}
	return t.Elem
}

// Members returns the number of fields, elements or (minimum) lanes.
func (t *Type) Members() int {
	if t.Kind == StructKind {
		return len(t.Fields)
	}
	return t.Len
}

// Body spells a struct's fields, as they stand in its definition.
func (t *Type) Body() string {
	if t.Opaque {
		return "opaque"
	}
	body := "{}"
	if len(t.Fields) > 0 {
		body = "{ " + joinTypes(t.Fields) + " }"
	}
	if t.Packed {
		return "<" + body + ">"
	}
	return body
}

func (t *Type) spell() string {
	switch t.Kind {
	case PointerKind:
		return "ptr addrspace(" + strconv.Itoa(t.Space) + ")"
	case VectorKind:
		if t.Scalable {
			return "<vscale x " + strconv.Itoa(t.Len) + " x " + t.Elem.text + ">"
		}
		return "<" + strconv.Itoa(t.Len) + " x " + t.Elem.text + ">"
	case ArrayKind:
		return "[" + strconv.Itoa(t.Len) + " x " + t.Elem.text + "]"
	case StructKind:
		if t.Name == "" {
			return t.Body()
		}
		if _, err := strconv.ParseUint(t.Name, 10, 32); err == nil {
			return "%" + t.Name
		}
		return "%" + QuoteName(t.Name)
	}
	params := joinTypes(t.Fields)
	if t.Variadic && params != "" {
		params += ", "
	}
	if t.Variadic {
		params += "..."
	}
	return t.Elem.text + " (" + params + ")"
}

func joinTypes(types []*Type) string {
	texts := make([]string, len(types))
	for i, t := range types {
		texts[i] = t.text
	}
	return strings.Join(texts, ", ")
}

type typeKey struct {
	kind                               TypeKind
	scalable, packed, opaque, variadic bool
	length, space                      int
	elem                               uint64
	name, text, fields                 string
}

// The table holds types weakly, so that a long campaign does not keep every struct it ever drew.
var interned = struct {
	sync.Mutex
	types  map[typeKey]weak.Pointer[Type]
	lastID uint64
}{types: map[typeKey]weak.Pointer[Type]{}}

// recent holds types by a hash of their parts. Most are asked for again and again, and are found here without a lock.
var recent [1 << 10]atomic.Pointer[Type]

func intern(t Type) *Type {
	if t.Name != "" || t.text != "" {
		return lookUpType(t)
	}
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(t.Kind) + uint64(t.Len)<<8
	if t.Elem != nil {
		hash = hash*odd + t.Elem.id
	}
	for _, field := range t.Fields {
		hash = hash*odd + field.id
	}
	slot := &recent[hash*odd>>32%uint64(len(recent))]
	known := slot.Load()
	if known == nil || !known.hasPartsOf(&t) {
		known = lookUpType(t)
		slot.Store(known)
	}
	return known
}

func (t *Type) hasPartsOf(u *Type) bool {
	return t.Kind == u.Kind && t.Len == u.Len && t.Elem == u.Elem && t.Space == u.Space && t.Scalable == u.Scalable &&
		t.Packed == u.Packed && t.Opaque == u.Opaque && t.Variadic == u.Variadic && slices.Equal(t.Fields, u.Fields)
}

func lookUpType(t Type) *Type {
	key := typeKey{kind: t.Kind, scalable: t.Scalable, packed: t.Packed, opaque: t.Opaque, variadic: t.Variadic,
		length: t.Len, space: t.Space, name: t.Name, text: t.text}
	if t.Elem != nil {
		key.elem = t.Elem.id
	}
	ids := make([]byte, 0, 64)
	for _, field := range t.Fields {
		ids = append(strconv.AppendUint(ids, field.id, 36), ',')
	}
	key.fields = string(ids)

	interned.Lock()
	defer interned.Unlock()
	if known := interned.types[key].Value(); known != nil {
		return known
	}
	fresh := new(Type)
	*fresh = t
	// The names may be slices of a whole source file, which they must not keep alive.
	fresh.Name, fresh.text = strings.Clone(t.Name), strings.Clone(t.text)
	key.name, key.text = fresh.Name, fresh.text
	fresh.Fields = append([]*Type(nil), t.Fields...)
	interned.lastID++
	fresh.id = interned.lastID
	if fresh.text == "" {
		fresh.text = fresh.spell()
	}
	fresh.measure()
	interned.types[key] = weak.Make(fresh)
	runtime.AddCleanup(fresh, forgetType, key)
	return fresh
}

func (t *Type) measure() {
	t.parts, t.maxBytes = 1, float64(t.Bits/8+16)
	t.hasNamed, t.scales = t.Name != "", t.Scalable
	t.unsized = t.Opaque || t.Kind == VoidKind || t.Kind >= FuncKind && t.Kind != TargetKind
	add := func(member *Type, count int) {
		t.depth = max(t.depth, member.depth+1)
		t.parts += member.parts
		t.maxBytes += member.maxBytes * float64(count)
		t.hasNamed, t.unsized = t.hasNamed || member.hasNamed, t.unsized || member.unsized
		t.scales = t.scales || member.scales
	}
	if t.Elem != nil {
		add(t.Elem, t.Len)
	}
	for _, field := range t.Fields {
		add(field, 1)
	}
}

// IsSized reports whether values of the type can be kept in memory.
func (t *Type) IsSized() bool { return !t.unsized }

func forgetType(key typeKey) {
	interned.Lock()
	defer interned.Unlock()
	if interned.types[key].Value() == nil {
		delete(interned.types, key)
	}
}

package ir

import (
	"iter"
	"slices"
	"strconv"
)

// Module is one translation unit.
type Module struct {
	// Filename is the name that the module was parsed under, for messages.
	Filename       string
	SourceFilename string
	Triple         string
	// Layout is never nil. Its Text is empty if the module names none.
	Layout  *Layout
	Asm     []string
	Comdats []Comdat
	Globals []*Global // variables, aliases and ifuncs
	Funcs   []*Func   // definitions and declarations
	Named   []NamedMetadata

	symbols map[string]*Global
}

// Comdat is a $name = comdat kind line.
type Comdat struct{ Name, Selection string }

// GlobalKind tells the kinds of symbol apart.
type GlobalKind uint8

// The kinds of symbol.
const (
	Variable GlobalKind = iota
	Function
	Alias
	IFunc
)

// Global is a symbol of a module.
type Global struct {
	Kind        GlobalKind
	Name        string // without the @
	Module      *Module
	Ref         *Value // the symbol's address, as an operand
	Func        *Func  // if Kind is Function
	ValueType   *Type  // of a variable's content; a function's signature
	Init        *Value // a variable's initial value (nil if external), or an alias's target
	Constant    bool
	DSOLocal    bool
	Linkage     string // "" is external
	Visibility  string
	ThreadLocal string // "", or the model; "generaldynamic" if none is written
	Align       uint64
	Comdat      string
	Attrs       Attrs
	Meta        []Attachment
	Line        int

	Unnamed               bool   // written as a number, which Name holds; the printer numbers such symbols afresh
	DLLStorage            string // dllimport or dllexport
	UnnamedAddr           string // unnamed_addr or local_unnamed_addr
	ExternallyInitialized bool
	// Properties are carried as written: section "x", partition "x", code_model "x", gc "x", no_sanitize_address.
	Properties []string

	selection string // of the comdat, so that cloning one symbol need not search the module's list
}

// NewModule returns an empty module.
func NewModule() *Module {
	return &Module{Layout: defaultLayout(), symbols: map[string]*Global{}}
}

// Lookup returns the symbol with the name, or nil.
func (m *Module) Lookup(name string) *Global { return m.symbols[name] }

// Func returns the function with the name, or nil.
func (m *Module) Func(name string) *Func {
	if g := m.symbols[name]; g != nil {
		return g.Func
	}
	return nil
}

// Definitions returns the functions that have a body.
func (m *Module) Definitions() []*Func {
	return slices.DeleteFunc(slices.Clone(m.Funcs), (*Func).IsDeclaration)
}

// NewGlobal adds a variable. If the name is taken, it gets a suffix.
func (m *Module) NewGlobal(name string, content *Type, init *Value) *Global {
	g := &Global{Kind: Variable, ValueType: content, Init: init}
	m.register(g, name)
	m.Globals = append(m.Globals, g)
	return g
}

// NewFunc adds a function without a body. If the name is taken, it gets a suffix.
func (m *Module) NewFunc(name string, signature *Type) *Func {
	return m.addFunc(&Func{Global: Global{Kind: Function, ValueType: signature}}, name)
}

func (m *Module) addFunc(f *Func, name string) *Func {
	f.Func = f
	m.register(&f.Global, name)
	signature := f.ValueType
	params := make([]Value, len(signature.Fields))
	f.Params = slices.Grow(f.Params, len(params))
	for i, t := range signature.Fields {
		params[i] = Value{Op: Param, Type: t, Index: i, ID: i, tracked: true}
		f.Params = append(f.Params, &params[i])
	}
	f.ParamAttrs = make([]Attrs, len(f.Params))
	f.numValues = len(f.Params)
	m.Funcs = append(m.Funcs, f)
	return f
}

// Declare returns the function with the name, and adds a declaration if there is none.
func (m *Module) Declare(name string, signature *Type) *Func {
	if f := m.Func(name); f != nil {
		return f
	}
	return m.NewFunc(name, signature)
}

func (m *Module) register(g *Global, name string) {
	g.Module, g.Name = m, name
	for n := len(m.symbols); m.symbols[g.Name] != nil; n++ {
		g.Name = name + "." + strconv.Itoa(n)
	}
	if g.Ref == nil {
		g.Ref = &Value{Op: GlobalRef, Type: Ptr, Global: g}
	}
	if g.Func != nil {
		g.Func.intrinsic = intrinsicName(g.Name)
	}
	m.symbols[g.Name] = g
}

// Rename gives the symbol another name, with a suffix if that is taken.
func (g *Global) Rename(name string) {
	delete(g.Module.symbols, g.Name)
	g.Unnamed = false
	g.Module.register(g, name)
}

// Erase removes the symbol from its module. Nothing may refer to it any more.
func (g *Global) Erase() {
	m := g.Module
	delete(m.symbols, g.Name)
	m.Globals = slices.DeleteFunc(m.Globals, func(other *Global) bool { return other == g })
	m.Funcs = slices.DeleteFunc(m.Funcs, func(other *Func) bool { return other == g.Func })
}

// Symbols walks the variables, aliases and ifuncs, and then the functions.
func (m *Module) Symbols() iter.Seq[*Global] {
	return func(yield func(*Global) bool) {
		for _, g := range m.Globals {
			if !yield(g) {
				return
			}
		}
		for _, f := range m.Funcs {
			if !yield(&f.Global) {
				return
			}
		}
	}
}

// isExternal reports whether the symbol is only declared.
func (g *Global) isExternal() bool {
	if g.Func != nil {
		return g.Func.IsDeclaration()
	}
	return g.Init == nil
}

// isIn reports whether the symbol belongs to m and has not been erased.
func (g *Global) isIn(m *Module) bool { return m.symbols[g.Name] == g }

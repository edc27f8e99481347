package ir

import (
	"fmt"
	"slices"
	"strings"
)

// ParseFragment is Parse for text that was cut out of a module, as Compiler Explorer shows it. It declares the symbols
// and comdats that are missing and drops references to missing attribute groups and metadata. Each repair is a phrase
// such as "declared the missing @f".
func ParseFragment(filename, text string) (m *Module, repairs []string, err error) {
	defer catch(&err)
	p := newParser(filename, text)
	p.fragment = true
	m = p.run()
	return m, p.repairs, nil
}

func (p *parser) repair() {
	p.declareMissing()
	var groups, comdats []string
	for _, use := range p.groupUses {
		if _, defined := p.groups[use.id]; !defined {
			p.groups[use.id], groups = nil, append(groups, "#"+use.id)
		}
	}
	for g := range p.module.Symbols() {
		if g.Comdat != "" && p.comdats[g.Comdat] == "" {
			p.comdats[g.Comdat], comdats = "any", append(comdats, "$"+g.Comdat)
			p.module.Comdats = append(p.module.Comdats, Comdat{g.Comdat, "any"})
		}
	}
	p.noteRepair("dropped the missing attribute group", groups)
	p.noteRepair("added the missing comdat", comdats)
	p.dropMissingMetadata()
}

func (p *parser) noteRepair(what string, names []string) {
	const shown = 4
	if len(names) == 0 {
		return
	}
	if len(names) > 1 {
		what += "s"
	}
	what += " " + strings.Join(names[:min(shown, len(names))], ", ")
	if len(names) > shown {
		what += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	p.repairs = append(p.repairs, what)
}

// declareMissing takes a function's signature from its first call. Any other symbol is a variable of unknown size.
func (p *parser) declareMissing() {
	calls := map[*Value]*Value{}
	for _, f := range p.module.Funcs {
		if f.Personality != nil {
			calls[f.Personality] = &Value{Elem: FuncType(I32, true), Extra: new(Extra)}
		}
		for v := range f.Instrs() {
			if v.Op.IsCall() && calls[v.Args[len(v.Args)-1]] == nil {
				calls[v.Args[len(v.Args)-1]] = v
			}
		}
	}
	var names []string
	for _, early := range p.earlyGlobals {
		if early.ref.Global != nil {
			continue
		}
		names = append(names, "@"+early.name.text)
		if call := calls[early.ref]; call != nil {
			f := &Func{Global: Global{Kind: Function, ValueType: call.Elem}, CallConv: call.Extra.CallConv}
			p.module.addFunc(f, p.claim(&f.Global, early.name, early.ref.Type.Space))
			continue
		}
		g := &Global{ValueType: ArrayType(0, I8)}
		p.module.register(g, p.claim(g, early.name, early.ref.Type.Space))
		p.module.Globals = append(p.module.Globals, g)
	}
	p.noteRepair("declared the missing symbol", names)
}

// brokenNodes returns the nodes that are missing or lead to one that is, and the numbers of the missing ones.
func (p *parser) brokenNodes() (broken map[*Metadata]bool, missing []int) {
	users := map[*Metadata][]*Metadata{}
	var link func(owner *Metadata)
	link = func(owner *Metadata) {
		for _, field := range owner.Fields {
			if field.Node == nil {
				continue
			}
			users[field.Node] = append(users[field.Node], owner)
			if !field.Node.numbered {
				link(field.Node)
			}
		}
	}
	var todo []*Metadata
	for id, slot := range p.nodes { // the order does not show in the result
		if link(&slot.node); !slot.defined {
			slot.defined, todo, missing = true, append(todo, &slot.node), append(missing, id)
		}
	}
	broken = map[*Metadata]bool{}
	for len(todo) > 0 {
		node := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; !broken[node] {
			broken[node], todo = true, append(todo, users[node]...)
		}
	}
	slices.Sort(missing)
	return broken, missing
}

func (p *parser) dropMissingMetadata() {
	broken, missing := p.brokenNodes()
	if len(missing) == 0 {
		return
	}
	var isBroken func(node *Metadata) bool
	isBroken = func(node *Metadata) bool {
		return node != nil && (broken[node] ||
			!node.numbered && slices.ContainsFunc(node.Fields, func(field Field) bool { return isBroken(field.Node) }))
	}
	debugInfoBroken := false
	prune := func(attached []Attachment) []Attachment {
		return slices.DeleteFunc(attached, func(attachment Attachment) bool {
			debugInfoBroken = debugInfoBroken || attachment.Kind == "dbg" && isBroken(attachment.Node)
			return isBroken(attachment.Node)
		})
	}
	m := p.module
	for g := range m.Symbols() {
		g.Meta = prune(g.Meta)
	}
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			if v.Meta = prune(v.Meta); v.Extra == nil {
				continue
			}
			for _, record := range v.Extra.Records {
				debugInfoBroken = debugInfoBroken || isBroken(&Metadata{Fields: record.Fields})
			}
			if v.Op == Call && v.Type == Void &&
				slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg.Op == MetadataValue && isBroken(arg.Extra.Node) }) {
				v.Erase()
			}
		}
	}
	for i := range m.Named {
		m.Named[i].Nodes = slices.DeleteFunc(m.Named[i].Nodes, isBroken)
	}
	if debugInfoBroken {
		m.StripDebugInfo()
	}
	names := make([]string, len(missing))
	for i, id := range missing {
		names[i] = fmt.Sprintf("!%d", id)
	}
	p.noteRepair("dropped what needs the missing metadata node", names)
}

// StripDebugInfo removes debug records, calls of llvm.dbg, source locations and compile units.
func (m *Module) StripDebugInfo() {
	isDebug := func(attached Attachment) bool { return attached.Kind == "dbg" || attached.Node.Kind != "" }
	for g := range m.Symbols() {
		g.Meta = slices.DeleteFunc(g.Meta, isDebug)
	}
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			if v.Meta = slices.DeleteFunc(v.Meta, isDebug); v.Extra != nil {
				v.Extra.Records = nil
			}
			if v.Op == Call && v.Type == Void && strings.HasPrefix(v.Intrinsic(), "dbg.") {
				v.Erase()
			}
		}
	}
	m.Named = slices.DeleteFunc(m.Named, func(named NamedMetadata) bool { return named.Name == "llvm.dbg.cu" })
}

package addrmode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// LLVM renumbers unnamed values, hands old names to new ones and gives stores none. So it gets the input in a
// form in which every value is called v<ID>_, and every access without a result carries its ID as metadata.
// A name that LLVM derives from a label ends in a digit or a suffix, and so is no label.

const tagKind = "lockstep"

// labeller labels the input itself for as long as LLVM needs it, which is cheaper than a copy.
type labeller struct {
	tags  []*ir.Metadata // by ID
	names []string       // by ID
	saved []unlabelled
}

type unlabelled struct {
	value *ir.Value
	name  string
	meta  []ir.Attachment
}

func label(funcs []*ir.Func) (restore func()) {
	l := new(labeller)
	for _, f := range funcs {
		l.label(f)
	}
	return l.restore
}

func (l *labeller) label(f *ir.Func) {
	for len(l.names) < f.NumValues() {
		l.names = append(l.names, "v"+strconv.Itoa(len(l.names))+"_")
	}
	add := func(v *ir.Value) {
		l.saved = append(l.saved, unlabelled{v, v.Name, v.Meta})
		if v.Type != ir.Void {
			v.Name = l.names[v.ID]
		} else {
			v.Meta = append(slices.Clip(v.Meta), ir.Attachment{Kind: tagKind, Node: l.tag(v.ID)})
		}
	}
	for _, param := range f.Params {
		add(param)
	}
	for v := range f.Instrs() {
		if v.Type != ir.Void || isAccess(v) {
			add(v)
		}
	}
}

func (l *labeller) restore() {
	for _, old := range l.saved {
		old.value.Name, old.value.Meta = old.name, old.meta
	}
	l.saved = nil
}

func (l *labeller) tag(id int) *ir.Metadata {
	for len(l.tags) <= id {
		l.tags = append(l.tags, &ir.Metadata{Fields: []ir.Field{{Value: ir.Const(ir.I32, int64(len(l.tags)))}}})
	}
	return l.tags[id]
}

// labelOf returns the ID that a value of LLVM's output had in the input, or -1.
func labelOf(v *ir.Value) int {
	if tag := v.Metadata(tagKind); tag != nil && len(tag.Fields) == 1 && tag.Fields[0].Value != nil {
		return int(tag.Fields[0].Value.Int.Int64())
	}
	if len(v.Name) > 2 && v.Name[0] == 'v' && strings.HasSuffix(v.Name, "_") {
		if id, err := strconv.Atoi(v.Name[1 : len(v.Name)-1]); err == nil {
			return id
		}
	}
	return -1
}

// version is the input, or what one side made of it.
type version struct {
	f *ir.Func
	// origins gives, by value ID, the input's value that it is; nil for a new one.
	origins []*ir.Value
	// values gives, by the ID of a value of the input, what became of it; nil if it is gone.
	values []*ir.Value
}

// relate matches the values of f with the input's, by the ID that idOf finds for each.
func relate(f *ir.Func, input []*ir.Value, idOf func(*ir.Value) int) *version {
	ver := &version{f: f, origins: make([]*ir.Value, f.NumValues()), values: make([]*ir.Value, len(input))}
	add := func(v *ir.Value) {
		if id := idOf(v); id >= 0 && id < len(input) && input[id] != nil {
			ver.origins[v.ID], ver.values[id] = input[id], v
		}
	}
	for _, param := range f.Params {
		add(param)
	}
	for v := range f.Instrs() {
		add(v)
	}
	return ver
}

func (ver *version) isNew(v *ir.Value) bool { return v.IsConstant() || ver.origins[v.ID] == nil }

func ownID(v *ir.Value) int { return v.ID }

// valuesByID lists a function's parameters and instructions.
func valuesByID(f *ir.Func) []*ir.Value {
	values := make([]*ir.Value, f.NumValues())
	for _, param := range f.Params {
		values[param.ID] = param
	}
	for v := range f.Instrs() {
		values[v.ID] = v
	}
	return values
}

// unlabel gives LLVM's output the input's names back, for people to read.
func (ver *version) unlabel() {
	for id, v := range ver.values {
		if v == nil {
			continue
		}
		v.Name = ver.origins[v.ID].Name
		if at := len(v.Meta) - 1; at >= 0 && v.Meta[at].Kind == tagKind && labelOf(v) == id {
			v.Meta = v.Meta[:at]
		}
	}
}

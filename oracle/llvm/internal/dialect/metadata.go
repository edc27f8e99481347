package dialect

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// respellMetadata edits nodes in place, so m must be a clone.
func respellMetadata(m *ir.Module, major int, respellConstant func(*ir.Value) *ir.Value) {
	var todo []*ir.Metadata
	seen := map[*ir.Metadata]bool{}
	visit := func(node *ir.Metadata) {
		if node != nil && !seen[node] {
			seen[node], todo = true, append(todo, node)
		}
	}
	attachments := func(attached []ir.Attachment) []ir.Attachment {
		return slices.DeleteFunc(attached, func(attachment ir.Attachment) bool {
			visit(attachment.Node)
			return isNewerAttachment(attachment, major)
		})
	}
	fields := func(list []ir.Field) {
		for i, field := range list {
			visit(field.Node)
			list[i].Value = mapConstant(field.Value, respellConstant)
		}
	}
	for _, named := range m.Named {
		for _, node := range named.Nodes {
			if visit(node); named.Name == "llvm.module.flags" && major < 15 {
				respellFlag(node)
			}
		}
	}
	for g := range m.Symbols() {
		g.Meta = attachments(g.Meta)
	}
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			if v.Meta = attachments(v.Meta); v.Extra == nil {
				continue
			}
			for _, record := range v.Extra.Records {
				if fields(record.Fields); major < 19 {
					recordAsCall(record, v)
				}
			}
			if major < 19 {
				v.Extra.Records = nil
			}
		}
	}
	for len(todo) > 0 {
		node := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		node.Fields = slices.DeleteFunc(node.Fields, func(field ir.Field) bool {
			return debugFieldSince[field.Key] > major || major < 19 && field.Text == `!"expected"` ||
				major < 21 && node.Kind == "DILabel" && field.Key == "column"
		})
		if len(node.Fields) > 0 && node.Kind == "DIDerivedType" && node.Fields[0].Text == "DW_TAG_variable" && major < 18 {
			node.Fields[0].Text = "DW_TAG_member" // as a static member was described then
		}
		fields(node.Fields)
	}
}

func isNewerAttachment(attachment ir.Attachment, major int) bool {
	fields := attachment.Node.Fields
	return attachment.Kind == "DIAssignID" && major < 19 ||
		attachment.Kind == "prof" && major < 21 && len(fields) > 0 && fields[0].Text == `!"unknown"`
}

// respellFlag replaces the merging behaviour Min of LLVM 15, which only linking looks at, with Max.
func respellFlag(flag *ir.Metadata) {
	if len(flag.Fields) > 0 && ir.Same(flag.Fields[0].Value, ir.Const(ir.I32, 8)) {
		flag.Fields[0].Value = ir.Const(ir.I32, 7)
	}
}

// recordAsCall writes a debug record as the intrinsic of LLVM 18 and earlier. An assignment becomes a plain value.
func recordAsCall(record ir.DebugRecord, before *ir.Value) {
	kind, count := strings.TrimPrefix(record.Kind, "dbg_"), 3
	switch kind {
	case "label":
		count = 1
	case "assign":
		kind = "value"
	case "declare_value":
		return
	}
	if len(record.Fields) <= count || record.Fields[len(record.Fields)-1].Node == nil {
		return
	}
	args := make([]*ir.Value, count)
	for i, field := range record.Fields[:count] {
		node := field.Node
		if node == nil {
			node = &ir.Metadata{Kind: ir.OperandKind, Fields: []ir.Field{field}}
		}
		args[i] = &ir.Value{Op: ir.MetadataValue, Type: ir.MetadataType, Extra: &ir.Extra{Node: node}}
	}
	call := ir.Before(before).Intrinsic("dbg."+kind, nil, ir.Void, args...)
	call.Meta = []ir.Attachment{{Kind: "dbg", Node: record.Fields[len(record.Fields)-1].Node}}
}

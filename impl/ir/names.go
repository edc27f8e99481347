package ir

import (
	"hash/maphash"
	"math/bits"
	"slices"
	"strconv"
)

// Names holds the names under which a function's values and blocks are printed. It is valid until the next edit.
type Names struct {
	fn     *Func
	values []printedName // by ID
	blocks []printedName
	taken  []string // a hash table, which is much cheaper to make and to empty than a map
}

// printedName is a number if text is empty.
type printedName struct {
	text   string
	number int
}

// NamesOf numbers the unnamed values and blocks of f, and makes the other names unique. Of those that share a name,
// the oldest keeps it and the others get a rising number as a suffix, as in LLVM.
func NamesOf(f *Func) *Names {
	names := new(Names)
	names.assign(f)
	return names
}

func resized[T any](table []T, n int) []T {
	table = slices.Grow(table[:0], n)[:n]
	clear(table)
	return table
}

func (n *Names) assign(f *Func) {
	n.fn, n.values, n.blocks = f, resized(n.values, f.numValues), resized(n.blocks, f.numBlocks)
	next, named := 0, 0
	give := func(slot *printedName, name string) {
		if *slot = (printedName{name, next}); name == "" {
			next++
		} else {
			named++
		}
	}
	for _, param := range f.Params {
		give(&n.values[param.ID], param.Name)
	}
	for _, b := range f.Blocks {
		give(&n.blocks[b.ID], b.Name)
		for v := b.first; v != nil; v = v.next {
			if v.Type != Void {
				give(&n.values[v.ID], v.Name)
			}
		}
	}
	if named > 1 {
		n.makeUnique(named)
	}
}

var nameSeed = maphash.MakeSeed()

// claim takes a name, and reports whether it was free.
func (n *Names) claim(name string) bool {
	for at := maphash.String(nameSeed, name); ; at++ {
		switch slot := &n.taken[at&uint64(len(n.taken)-1)]; *slot {
		case name:
			return false
		case "":
			*slot = name
			return true
		}
	}
}

func (n *Names) makeUnique(count int) {
	n.taken = resized(n.taken, 1<<bits.Len(uint(count+count/2)))
	var clashes []*printedName
	for _, table := range [...][]printedName{n.values, n.blocks} {
		for i := range table {
			if table[i].text != "" && !n.claim(table[i].text) {
				clashes = append(clashes, &table[i])
			}
		}
	}
	suffix := 0
	for _, slot := range clashes {
		for base, free := slot.text, false; !free; free = n.claim(slot.text) {
			suffix++
			slot.text = base + strconv.Itoa(suffix)
		}
	}
}

func (name printedName) appendTo(out []byte) []byte {
	if name.text == "" {
		return strconv.AppendInt(out, int64(name.number), 10)
	}
	return append(out, QuoteName(name.text)...)
}

// holds reports whether v is one of the function's parameters or instructions.
func (f *Func) holds(v *Value) bool {
	if v.Op == Param {
		return v.Index < len(f.Params) && f.Params[v.Index] == v
	}
	return v.Block != nil && v.Block.Func == f
}

// Value spells v as an operand without its type: %x, %3, %"a b", @g or 7.
func (n *Names) Value(v *Value) string {
	p := printer{names: n, standalone: true}
	p.operand(v)
	return string(p.out)
}

// Block spells b as an operand: %entry or %3.
func (n *Names) Block(b *Block) string {
	p := printer{names: n}
	p.blockName(b)
	return string(p.out)
}

// Instr returns an instruction's line without the indentation. Unlike Value.String it does not walk the function.
func (n *Names) Instr(v *Value) string {
	p := printer{names: n, standalone: true}
	p.instruction(v)
	return string(p.out)
}

// ValueName returns the unique name of a parameter or instruction without % or quotes, or "" if it is numbered.
func (n *Names) ValueName(v *Value) string { return n.values[v.ID].text }

// BlockName is ValueName for a block.
func (n *Names) BlockName(b *Block) string { return n.blocks[b.ID].text }

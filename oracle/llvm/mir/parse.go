package mir

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// spareNumbers is how many register and slot numbers a text may leave unused, besides a few for each of its bytes.
// The numbers index tables, and damaged text must not exhaust memory.
const spareNumbers = 1 << 18

// Parse reads the machine functions in llc's output, in order. It fails on text that is malformed or cut short,
// naming the line.
func Parse(text string) ([]*Function, error) {
	p := parser{rest: text, numbers: spareNumbers + 4*int64(len(text))}
	if strings.HasPrefix(text, "--- |") {
		end := strings.Index(text, "\n...\n")
		if end < 0 {
			return nil, errors.New("MIR line 1: the IR module does not end")
		}
		p.line = strings.Count(text[:end+1], "\n")
		p.rest = text[end+1:]
	}
	for p.rest != "" {
		if err := p.readLine(p.nextLine()); err != nil {
			return nil, fmt.Errorf("MIR line %d: %w", p.line, err)
		}
	}
	if p.fn != nil {
		return nil, fmt.Errorf("MIR line %d: function %q does not end", p.line, p.fn.Name)
	}
	return p.functions, nil
}

type parser struct {
	rest      string
	line      int
	numbers   int64 // how many entries the tables may still get
	functions []*Function

	fn      *Function
	section string // the top-level YAML key being read
	block   *Block
	pending []*Instr // of block

	instrs   slab[Instr]
	lists    slab[*Instr]
	operands slab[Operand]
	mems     slab[MemOperand]
	// Reused from one instruction to the next.
	explicit, implicit []Operand
	memory             []MemOperand
}

// slab hands out small slices of large allocations.
type slab[T any] struct{ free []T }

func (s *slab[T]) take(n int) []T {
	if n > len(s.free) {
		s.free = make([]T, max(n, 256))
	}
	out := s.free[:n:n]
	s.free = s.free[n:]
	return out
}

func (s *slab[T]) clone(items []T) []T {
	if len(items) == 0 {
		return nil
	}
	out := s.take(len(items))
	copy(out, items)
	return out
}

func (p *parser) nextLine() string {
	var line string
	line, p.rest, _ = strings.Cut(p.rest, "\n")
	p.line++
	return line
}

func (p *parser) readLine(line string) error {
	switch {
	case line == "" || line[0] == '#':
		return nil
	case line == "---" || line == "...":
		return p.endFunction()
	case line[0] != ' ':
		return p.readKey(line)
	case p.fn == nil:
		return fmt.Errorf("%q is outside any function", line)
	}
	text := strings.TrimLeft(line, " ")
	switch p.section {
	case "body":
		return p.readBody(text, len(line)-len(text))
	case "liveins":
		return p.readLiveIn(p.wholeMapping(text))
	case "stack":
		return p.readStackObject(&p.fn.Stack, p.wholeMapping(text))
	case "fixedStack":
		return p.readStackObject(&p.fn.FixedStack, p.wholeMapping(text))
	case "constants":
		return p.readConstant(text)
	}
	return nil
}

func (p *parser) readKey(line string) error {
	key, value, ok := strings.Cut(line, ":")
	if !ok || (p.fn == nil) != (key == "name") {
		return fmt.Errorf("unexpected %q", line)
	}
	p.section = key
	if key == "name" {
		p.fn = &Function{Name: yamlScalar(value)}
	}
	return nil
}

func (p *parser) endFunction() error {
	if p.fn == nil {
		return nil
	}
	p.endBlock()
	fn := p.fn
	p.fn, p.section = nil, ""
	p.functions = append(p.functions, fn)

	last := int64(-1)
	eachDef(fn, func(_ *Instr, reg int64) { last = max(last, reg) })
	if last >= p.numbers {
		return fmt.Errorf("virtual register %%%d is out of range", last)
	}
	p.numbers -= last + 1
	fn.defs = p.lists.take(int(last + 1))
	var repeated []int64
	eachDef(fn, func(in *Instr, reg int64) {
		if fn.defs[reg] != nil {
			repeated = append(repeated, reg)
		}
		fn.defs[reg] = in
	})
	for _, reg := range repeated {
		fn.defs[reg] = nil
	}
	return nil
}

func eachDef(fn *Function, visit func(in *Instr, reg int64)) {
	for _, block := range fn.Blocks {
		for _, in := range block.Instrs {
			for _, operands := range [...][]Operand{in.Defs, in.Args, in.Implicit} {
				for i := range operands {
					if op := &operands[i]; op.IsDef && op.Kind == Virtual {
						visit(in, op.Int)
					}
				}
			}
		}
	}
}

func (p *parser) endBlock() {
	if p.block != nil {
		p.block.Instrs = p.lists.clone(p.pending)
	}
	p.block, p.pending = nil, p.pending[:0]
}

func (p *parser) readBody(text string, indent int) error {
	switch {
	case text == "" || text == "}" || text[0] == ';':
		return nil
	case indent == 2:
		return p.readLabel(text)
	case p.block == nil:
		return fmt.Errorf("%q is outside any block", text)
	case strings.HasPrefix(text, "liveins:") || strings.HasPrefix(text, "successors:"):
		return nil
	}
	in := &p.instrs.take(1)[0]
	in.Block, in.Text = p.block, text
	if err := p.readInstr(in, strings.TrimSuffix(text, " {")); err != nil {
		return fmt.Errorf("%w in %q", err, text)
	}
	p.pending = append(p.pending, in)
	return nil
}

// readLabel reads "bb.1.loop (align 4):" or "bb.0 (%ir-block.0):". llc does not quote the name.
func (p *parser) readLabel(text string) error {
	label, isLabel := strings.CutPrefix(text, "bb.")
	number, label, ok := cutNumber(label)
	if !isLabel || !ok || !strings.HasSuffix(label, ":") {
		return fmt.Errorf("bad block label %q", text)
	}
	label = label[:len(label)-1]
	attributes := ""
	if open := strings.LastIndex(label, " ("); open >= 0 && strings.HasSuffix(label, ")") {
		label, attributes = label[:open], label[open+2:len(label)-1]
	}
	name := strings.TrimPrefix(label, ".")
	if rest, ok := strings.CutPrefix(attributes, "%ir-block."); ok && name == "" {
		name, _ = cutTopLevel(rest, ',')
		name = irName(name)
	}
	p.endBlock()
	p.block = &Block{Number: int(number), Name: name}
	p.fn.Blocks = append(p.fn.Blocks, p.block)
	return nil
}

// wholeMapping joins the lines of a "- { key: value, ... }" item, which YAML folds when it is long.
func (p *parser) wholeMapping(text string) string {
	for !strings.HasSuffix(text, "}") && strings.HasPrefix(p.rest, " ") {
		text = strings.TrimRight(text, " ") + " " + strings.TrimLeft(p.nextLine(), " ")
	}
	return text
}

// field returns the value of a key in a one-line mapping, or "".
func field(mapping, key string) string {
	rest := strings.TrimSuffix(strings.TrimPrefix(mapping, "- {"), "}")
	for rest != "" {
		end, quote := 0, byte(0)
		for ; end < len(rest) && (quote != 0 || rest[end] != ','); end++ {
			if c := rest[end]; c == quote {
				quote = 0
			} else if quote == 0 && (c == '\'' || c == '"') {
				quote = c
			}
		}
		if name, value, _ := strings.Cut(rest[:end], ":"); strings.TrimSpace(name) == key {
			return yamlScalar(value)
		}
		rest = rest[min(end+1, len(rest)):]
	}
	return ""
}

func (p *parser) readLiveIn(mapping string) error {
	register, ok := strings.CutPrefix(field(mapping, "reg"), "$")
	if !ok {
		return fmt.Errorf("bad live-in %q", mapping)
	}
	liveIn := LiveIn{Register: register, Virtual: -1}
	if number, _, ok := cutNumber(strings.TrimPrefix(field(mapping, "virtual-reg"), "%")); ok {
		liveIn.Virtual = int(number)
	}
	p.fn.LiveIns = append(p.fn.LiveIns, liveIn)
	return nil
}

func (p *parser) readStackObject(objects *[]StackObject, mapping string) error {
	id, _, ok := cutNumber(field(mapping, "id"))
	if !ok || id >= p.numbers {
		return fmt.Errorf("bad stack object %q", mapping)
	}
	// Dead objects keep their numbers but are not printed.
	for int64(len(*objects)) <= id {
		*objects = append(*objects, StackObject{})
		p.numbers--
	}
	number := func(key string) int64 {
		n, _ := strconv.ParseInt(field(mapping, key), 10, 64) // a field at its default of 0 is left out
		return n
	}
	(*objects)[id] = StackObject{
		Name: field(mapping, "name"), Offset: number("offset"), Size: number("size"), Align: number("alignment"),
	}
	return nil
}

func (p *parser) readConstant(text string) error {
	key, value, _ := strings.Cut(text, ":")
	if key == "- id" {
		p.fn.Constants = append(p.fn.Constants, Constant{})
		return nil
	}
	if len(p.fn.Constants) == 0 {
		return fmt.Errorf("%q is outside any constant", text)
	}
	constant := &p.fn.Constants[len(p.fn.Constants)-1]
	switch key {
	case "value":
		constant.Value = yamlScalar(value)
	case "alignment":
		constant.Align, _, _ = cutNumber(yamlScalar(value))
	}
	return nil
}

func yamlScalar(text string) string {
	text = strings.Trim(text, " ")
	switch {
	case len(text) < 2 || text[0] != text[len(text)-1]:
	case text[0] == '\'':
		return strings.ReplaceAll(text[1:len(text)-1], "''", "'")
	case text[0] == '"':
		if plain, err := strconv.Unquote(text); err == nil {
			return plain
		}
		return text[1 : len(text)-1]
	}
	return text
}

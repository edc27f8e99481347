package mir

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// readInstr reads "defs = flags OPCODE operands :: memory operands".
func (p *parser) readInstr(in *Instr, text string) error {
	if first, _, _ := strings.Cut(text, " "); strings.IndexAny(first, "%$") == 0 || isRegisterFlag(first) {
		defs, rest, ok := strings.Cut(text, " = ")
		if !ok {
			return errors.New("no opcode")
		}
		if _, err := p.readOperands(defs, true); err != nil {
			return err
		}
		in.Defs, text = p.operands.clone(p.explicit), rest
	}
	for {
		in.Opcode, text, _ = strings.Cut(text, " ")
		if !isInstrFlag(in.Opcode) {
			break
		}
	}
	if in.Opcode == "" {
		return errors.New("no opcode")
	}
	memory, err := p.readOperands(text, false)
	if err != nil {
		return err
	}
	in.Args, in.Implicit = p.operands.clone(p.explicit), p.operands.clone(p.implicit)
	p.memory = p.memory[:0]
	for memory != "" {
		var item string
		item, memory = cutTopLevel(memory, ',')
		mem, err := readMemOperand(item)
		if err != nil {
			return err
		}
		p.memory = append(p.memory, mem)
	}
	in.Mem = p.mems.clone(p.memory)
	return nil
}

// isInstrFlag tells "nuw" and "frame-setup" from "tMOVr": every opcode has a capital letter.
func isInstrFlag(word string) bool {
	for i := range len(word) {
		if c := word[i]; (c < 'a' || c > 'z') && c != '-' {
			return false
		}
	}
	return word != ""
}

func isRegisterFlag(word string) bool {
	switch word {
	case "killed", "renamable", "dead", "undef", "early-clobber", "implicit", "implicit-def", "def", "internal",
		"debug-use":
		return true
	}
	return false
}

// readOperands fills p.explicit and p.implicit, and returns what follows the "::".
func (p *parser) readOperands(text string, areDefs bool) (memory string, err error) {
	p.explicit, p.implicit = p.explicit[:0], p.implicit[:0]
	for text != "" {
		end := indexTopLevel(text, ',')
		item := strings.TrimRight(text[:end], " ")
		if item != "" && !isAnnotation(item) {
			op, isImplicit, err := readOperand(item)
			if err != nil {
				return "", err
			}
			op.IsDef = op.IsDef || areDefs
			if isImplicit && !areDefs {
				p.implicit = append(p.implicit, op)
			} else {
				p.explicit = append(p.explicit, op)
			}
		}
		if memory, ok := strings.CutPrefix(text[end:], ":: "); ok {
			return memory, nil
		}
		text = strings.TrimLeft(text[min(end+1, len(text)):], " ")
	}
	return "", nil
}

// isAnnotation recognises what is printed among the operands without being one.
func isAnnotation(item string) bool {
	word, _, _ := strings.Cut(item, " ")
	switch word {
	case "debug-location", "debug-instr-number", "pre-instr-symbol", "post-instr-symbol", "heap-alloc-marker",
		"pcsections", "mmra", "cfi-type", "deactivation-symbol":
		return true
	}
	return false
}

var numberedKinds = [...]struct {
	prefix string
	kind   Kind
}{
	{"%bb.", BlockRef}, {"%const.", PoolEntry}, {"%stack.", StackSlot}, {"%fixed-stack.", FixedStackSlot},
	{"%jump-table.", JumpTable},
}

func readOperand(text string) (op Operand, isImplicit bool, err error) {
	if rest, ok := strings.CutPrefix(text, "target-flags("); ok {
		op.TargetFlags, text, _ = strings.Cut(rest, ") ")
	}
	for text != "" && text[0] >= 'a' {
		word, rest, _ := strings.Cut(text, " ")
		if !isRegisterFlag(word) {
			break
		}
		isImplicit = isImplicit || strings.HasPrefix(word, "implicit")
		op.IsDef = op.IsDef || word == "def" || word == "implicit-def"
		op.IsUndef = op.IsUndef || word == "undef"
		text = rest
	}
	if text == "" {
		return op, false, errors.New("an operand is missing")
	}
	switch c := text[0]; {
	case c == '$':
		op.Kind = Physical
		if op.Name, _, _ = strings.Cut(text[1:], "("); op.Name == "noreg" {
			op.Kind, op.Name = NoRegister, ""
		}
	case c == '%':
		readNumbered(&op, text)
	case c == '@' || c == '&':
		op.Kind = Global
		if c == '&' {
			op.Kind = Symbol
		}
		name, rest := cutTopLevel(text[1:], ' ')
		op.Name, op.Offset = irName(name), readOffset(rest)
	case c == '-' || isDigit(c):
		digits, _, _ := strings.Cut(text, " ")
		op.Kind = Immediate
		if op.Int, err = strconv.ParseInt(digits, 10, 64); err != nil {
			return op, false, fmt.Errorf("bad immediate %q", digits)
		}
	default:
		op.Name = text
	}
	return op, isImplicit, nil
}

// readNumbered reads an operand that starts with "%".
func readNumbered(op *Operand, text string) {
	if number, rest, ok := cutNumber(text[1:]); ok {
		rest, _, _ = strings.Cut(rest, "(")
		rest, op.Class, _ = strings.Cut(rest, ":")
		op.Kind, op.Int, op.SubRegister = Virtual, number, strings.TrimPrefix(rest, ".")
		return
	}
	for _, numbered := range numberedKinds {
		if rest, ok := strings.CutPrefix(text, numbered.prefix); ok {
			op.Kind = numbered.kind
			op.Int, rest, _ = cutNumber(rest)
			op.Offset = readOffset(strings.TrimLeft(rest, " "))
			return
		}
	}
	op.Name = text
}

// readMemOperand reads "(volatile load (s32) from %ir.p + 4, align 2, !tbaa !3)".
func readMemOperand(text string) (MemOperand, error) {
	mem := MemOperand{Bits: -1}
	if len(text) < 2 || text[0] != '(' || text[len(text)-1] != ')' {
		return mem, fmt.Errorf("bad memory operand %q", text)
	}
	head, tail := cutTopLevel(text[1:len(text)-1], ',')
	for head != "" {
		var word string
		switch word, head = cutTopLevel(head, ' '); word {
		case "load":
			mem.IsLoad = true
		case "store":
			mem.IsStore = true
		case "volatile":
			mem.IsVolatile = true
		case "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst":
			mem.IsAtomic = true
		case "from", "into", "on":
			if mem.Base, head = cutTopLevel(head, ' '); mem.Base == "unknown-address" {
				mem.Base = ""
			}
			mem.Offset, head = readOffset(head), ""
		default:
			if strings.HasPrefix(word, "(") {
				mem.Bits, mem.IsScalable = typeBits(strings.Trim(word, "(<>)"))
			}
		}
	}
	if !mem.IsLoad && !mem.IsStore {
		return mem, fmt.Errorf("memory operand %q neither loads nor stores", text)
	}
	// The alignment is left out when it equals the size.
	mem.Align = max(1, (mem.Bits+7)/8)
	for tail != "" {
		var item string
		item, tail = cutTopLevel(tail, ',')
		if digits, ok := strings.CutPrefix(item, "align "); ok {
			mem.Align, _, _ = cutNumber(digits)
		}
	}
	return mem, nil
}

// typeBits sizes "s32", "4 x s8" or "vscale x 1 x s64". The size of a pointer such as "p0" is not in the text.
func typeBits(text string) (bits int64, isScalable bool) {
	text, isScalable = strings.CutPrefix(text, "vscale x ")
	lanes := int64(1)
	if count, rest, ok := cutNumber(text); ok {
		lanes, text = count, strings.TrimPrefix(rest, " x ")
	}
	if width, _, ok := cutNumber(strings.TrimPrefix(text, "s")); ok {
		return lanes * width, isScalable
	}
	return -1, false
}

// readOffset reads "+ 8" or "- 8", and gives 0 for anything else.
func readOffset(text string) int64 {
	if len(text) < 3 || text[0] != '+' && text[0] != '-' {
		return 0
	}
	magnitude, _ := strconv.ParseUint(text[2:], 10, 64)
	if text[0] == '-' {
		return -int64(magnitude)
	}
	return int64(magnitude)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutNumber splits off leading decimal digits.
func cutNumber(text string) (number int64, rest string, ok bool) {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	if end == 0 {
		return 0, text, false
	}
	number, err := strconv.ParseInt(text[:end], 10, 64)
	return number, text[end:], err == nil
}

func cutTopLevel(text string, separator byte) (before, after string) {
	end := indexTopLevel(text, separator)
	return text[:end], strings.TrimLeft(text[min(end+1, len(text)):], " ")
}

// indexTopLevel finds the first separator or ":: " outside quotes, brackets and comments, else len(text).
func indexTopLevel(text string, separator byte) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"':
			i += 1 + strings.IndexByte(text[i+1:], '"')
		case '`':
			i += 1 + strings.IndexByte(text[i+1:], '`')
		case '/':
			if strings.HasPrefix(text[i:], "/*") {
				i += 1 + strings.Index(text[i:], "*/")
			}
		case '(', '<':
			depth++
		case ')', '>':
			depth--
		case ':':
			if depth == 0 && strings.HasPrefix(text[i:], ":: ") {
				return i
			}
		default:
			if c == separator && depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

// irName undoes the quoting of an IR name, in which \XX stands for a byte.
func irName(text string) string {
	if len(text) < 2 || text[0] != '"' {
		return text
	}
	text = text[1 : len(text)-1]
	if !strings.Contains(text, `\`) {
		return text
	}
	name := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '\\' && i+1 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:min(i+3, len(text))], 16, 8); err == nil {
				c, i = byte(code), i+2
			} else {
				i++
			}
		}
		name = append(name, c)
	}
	return string(name)
}

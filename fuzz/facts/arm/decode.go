package arm

import (
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/arm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
)

// decoded is a machine function as expression trees: copies are gone, and an operand points at its definition.
type decoded struct {
	insts  []*arm.Inst
	leaves map[*arm.Inst]leaf
}

type decoder struct {
	decoded
	f        *mir.Function
	virtual  map[int64]*arm.Inst // a definition in a later block is filled in when it is reached
	physical map[string]arm.Operand
	args     []mir.Operand // of the current instruction, not read yet
}

func decode(f *mir.Function) decoded {
	d := &decoder{f: f, virtual: map[int64]*arm.Inst{}, physical: map[string]arm.Operand{}}
	d.leaves = map[*arm.Inst]leaf{}
	for i, b := range f.Blocks {
		clear(d.physical)
		for n := 0; i == 0 && n < 4; n++ {
			d.physical["r"+strconv.Itoa(n)] = d.leaf(leaf{kind: registerLeaf, number: n})
		}
		phis := 0
		for _, in := range b.Instrs {
			switch {
			case in.Opcode == "PHI" && strings.Contains(in.Defs[0].Class, "gpr"):
				d.define(in.Defs[0], d.leaf(leaf{kind: phiLeaf, name: b.Name, number: phis}))
				phis++
			case in.Opcode == "COPY" && len(in.Defs) == 1 && len(in.Args) == 1:
				d.define(in.Defs[0], d.operand(in.Args[0]))
			default:
				d.instruction(in)
			}
		}
	}
	for _, in := range d.insts {
		for i := range in.Args {
			resolve(&in.Args[i])
		}
	}
	return d.decoded
}

// alias is the operation of a virtual register: it stands for its one operand until resolve removes it.
const alias arm.Op = "alias"

func resolve(o *arm.Operand) {
	for steps := 0; o.Def != nil && o.Def.Op == alias && steps < 100; steps++ {
		o.Def, o.Result = o.Def.Args[0].Def, o.Def.Args[0].Result
	}
	if o.By != nil {
		resolve(o.By)
	}
}

func unknown() arm.Operand { return arm.Operand{Def: &arm.Inst{Op: arm.Opaque}} }

func (d *decoder) leaf(l leaf) arm.Operand {
	in := &arm.Inst{Op: arm.Input}
	d.leaves[in] = l
	return arm.Operand{Def: in}
}

func (d *decoder) register(number int64) *arm.Inst {
	if d.virtual[number] == nil {
		d.virtual[number] = &arm.Inst{Op: arm.Opaque}
	}
	return d.virtual[number]
}

func (d *decoder) define(def mir.Operand, value arm.Operand) {
	if def.Kind == mir.Physical {
		d.physical[def.Name] = value
	} else if def.Kind == mir.Virtual && def.SubRegister == "" {
		*d.register(def.Int) = arm.Inst{Op: alias, Args: []arm.Operand{value}}
	}
}

func (d *decoder) operand(o mir.Operand) arm.Operand {
	switch o.Kind {
	case mir.Immediate:
		return arm.Operand{Imm: uint32(o.Int)}
	case mir.Virtual:
		if o.SubRegister == "" {
			return arm.Operand{Def: d.register(o.Int)}
		}
	case mir.Physical:
		if o.Name == "sp" {
			return d.leaf(leaf{kind: outgoingLeaf})
		} else if v, ok := d.physical[o.Name]; ok {
			return v
		}
	case mir.Global:
		return d.leaf(leaf{kind: globalLeaf, name: o.Name, number: int(o.Offset)})
	case mir.StackSlot:
		return d.leaf(leaf{kind: allocaLeaf, number: int(o.Int)})
	case mir.FixedStackSlot:
		if int(o.Int) < len(d.f.FixedStack) {
			return d.leaf(leaf{kind: incomingLeaf, number: int(d.f.FixedStack[o.Int].Offset)})
		}
	}
	return unknown()
}

func (d *decoder) take() (o mir.Operand) {
	if len(d.args) > 0 {
		o, d.args = d.args[0], d.args[1:]
	}
	return o
}

func (d *decoder) next() arm.Operand { return d.operand(d.take()) }
func (d *decoder) number() int       { return int(d.take().Int) }

func (d *decoder) flags() arm.Operand {
	return d.operand(mir.Operand{Kind: mir.Physical, Name: "cpsr"})
}

func (d *decoder) instruction(m *mir.Instr) {
	d.args = m.Args
	in := &arm.Inst{Opcode: m.Opcode}
	name := strings.TrimPrefix(m.Opcode, "t2")
	var known bool
	if len(m.Args) > 0 && m.Args[0].Kind == mir.PoolEntry {
		known = d.poolConstant(in)
	} else {
		known = d.access(in, name) || d.other(in, name) || d.dataProcessing(in, name)
	}
	if !known {
		*in = arm.Inst{Opcode: m.Opcode, Op: arm.Opaque}
	}
	d.insts = append(d.insts, in)
	for i, def := range m.Defs {
		if in.IsStore() {
			i = 1
		}
		d.define(def, arm.Operand{Def: in, Result: min(i, 1)})
	}
	dividend, divisor := d.physical["r0"], d.physical["r1"]
	for _, list := range [...][]mir.Operand{m.Args, m.Implicit} {
		for _, o := range list {
			if o.IsDef && o.Name == "cpsr" {
				d.physical[o.Name] = arm.Operand{Def: in, Result: 1}
			} else if o.IsDef {
				delete(d.physical, o.Name)
			}
		}
	}
	for _, o := range m.Args {
		if ops, ok := divisionHelpers[o.Name]; ok && o.Kind == mir.Symbol && dividend.Def != nil && divisor.Def != nil {
			for i, op := range ops {
				call := &arm.Inst{Op: op, Args: []arm.Operand{dividend, divisor}}
				d.insts, d.physical["r"+strconv.Itoa(i)] = append(d.insts, call), arm.Operand{Def: call}
			}
		}
	}
}

// divisionHelpers says what the run-time library returns in r0 and r1.
var divisionHelpers = map[string][]arm.Op{
	"__aeabi_idiv": {"sdiv"}, "__aeabi_idivmod": {"sdiv", "srem"}, "__divsi3": {"sdiv"}, "__modsi3": {"srem"},
	"__aeabi_uidiv": {"udiv"}, "__aeabi_uidivmod": {"udiv", "urem"}, "__udivsi3": {"udiv"}, "__umodsi3": {"urem"},
}

func shiftedBy(o arm.Operand, kind arm.Shift, amount int) arm.Operand {
	if amount != 0 && kind <= arm.ROR {
		o.Shift, o.Amount = kind, amount
	}
	return o
}

// shifter reads the last operand of a data-processing instruction. form is the end of the opcode.
func (d *decoder) shifter(form string) (o arm.Operand, ok bool) {
	switch o = d.next(); form {
	case "i", "i12", "i16", "i32imm", "r":
	case "si", "s":
		packed := d.number()
		o = shiftedBy(o, arm.Shift(packed&7), packed>>3)
	case "sr":
		by := d.next()
		o.By, o.Shift = &by, min(arm.Shift(d.number()&7), arm.ROR)
	default:
		kind := shiftNames[form]
		return shiftedBy(o, kind, d.number()), kind != arm.NoShift
	}
	return o, true
}

var shiftNames = map[string]arm.Shift{"asr": arm.ASR, "lsl": arm.LSL, "lsr": arm.LSR, "ror": arm.ROR}

func (d *decoder) dataProcessing(in *arm.Inst, name string) (ok bool) {
	if len(name) < 4 {
		return false
	}
	op, form := strings.ToLower(name[:3]), strings.TrimPrefix(name[3:], "z")
	var first, last arm.Operand
	switch in.Op = arm.Op(op); op {
	case "mov", "mvn":
		if form, conditional := strings.CutPrefix(form, "CC"); conditional {
			first = d.next()
			last, ok = d.shifter(form)
			in.Cond, in.Args = arm.Cond(d.number()+1)%(arm.LE+1), []arm.Operand{first, last, d.flags()}
			return ok
		}
		last, ok = d.shifter(form)
		in.Args = []arm.Operand{last}
	case "lsl", "lsr", "asr", "ror":
		if last, ok = d.next(), form == "ri" || form == "rr"; form == "ri" {
			last = shiftedBy(last, shiftNames[op], d.number())
		} else {
			by := d.next()
			last.Shift, last.By = shiftNames[op], &by
		}
		in.Op, in.Args = "mov", []arm.Operand{last}
	case "add", "sub", "rsb", "and", "orr", "eor", "bic", "orn", "cmp", "cmn", "tst", "teq", "adc", "sbc", "rsc":
		first = d.next()
		last, ok = d.shifter(strings.TrimPrefix(form, "r"))
		if in.Args = []arm.Operand{first, last}; op == "adc" || op == "sbc" || op == "rsc" {
			in.Args = append(in.Args, d.flags())
		}
	}
	return ok
}

// plainOperands counts the operands of the instructions that have no packed ones.
var plainOperands = map[string]int{
	"CLZ": 1, "RBIT": 1, "REV": 1, "REV16": 1, "REVSH": 1, "MUL": 2, "SDIV": 2, "UDIV": 2, "SMMUL": 2, "UMULL": 2,
	"SMULL": 2, "SMULBB": 2, "SMULBT": 2, "SMULTB": 2, "SMULTT": 2, "MLA": 3, "MLS": 3, "SMMLA": 3, "SMLABB": 3,
	"SMLABT": 3, "SMLATB": 3, "SMLATT": 3, "UMLAL": 4, "SMLAL": 4, "UMAAL": 4, "SMULWB": 2, "SMULWT": 2,
	"SMLAWB": 3, "SMLAWT": 3, "SMMLS": 3, "SMMULR": 2, "SMMLAR": 3, "SMLALBB": 4, "SMLALBT": 4, "SMLALTB": 4, "SMLALTT": 4,
}

func (d *decoder) other(in *arm.Inst, name string) bool {
	in.Op = arm.Op(strings.ToLower(name))
	push := func(operands ...arm.Operand) { in.Args = append(in.Args, operands...) }
	switch name {
	case "UBFX", "SBFX":
		push(d.next(), d.next(), arm.Operand{Imm: uint32(d.number() + 1)})
	case "BFC":
		push(d.next(), arm.Operand{Imm: ^uint32(d.number())})
	case "BFI":
		push(d.next(), d.next(), arm.Operand{Imm: ^uint32(d.number())})
	case "UXTAB", "UXTAH", "SXTAB", "SXTAH":
		push(d.next(), shiftedBy(d.next(), arm.ROR, 8*d.number()))
	case "UXTB", "UXTH", "SXTB", "SXTH", "UXTB16":
		push(shiftedBy(d.next(), arm.ROR, 8*d.number()))
	case "PKHBT":
		push(d.next(), shiftedBy(d.next(), arm.LSL, d.number()))
	case "PKHTB":
		push(d.next(), shiftedBy(d.next(), arm.ASR, d.number()))
	case "SSAT", "USAT":
		width, x, packed := d.next(), d.next(), d.number()
		if name == "SSAT" {
			width.Imm++
		}
		push(width, shiftedBy(x, [...]arm.Shift{arm.LSL, arm.ASR}[packed>>5&1], packed&31))
	case "MOVTi16":
		in.Op, in.Args = "movt", []arm.Operand{d.next(), d.next()}
	case "LSRs1", "MOVsrl_flag", "MOVsrl_glue":
		in.Op, in.Args = "lsrs", []arm.Operand{d.next()}
	case "ASRs1", "MOVsra_flag", "MOVsra_glue":
		in.Op, in.Args = "asrs", []arm.Operand{d.next()}
	case "RRX":
		push(d.next(), d.flags())
	case "MOV_ga_pcrel", "MOV_ga_pcrel_ldr", "LDRLIT_ga_pcrel", "LDRLIT_ga_abs", "LDRLIT_ga_pcrel_ldr":
		in.Op, in.Args = "mov", []arm.Operand{d.next()}
	default:
		for range plainOperands[name] {
			push(d.next())
		}
	}
	return len(in.Args) > 0
}

func (d *decoder) poolConstant(in *arm.Inst) bool {
	entry := d.take()
	if int(entry.Int) >= len(d.f.Constants) {
		return false
	}
	text := d.f.Constants[entry.Int].Value
	if _, name, ok := strings.Cut(text, " @"); ok {
		in.Op, in.Args = "mov", []arm.Operand{d.leaf(leaf{kind: globalLeaf, name: strings.Trim(name, `"`)})}
		return true
	}
	v, err := strconv.ParseInt(strings.TrimPrefix(text, "i32 "), 10, 64)
	in.Op, in.Args = "mov", []arm.Operand{{Imm: uint32(v)}}
	return err == nil
}

func (d *decoder) access(in *arm.Inst, name string) bool {
	end := strings.IndexFunc(name+"_", func(r rune) bool { return r < 'A' || r > 'Z' })
	form, thumb := name[end:], name != in.Opcode
	narrow := false
	switch name[:end] {
	case "LDR", "LDRB", "STR", "STRB":
	case "LDRH", "LDRSH", "LDRSB", "STRH":
		narrow = !thumb
	default:
		return false
	}
	switch {
	case strings.HasPrefix(form, "_PRE"):
		in.Index = arm.PreIndex
	case strings.HasPrefix(form, "_POST"):
		in.Index = arm.PostIndex
	case form != "" && form != "i12" && form != "i8" && form != "rs" && form != "s":
		return false
	}
	var value []arm.Operand
	if in.Op = arm.Op(strings.ToLower(name[:end])); in.IsStore() {
		value = []arm.Operand{d.next()}
	}
	base := d.next()
	var offset arm.Operand
	switch {
	case narrow:
		offset = d.packedOffset(8)
	case form == "s":
		offset = shiftedBy(d.next(), arm.LSL, d.number())
	case thumb || form == "i12" || form == "_PRE_IMM":
		offset = d.next()
	default:
		offset = d.packedOffset(12)
	}
	in.Args = append([]arm.Operand{base, offset}, value...)
	return true
}

// packedOffset reads an A32 offset: a register or none, then a number of the given width, a sign and a shift kind.
func (d *decoder) packedOffset(width int) arm.Operand {
	register, packed := d.take(), d.number()
	number, subtract := packed&(1<<width-1), packed>>width&1 == 1
	if register.Kind == mir.NoRegister {
		if subtract {
			number = -number
		}
		return arm.Operand{Imm: uint32(number)}
	}
	o := shiftedBy(d.operand(register), arm.Shift(packed>>13&7), number)
	o.Subtract = subtract
	return o
}

package scevprint

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

const (
	banner       = "Printing analysis 'Scalar Evolution Analysis' for function '"
	valuesTitle  = "Classifying expressions for: @"
	loopsTitle   = "Determining loop execution counts for: @"
	arrow        = "  -->  "
	notComputed  = "***COULDNOTCOMPUTE***"
	orZeroSuffix = ", actual taken count either this or zero."
)

// Parse reads the reports in text, in the order printed. The trees share memory with text.
// An error gives the number and the text of the first line that was not understood.
func Parse(text string) ([]*Function, error) {
	p := parser{text: text}
	for number := 1; p.offset < len(text); number++ {
		line, _, _ := strings.Cut(text[p.offset:], "\n")
		p.rest = strings.TrimRight(line, " \r")
		p.line()
		if p.rest != "" {
			p.fail("the end of the line")
		}
		if p.err != nil {
			return nil, fmt.Errorf("scalar evolution report, line %d: %w, in %q", number, p.err, clip(line, 200))
		}
		p.offset = min(p.offset+len(line)+1, len(text))
	}
	if p.finish(); p.err != nil {
		return nil, fmt.Errorf("scalar evolution report: %w", p.err)
	}
	return p.functions, nil
}

type section uint8

const (
	outside section = iota
	afterBanner
	inValues
	afterInstruction
	inLoops
)

type parser struct {
	scanner
	text      string
	offset    int // of the current line
	start     int // of the current report
	section   section
	functions []*Function
	fn        *Function
	exits     [3]int // per kind of count, the exiting blocks listed so far for the current loop
}

func (p *parser) line() {
	switch {
	case p.rest == "":
	case p.eat(banner):
		p.begin()
		p.rest = ""
	case p.eat(valuesTitle):
		if p.section != afterBanner {
			p.begin()
		}
		p.fn.Name, p.section = p.name(), inValues
	case p.section != afterInstruction && p.eat(loopsTitle):
		if p.section == outside || p.section == inLoops {
			p.begin()
		}
		p.fn.Name, p.section = p.name(), inLoops
	case p.section == inValues && p.eat("  %"):
		p.fn.Values = append(p.fn.Values, Value{Name: p.name()})
		p.expect(" = ")
		p.rest, p.section = "", afterInstruction
	case p.section == afterInstruction && p.eat(arrow):
		p.value(&p.fn.Values[len(p.fn.Values)-1])
		p.section = inValues
	case p.section == afterInstruction && p.eat("          to label "):
		p.rest = "" // the second line of an invoke or callbr
	case p.section == inLoops && p.eat("Loop "):
		p.loopLine()
	case p.section == inLoops && len(p.fn.Loops) > 0 && p.rest[0] == ' ':
		p.loopDetail(&p.fn.Loops[len(p.fn.Loops)-1])
	default:
		p.err, p.rest = errors.New("unknown kind of line"), ""
	}
}

func (p *parser) begin() {
	p.finish()
	p.fn, p.start, p.section = &Function{}, p.offset, afterBanner
	p.functions = append(p.functions, p.fn)
}

func (p *parser) finish() {
	if p.fn == nil {
		return
	}
	if p.section != inLoops {
		p.err = fmt.Errorf("the report on @%s is cut off", p.fn.Name)
	}
	p.fn.Text = p.text[p.start:p.offset]
}

func (p *parser) value(v *Value) {
	v.Evolution = p.evolution()
	if p.eat(arrow) {
		v.Scoped = p.evolution()
	}
	if !p.eat("\t\tExits: ") {
		return
	}
	v.InLoop = true
	if !p.eat("<<Unknown>>") && !p.eat(notComputed) {
		v.Exit = p.expr()
	}
	p.expect("\t\tLoopDispositions: { ")
	for more := true; more; more = p.eat(", ") {
		loop := p.label()
		p.expect(": ")
		kind := p.word()
		if kind != "Invariant" && kind != "Computable" && kind != "Variant" {
			p.fail("a loop disposition")
		}
		v.Dispositions = append(v.Dispositions, Disposition{Loop: loop, Kind: kind})
	}
	p.expect(" }")
}

func (p *parser) evolution() Evolution {
	if p.eat(notComputed) {
		return Evolution{}
	}
	e := Evolution{Expr: p.expr()}
	p.expect(" U: ")
	e.Unsigned = p.valueRange()
	p.expect(" S: ")
	e.Signed = p.valueRange()
	return e
}

func (p *parser) valueRange() (r Range) {
	switch {
	case p.eat("full-set"):
	case p.eat("empty-set"):
		r.Empty = true
	default:
		p.expect("[")
		r.Lo = p.number()
		p.expect(",")
		r.Hi = p.number()
		p.expect(")")
	}
	return r
}

func (p *parser) loopLine() {
	header := p.label()
	p.expect(": ")
	if n := len(p.fn.Loops); n == 0 || p.fn.Loops[n-1].Header != header {
		p.fn.Loops = append(p.fn.Loops, Loop{Header: header, Counts: make([]Count, 0, 3)})
		p.exits = [3]int{}
	}
	loop := &p.fn.Loops[len(p.fn.Loops)-1]
	if p.eat("Trip multiple is ") {
		multiple, err := strconv.ParseUint(p.rest, 10, 64)
		if err != nil {
			p.fail("a trip multiple")
		}
		loop.TripMultiple, p.rest = multiple, ""
		return
	}
	p.eat("<multiple exits> ")
	unpredictable := p.eat("Unpredictable ")
	count := p.countTitle()
	p.expect("backedge-taken count")
	if unpredictable {
		p.expect(".")
	} else {
		p.expect(" is ")
		count.Expr = p.countExpr()
		count.OrZero = p.eat(orZeroSuffix)
	}
	loop.Counts = append(loop.Counts, count)
}

func (p *parser) countTitle() Count {
	count := Count{Predicated: p.eat("Predicated ") || p.eat("predicated ")}
	if p.eat("constant max ") || p.eat("max ") {
		count.Kind = ConstantMax
	} else if p.eat("symbolic max ") {
		count.Kind = SymbolicMax
	}
	return count
}

func (p *parser) countExpr() *Expr {
	if p.eat(notComputed) {
		return nil
	}
	start, typ := p.rest, ""
	if len(p.rest) > 1 && p.rest[0] == 'i' && isDigit(p.rest[1]) {
		typ = p.word()
		p.expect(" ")
	}
	e := p.expr()
	if typ != "" {
		if e.Op != Constant {
			p.fail("a constant after the type")
		}
		e.Type, e.Text = typ, p.since(start)
	}
	return e
}

// loopDetail reads an indented line: the count of one exit, or a predicate of the count before it.
func (p *parser) loopDetail(loop *Loop) {
	var last *Count
	if n := len(loop.Counts); n > 0 && loop.Counts[n-1].Predicated {
		last = &loop.Counts[n-1]
	}
	switch {
	case last != nil && (p.eat(" Predicates:") || p.eat("   Predicates:")):
	case last != nil && p.eat("    "):
		last.Predicates = append(last.Predicates, p.predicate())
	default:
		p.expect("  ")
		count := p.countTitle()
		p.expect("exit count for ")
		// The block's name is printed raw and may hold anything, so the separator is the last one outside quotes.
		at := lastSeparator(p.rest)
		if at < 0 {
			p.fail(`": "`)
			return
		}
		count.Block = p.take(at)
		p.expect(": ")
		if !count.Predicated {
			p.exits[count.Kind]++
		}
		count.Exit, count.Expr = p.exits[count.Kind], p.countExpr()
		loop.Counts = append(loop.Counts, count)
	}
}

func lastSeparator(text string) int {
	quoted := false
	for i := len(text) - 2; i >= 0; i-- {
		if text[i+1] == '"' {
			quoted = !quoted
		}
		if !quoted && text[i] == ':' && text[i+1] == ' ' {
			return i
		}
	}
	return -1
}

func (p *parser) predicate() Predicate {
	pred := Predicate{Text: p.rest}
	switch {
	case p.eat("Equal predicate: "):
		pred.Compare, pred.Left = "eq", p.expr()
		p.expect(" == ")
		pred.Right = p.expr()
	case p.eat("Compare predicate: "):
		pred.Left = p.expr()
		p.expect(" ")
		pred.Compare = p.word()
		p.eat(")") // LLVM prints a stray bracket here
		p.expect(" ")
		pred.Right = p.expr()
	default:
		pred.Left = p.expr()
		p.expect(" Added Flags:")
		p.eat(" ")
		pred.NUSW, pred.NSSW = p.eat("<nusw>"), p.eat("<nssw>")
	}
	return pred
}

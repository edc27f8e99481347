package interp

import (
	"bytes"
	"fmt"
	"slices"
)

// printed is text that a run made. LLVM turns printf, puts, fwrite and their kin into each other, so what counts is
// the bytes and not the calls.
type printed struct {
	text  []byte
	loose []extent // numbers with free bits: any text without a line break may stand there
}

func (p *printed) add(more printed) {
	for _, each := range more.loose {
		p.loose = append(p.loose, extent{each.low + int64(len(p.text)), each.high + int64(len(p.text))})
	}
	p.text = append(p.text, more.text...)
}

// printedLine is a line, and how much of its start and of its end is certain.
type printedLine struct {
	text       []byte
	head, tail int
	loose      bool
}

func (p *printed) lines() []printedLine {
	var lines []printedLine
	start, loose := int64(0), p.loose
	for text := range bytes.Lines(p.text) {
		end := start + int64(len(text))
		line := printedLine{text: text, head: len(text), tail: len(text)}
		for ; len(loose) > 0 && loose[0].low < end; loose = loose[1:] {
			line.head, line.tail, line.loose = min(line.head, int(loose[0].low-start)), int(end-loose[0].high), true
		}
		lines, start = append(lines, line), end
	}
	return lines
}

func (a printedLine) mayEqual(b printedLine) bool {
	if !a.loose && !b.loose {
		return bytes.Equal(a.text, b.text)
	}
	head, tail := min(a.head, b.head), min(a.tail, b.tail)
	return bytes.Equal(a.text[:head], b.text[:head]) && bytes.Equal(a.text[len(a.text)-tail:], b.text[len(b.text)-tail:])
}

// Output returns what the run wrote with printf and its kin, to any stream.
func (r *Run) Output() string { return string(r.output.text) }

// output reports the first line that the two runs print differently.
func (c *comparison) output() {
	if bytes.Equal(c.before.output.text, c.after.output.text) {
		return
	}
	before, after := c.before.output.lines(), c.after.output.lines()
	for i := range max(len(before), len(after)) {
		if i < min(len(before), len(after)) && before[i].mayEqual(after[i]) {
			continue
		}
		quote := func(lines []printedLine) string {
			if i >= len(lines) {
				return "nothing"
			}
			return fmt.Sprintf("%.200q", lines[i].text)
		}
		c.report(ValueChanged, nil, Lane{}, Lane{}, func() (subject, actual, expected string) {
			if i == 0 {
				return "it prints", quote(after), quote(before)
			}
			return fmt.Sprintf("as line %d it prints", i+1), quote(after), quote(before)
		})
		return
	}
}

func outputRoutines() map[string]routine {
	table := map[string]routine{
		"putchar": {"ii", putchar}, "putc": {"iiw", putchar}, "fputc": {"iiw", putchar}, "puts": {"ip", puts},
		"fputs": {"ipw", puts}, "fwrite": {"ipiiw", fwrite}, "fflush": {"iw", func(*machine, []Lane) Lane { return Lane{} }},
	}
	// The letters are those ahead of the format. A fortified form adds a flag, and the size of the buffer if it has one.
	for name, letters := range map[string]string{"printf": "", "fprintf": "w", "sprintf": "w", "snprintf": "wi"} {
		checks, deliver := "i", toStream
		if name[0] == 's' {
			checks, deliver = "ii", toBuffer
		}
		table[name] = printfRoutine(letters, "", false, deliver)
		table["v"+name] = printfRoutine(letters, "", true, deliver)
		table["__"+name+"_chk"] = printfRoutine(letters, checks, false, deliver)
		table["__v"+name+"_chk"] = printfRoutine(letters, checks, true, deliver)
	}
	return table
}

type delivery func(m *machine, target []Lane, made *formatter)

func printfRoutine(target, checks string, listed bool, deliver delivery) routine {
	at := len(target) + len(checks)
	return routine{"i" + target + checks + "p.", func(m *machine, args []Lane) Lane {
		f := formatter{machine: m, next: m.directArguments(at + 1)}
		if listed {
			f.next = m.listedArguments(at + 1)
		}
		if len(checks) == 2 && args[at-1].Bits < m.room(args[0]) {
			m.unsupported("a fortified call with less room than its object has")
		}
		if f.format(args[at]); !m.halted {
			deliver(m, args[:len(target)], &f)
		}
		if f.loose != nil {
			return chosenLane(uint64(len(f.text)), 64)
		}
		return plainLane(uint64(len(f.text)))
	}}
}

func toStream(m *machine, stream []Lane, made *formatter) { m.print(stream, made.printed) }

func toBuffer(m *machine, target []Lane, made *formatter) {
	size := limit(target, 1)
	if size != unlimited && size >= 1<<31 {
		m.unsupported("snprintf with a size that C libraries disagree on")
	}
	if made.loose != nil {
		m.steer()
	}
	if size == 0 {
		return
	}
	text := append(slices.Clip(made.text[:min(uint64(len(made.text)), size-1)]), 0)
	for _, source := range made.sources {
		m.apart(target[0], uint64(len(text)), source.start, source.size)
	}
	for i := 0; i < len(text) && !m.halted; i++ {
		m.store(past(target[0], uint64(i)), 1, []Lane{{Bits: uint64(text[i])}}, intShape(1, 8))
	}
}

// print writes to standard output, or to the stream if one is given.
func (m *machine) print(stream []Lane, made printed) {
	const most = 16 << 20
	switch {
	case len(stream) > 0 && stream[0].Bits == 0:
		m.fault.null = true
		m.undefined("output to a null stream")
	case isPure(m.routine.site.value):
		m.unsupported("output by a call that promises to write nothing")
	case len(m.output.text) > most:
		m.unsupported("the run prints more than 16 MB")
	case !m.halted:
		m.touchesWorld()
		m.output.add(made)
	}
}

func putchar(m *machine, args []Lane) Lane {
	m.print(args[1:], printed{text: []byte{byte(args[0].Bits)}})
	return plainLane(args[0].Bits & 0xff)
}

// puts is also fputs. Both give any number that is not negative.
func puts(m *machine, args []Lane) Lane {
	text := m.text(args[0], unlimited)
	if len(args) == 1 {
		text = append(text, '\n')
	}
	m.print(args[1:], printed{text: text})
	return chosenLane(1, m.routine.site.dst.bits-1)
}

func fwrite(m *machine, args []Lane) Lane {
	size := product(args[1], args[2]).Bits
	if size == 0 {
		return Lane{}
	}
	m.dereferenceable(args[0], size)
	var text []byte
	for i := uint64(0); i < size && !m.halted; i++ {
		c := m.element(args[0], i, 1)
		if c.state != 0 {
			m.steer() // writing padding is no fault
		}
		text = append(text, byte(c.Bits))
	}
	m.print(args[3:], printed{text: text})
	return args[2]
}

package interp

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// Any C++ program that includes <iostream> calls these, whether or not it uses a stream.
const startStreams, endStreams = "_ZNSt8ios_base4InitC1Ev", "_ZNSt8ios_base4InitD1Ev"

func systemRoutines() map[string]routine {
	succeed := func(*machine, []Lane) Lane { return Lane{} }
	abort := func(m *machine, _ []Lane) Lane {
		m.leave(aborts)
		return Lane{}
	}
	table := map[string]routine{}
	for names, model := range map[string]routine{
		"exit": {"vi", exit}, "_exit _Exit": {"vi", exitAtOnce},
		"abort __assert_fail _ZSt9terminatev __stack_chk_fail": {"v.", abort},
		"atexit": {"ip", atExit}, "__cxa_atexit": {"ippp", atExit},
		"__cxa_guard_acquire": {"iw", acquireGuard}, "__cxa_guard_release": {"vw", releaseGuard},
		"getenv": {"pp", succeed}, "setvbuf": {"i.", succeed}, "setbuf " + startStreams: {"v.", succeed},
		"gettimeofday": {"iw.", readTimeOfDay},
		"clock":        {"i", readClock}, "time": {"iw", readClock}, "strtok": {"pwp", strtok},
		"rand random": {"i", nextRandom}, "srand srandom": {"vi", seedRandom},
		"__errno_location":    {"p", func(m *machine, _ []Lane) Lane { return m.static("errno", 4) }},
		"tolower":             {"ii", func(_ *machine, args []Lane) Lane { return changeCase(args[0], 'A', 'a') }},
		"toupper":             {"ii", func(_ *machine, args []Lane) Lane { return changeCase(args[0], 'a', 'A') }},
		"__ctype_b_loc":       characterTable("classes", 16, classBits),
		"__ctype_tolower_loc": characterTable("lower", 32, func(_ *machine, c Lane) Lane { return changeCase(c, 'A', 'a') }),
		"__ctype_toupper_loc": characterTable("upper", 32, func(_ *machine, c Lane) Lane { return changeCase(c, 'a', 'A') }),
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = model
		}
	}
	for _, class := range characterClasses {
		table["is"+class.name] = routine{"ii", func(_ *machine, args []Lane) Lane { return truth(class.has(args[0].Bits)) }}
	}
	return table
}

// callLibrary is for a call that reaches a declaration. It reports false if the callee is an unknown one.
func (m *machine) callLibrary(site *callSite, f *ir.Func, r []Lane) bool {
	v, name := site.value, f.Name
	model, modelled := routines[name]
	if !modelled && m.input.IsProcess() {
		model, modelled = processRoutines[name]
	}
	switch {
	case modelled && fitsSignature(v, model.signature) && !contradicts(v, f, model.signature):
		m.callRoutine(site, model, r)
	case m.input.IsProcess():
		m.unsupported("the program calls " + name + ", which is not modelled")
	case (modelled || isKnownToLLVM(f, len(site.args))) && isBuiltin(v, f):
		m.unsupported("the library function " + name)
	default:
		return false
	}
	return true
}

// passThrough runs inline assembly in a whole program. Only the empty kind is modelled, which hides values from LLVM.
func (m *machine) passThrough(site *callSite, asm *ir.Value, r []Lane) {
	constraints := strings.Split(asm.Extra.Constraints, ",")
	inputs := slices.DeleteFunc(constraints, func(c string) bool {
		return strings.HasPrefix(c, "~") || strings.HasPrefix(c, "=") && !strings.HasPrefix(c, "=*")
	})
	tied := slices.Index(inputs, "0")
	switch {
	case strings.TrimSpace(asm.Extra.Text) != "":
		m.unsupported("the program has inline assembly")
	case site.dst.n == 0:
	case tied >= 0 && tied < len(site.args) && site.value.Args[tied].Type == site.value.Type:
		copy(site.dst.of(r), site.args[tied].of(r))
	default:
		m.unsupported("the program has inline assembly")
	}
}

func exit(m *machine, args []Lane) Lane {
	m.exit(args[0])
	return Lane{}
}

func exitAtOnce(m *machine, args []Lane) Lane {
	m.leave(exitStatus(args[0]))
	return Lane{}
}

func atExit(m *machine, args []Lane) Lane {
	m.process.atExit = append(m.process.atExit, exitHandler{args[0], slices.Clone(args[1:min(len(args), 2)])})
	return Lane{}
}

func acquireGuard(m *machine, args []Lane) Lane {
	return plainLane(boolBit(m.character(args[0], 0) == 0))
}

func releaseGuard(m *machine, args []Lane) Lane {
	m.setMemory(args[0], Lane{Bits: 1}, 1, 1)
	return Lane{}
}

func readClock(m *machine, args []Lane) Lane {
	now := chosenLane(0, m.routine.site.dst.bits)
	if len(args) > 0 && args[0].Bits != 0 {
		m.store(args[0], 1, []Lane{now}, m.routine.site.dst.shape)
	}
	return now
}

func readTimeOfDay(m *machine, args []Lane) Lane {
	m.setMemory(args[0], chosenLane(0, 8), uint64(m.pointerBits/4), 1)
	return Lane{}
}

// qsort is stable, as glibc's is. It sorts the places first, and moves the elements once.
func qsort(m *machine, args []Lane) Lane {
	base, size, total := args[0], args[2].Bits, product(args[1], args[2]).Bits
	if total == 0 {
		return Lane{}
	}
	sorted := m.allocateBlock(total, mallocAlignment)
	if m.dereferenceable(base, total); m.halted {
		return Lane{}
	}
	places := make([]Lane, args[1].Bits)
	for i := range places {
		places[i] = past(base, uint64(i)*size)
	}
	slices.SortStableFunc(places, func(a, b Lane) int {
		order := m.callBack(args[3], a, b)
		if order.state&signKnown == 0 {
			m.demand(order, "a comparison gives poison or undef")
		}
		return int(int32(order.Bits))
	})
	for i, place := range places {
		m.copyApart(past(sorted, uint64(i)*size), place, size)
	}
	m.copyApart(base, sorted, total)
	return free(m, []Lane{sorted})
}

func strtok(m *machine, args []Lane) Lane {
	if args[0].Bits == 0 {
		args[0] = m.process.tokens
	}
	skipped, more := m.span(args, true)
	args[0] = past(args[0], skipped)
	if m.process.tokens = args[0]; !more {
		return Lane{}
	}
	length, more := m.span(args, false)
	if m.process.tokens = past(args[0], length+boolBit(more)); more {
		m.setMemory(past(args[0], length), Lane{}, 1, 1)
	}
	return args[0]
}

// The generator is the additive one that glibc has, so that a program prints here what its author saw.
const randomDegree = 31

func seedRandom(m *machine, args []Lane) Lane {
	state := []uint32{max(uint32(args[0].Bits), 1)}
	for len(state) < randomDegree {
		const modulus = 1<<31 - 1
		state = append(state, uint32((16807*int64(int32(state[len(state)-1]))%modulus+modulus)%modulus))
	}
	m.process.random = append(state[3:], state[:3]...)
	for range 10 * randomDegree {
		nextRandom(m, nil)
	}
	return Lane{}
}

func nextRandom(m *machine, _ []Lane) Lane {
	if m.process.random == nil {
		seedRandom(m, []Lane{{Bits: 1}})
	}
	state := m.process.random
	next := state[0] + state[randomDegree-3]
	m.process.random = append(state[1:], next)
	return plainLane(uint64(next >> 1))
}

func changeCase(c Lane, from, to uint64) Lane {
	if c.Bits-from < 26 {
		return plainLane(c.Bits - from + to)
	}
	return c
}

// characterClass is a class of the C locale, as pairs of first and last characters.
type characterClass struct{ name, ranges string }

// characterClasses are in the order of their bits in glibc's table, which its macros read.
var characterClasses = []characterClass{
	{"upper", "AZ"}, {"lower", "az"}, {"alpha", "AZaz"}, {"digit", "09"}, {"xdigit", "09AFaf"}, {"space", "\t\r  "},
	{"print", " ~"}, {"graph", "!~"}, {"blank", "\t\t  "}, {"cntrl", "\x00\x1f\x7f\x7f"}, {"punct", "!/:@[`{~"},
	{"alnum", "09AZaz"},
}

func (class characterClass) has(c uint64) bool {
	for pair := range slices.Chunk([]byte(class.ranges), 2) {
		if c >= uint64(pair[0]) && c <= uint64(pair[1]) {
			return true
		}
	}
	return false
}

func classBits(m *machine, c Lane) (bits Lane) {
	for i, class := range characterClasses {
		bits.Bits |= boolBit(class.has(c.Bits)) << ((uint64(i) + 8*boolBit(!m.bigEndian)) % 16)
	}
	return bits
}

// characterTable gives the address of a pointer to the entry for 0, in a table that starts at -128.
func characterTable(name string, width int, entry func(m *machine, c Lane) Lane) routine {
	return routine{"p", func(m *machine, _ []Lane) Lane {
		if p, ok := m.process.statics[name]; ok {
			return p
		}
		size := uint64(width / 8)
		p, table := m.static(name, 8), m.static(name+" table", 384*size)
		for i := uint64(0); i < 384 && !m.halted; i++ {
			m.store(past(table, i*size), 1, []Lane{entry(m, plainLane((i-128)&lowBits(32)))}, intShape(1, width))
		}
		m.storePointer(p, past(table, 128*size))
		return p
	}}
}

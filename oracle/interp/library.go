package interp

import (
	"math/bits"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// routine models a function of the C or C++ library.
type routine struct {
	// signature has a letter for the result and then for each parameter: v void, p pointer, i integer.
	signature string
	run       func(m *machine, args []Lane) Lane
}

func routineNamed(name string) routine {
	switch name {
	case "malloc", "_Znwm", "_Znam", "_Znwj", "_Znaj":
		return routine{"pi", malloc}
	case "calloc":
		return routine{"pii", calloc}
	case "realloc":
		return routine{"ppi", realloc}
	case "free", "_ZdlPv", "_ZdaPv":
		return routine{"vp", free}
	case "_ZdlPvm", "_ZdaPvm", "_ZdlPvj", "_ZdaPvj":
		return routine{"vpi", free}
	case "memcpy":
		return routine{"pppi", memcpy}
	case "memmove":
		return routine{"pppi", memmove}
	case "memset":
		return routine{"ppii", memset}
	case "memchr":
		return routine{"ppii", memchr}
	case "memcmp":
		return routine{"ippi", memcmp}
	case "bcmp":
		return routine{"ippi", bcmp}
	case "strcmp":
		return routine{"ipp", strcmp}
	case "strncmp":
		return routine{"ippi", strncmp}
	case "strlen":
		return routine{"ip", strlen}
	}
	return routine{}
}

// libraryMath names the intrinsic that a function of libm equals, errno aside.
var libraryMath = map[string]string{"fmin": "minnum", "fmax": "maxnum", "fmod": "frem", "scalbn": "ldexp"}

func signatureLetters(t *ir.Type) string {
	letter := func(t *ir.Type) string {
		switch {
		case t == ir.Void:
			return "v"
		case t.IsPointer():
			return "p"
		case t.IsInt() && t.Bits <= 64:
			return "i"
		case t == ir.Float || t == ir.Double:
			return "f"
		}
		return "?"
	}
	letters := letter(t.Elem)
	for _, param := range t.Fields {
		letters += letter(param)
	}
	return letters
}

// library compiles a call to a modelled function, and reports whether the callee is one.
func (c *compiler) library(site *callSite, callee *ir.Func) bool {
	v, letters := site.value, signatureLetters(callee.ValueType)
	if callee.ValueType != v.Elem || v.Elem.Variadic {
		return false
	}
	if model := routineNamed(callee.Name); model.signature == letters {
		c.closure(v, func(m *machine, r []Lane) {
			m.CalledOut = true
			args := m.operands[:len(site.args)]
			for i, arg := range site.args {
				if args[i] = r[arg.at]; !args[i].exact() || !arg.pointer {
					m.demand(args[i], "poison or undef passed to the C library")
				}
			}
			if m.halted {
				return
			}
			if result := model.run(m, args); site.dst.n > 0 {
				result.Bits, result.Free = result.Bits&lowBits(site.dst.bits), result.Free&lowBits(site.dst.bits)
				r[site.dst.at] = result
			}
		})
		c.promised(v, site.dst, site.result)
		return true
	}
	name := callee.Name
	if v.Type == ir.Float {
		name = strings.TrimSuffix(name, "f")
	}
	if other, ok := libraryMath[name]; ok {
		name = other
	}
	how, ok := recipes[name]
	wanted := strings.Repeat("f", how.operands+1)
	if how.op == opScale {
		wanted = "ffi"
	}
	if !ok || !isLibraryName(callee.Name) || letters != wanted || how.op < opFloatAbs && how.op != ir.FRem {
		return false
	}
	c.closure(v, func(m *machine, _ []Lane) { m.CalledOut = true })
	c.elementwise(v, site.dst, how, v.CallArgs())
	return true
}

func malloc(m *machine, args []Lane) Lane {
	const align = 16
	if o := m.allocate(heap, args[0].Bits, align); o != nil {
		return o.pointer(0)
	}
	return Lane{}
}

func calloc(m *machine, args []Lane) Lane {
	high, size := bits.Mul64(args[0].Bits, args[1].Bits)
	if high != 0 || size > m.pointerMask {
		return Lane{}
	}
	args[0].Bits = size
	p := malloc(m, args)
	m.objects[p.object].blank = mark{}
	return p
}

// heapBlock returns the object that p may free. A buffer of the input can have come from malloc.
func (m *machine) heapBlock(p Lane) *object {
	o := m.objectOf(p)
	if o.kind == buffer && p.Bits != o.start {
		m.fault.freed = o
	}
	if o.kind == nothing {
		m.fault.stray = p.Bits
	}
	if o.kind != heap && o.kind != buffer || o.dead || p.Bits != o.start {
		m.undefined("free of something that is no live heap block")
		return nil
	}
	return o
}

func free(m *machine, args []Lane) Lane {
	if args[0].Bits != 0 {
		if o := m.heapBlock(args[0]); o != nil {
			o.dead, o.unobserved = true, true
		}
	}
	return Lane{}
}

func realloc(m *machine, args []Lane) Lane {
	old, size := args[0], args[1]
	if old.Bits == 0 {
		return malloc(m, args[1:])
	}
	o := m.heapBlock(old)
	if o == nil || size.Bits == 0 {
		m.unsupported("realloc to no bytes")
		return Lane{}
	}
	p := malloc(m, args[1:])
	if !m.halted {
		m.copyMemory(p, old, min(o.size, size.Bits), 1, 1, false)
		o.dead, o.unobserved = true, true
	}
	return p
}

func memcpy(m *machine, args []Lane) Lane {
	m.copyMemory(args[0], args[1], args[2].Bits, 1, 1, true)
	return args[0]
}

func memmove(m *machine, args []Lane) Lane {
	m.copyMemory(args[0], args[1], args[2].Bits, 1, 1, false)
	return args[0]
}

func memset(m *machine, args []Lane) Lane {
	m.setMemory(args[0], Lane{Bits: args[1].Bits & 0xff}, args[2].Bits, 1)
	return args[0]
}

// character reads a byte that decides how a routine goes on.
func (m *machine) character(p Lane, i uint64) uint64 {
	var c [1]Lane
	p.Bits += i
	if m.load(c[:], intShape(1, 8), p, 1); !m.halted {
		m.demand(c[0], "the C library reads poison or undef")
	}
	if m.fuel--; m.fuel < 0 {
		m.halt(OutOfFuel, "the run takes too many steps")
	}
	return c[0].Bits
}

// compareBytes gives a result of which only the sign is specified.
func (m *machine) compareBytes(a, b Lane, n uint64, text bool) Lane {
	for i := uint64(0); i < n && !m.halted; i++ {
		x, y := m.character(a, i), m.character(b, i)
		if x != y {
			return Lane{Bits: x - y, Free: ^uint64(0), state: chosen | nonzero | signKnown}
		}
		if text && x == 0 {
			break
		}
	}
	return Lane{}
}

func memcmp(m *machine, args []Lane) Lane {
	// All bytes may be read, whichever differs first.
	for _, p := range args[:2] {
		if args[2].Bits != 0 && !m.halted {
			m.dereferenceable(p, args[2].Bits)
		}
	}
	return m.compareBytes(args[0], args[1], args[2].Bits, false)
}

func bcmp(m *machine, args []Lane) Lane {
	result := memcmp(m, args)
	if result.state != 0 {
		result.state = chosen | nonzero
	}
	return result
}

func strcmp(m *machine, args []Lane) Lane { return m.compareBytes(args[0], args[1], ^uint64(0), true) }

func strncmp(m *machine, args []Lane) Lane {
	return m.compareBytes(args[0], args[1], args[2].Bits, true)
}

func strlen(m *machine, args []Lane) (length Lane) {
	for m.character(args[0], length.Bits) != 0 && !m.halted {
		length.Bits++
	}
	return length
}

func memchr(m *machine, args []Lane) Lane {
	for i := uint64(0); i < args[2].Bits && !m.halted; i++ {
		if m.character(args[0], i) == args[1].Bits&0xff {
			args[0].Bits += i
			return args[0]
		}
	}
	return Lane{}
}

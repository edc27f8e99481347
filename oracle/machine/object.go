package machine

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Object is one relocatable ELF file from llc. Its symbols are its own: other objects neither see nor clash with them.
type Object struct {
	ELF []byte
	// Externals gives the size of each variable that the object only declares. Link provides zeroed memory for it.
	Externals map[string]uint64
	// Imports names the symbols of other objects that stand for its undefined ones.
	Imports map[string]Symbol
}

// Symbol is a name in one object of a link.
type Symbol struct {
	Object int
	Name   string
}

// Group is a part of the run-time library.
type Group string

// The groups whose calling convention depends on more than the ABI's name, by their sections.
const (
	FloatRoutines Group = ".text.float" // take or return a floating-point number
	HalfRoutines  Group = ".text.half"  // take a half
)

// elfClass holds the offsets of the few fields that are patched, which differ between 32 and 64 bits.
type elfClass struct {
	order                                 binary.ByteOrder
	word                                  int
	flags, sectionTable                   int // in the file header
	sectionSize, sectionOffset            int // a section's length follows its offset
	symbolSize, info, section, symbolAddr int // a symbol's size follows its address
}

var elfClasses = map[elf.Class]elfClass{
	elf.ELFCLASS32: {nil, 4, 36, 32, 40, 16, 16, 12, 14, 4},
	elf.ELFCLASS64: {nil, 8, 48, 40, 64, 24, 24, 4, 6, 8},
}

func (c elfClass) get(b []byte) uint64 {
	if c.word == 4 {
		return uint64(c.order.Uint32(b))
	}
	return c.order.Uint64(b)
}

// putPair writes two consecutive address-sized fields.
func (c elfClass) putPair(b []byte, first, second uint64) {
	if c.word == 4 {
		c.order.PutUint32(b, uint32(first))
		c.order.PutUint32(b[4:], uint32(second))
		return
	}
	c.order.PutUint64(b, first)
	c.order.PutUint64(b[8:], second)
}

// scoped is what the symbol is called in the linked image. The linker would take an @ for the start of a version.
func (s Symbol) scoped() string {
	return strconv.Itoa(s.Object) + ":" + strings.ReplaceAll(s.Name, "@", "\x7f")
}

// externalAlign is generous, since a declaration may promise more alignment than its type needs.
const externalAlign = 256

// guest is the driver and run-time library for one machine and ABI.
type guest struct {
	elf      []byte
	class    elfClass
	header   elf.FileHeader
	provided map[string]Group // by it and by the linker
}

var guests sync.Map // by file name

func (m *Machine) guestFor(abi string) (*guest, error) {
	name := "guest/obj/" + strings.TrimSuffix(m.guest+"-"+abi, "-") + ".o"
	if known, ok := guests.Load(name); ok {
		g, _ := known.(*guest)
		return g, nil
	}
	content, err := guestObjects.ReadFile(name)
	if err != nil {
		return nil, &LinkError{fmt.Sprintf("the %q ABI is not supported on %s", abi, m.Name)}
	}
	file, err := elf.NewFile(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	symbols, err := file.Symbols()
	if err != nil {
		return nil, err
	}
	g := &guest{content, elfClasses[file.Class], file.FileHeader, map[string]Group{"_GLOBAL_OFFSET_TABLE_": ""}}
	g.class.order = file.ByteOrder
	for _, symbol := range symbols {
		if elf.ST_BIND(symbol.Info) == elf.STB_GLOBAL && symbol.Section != elf.SHN_UNDEF {
			g.provided[symbol.Name] = Group(file.Sections[symbol.Section].Name)
		}
	}
	guests.Store(name, g)
	return g, nil
}

// Routine returns the group of a function of the run-time library, or "" if the library lacks it.
func (m *Machine) Routine(abi, name string) Group {
	g, err := m.guestFor(abi)
	if err != nil {
		return ""
	}
	return g.provided[name]
}

// resolver prepares objects so that they always link, with each other and with the guest.
type resolver struct {
	*guest
	missing []string // by slot
}

// prepare returns a copy of the object in which every symbol has a scoped name and a definition.
func (r *resolver) prepare(index int, object Object) ([]byte, error) {
	file, err := elf.NewFile(bytes.NewReader(object.ELF))
	if err != nil {
		return nil, fmt.Errorf("not an ELF object: %w", err)
	}
	if want := r.header; file.Type != elf.ET_REL || file.Machine != want.Machine || file.Class != want.Class ||
		file.Data != want.Data {
		return nil, fmt.Errorf("want a %v %v %v object, got %v %v %v %v", want.Data, want.Class, want.Machine,
			file.Data, file.Class, file.Machine, file.Type)
	}
	symbols, err := file.Symbols()
	if err != nil {
		return nil, err
	}
	class, table := r.class, file.SectionByType(elf.SHT_SYMTAB)
	names, err := file.Sections[table.Link].Data()
	if err != nil {
		return nil, err
	}
	out := slices.Clone(object.ELF)
	// The header's float ABI reflects llc's command line, not the functions, and a mismatch would stop the link.
	copy(out[class.flags:], r.elf[class.flags:][:4])
	for i, symbol := range symbols {
		entry := out[int(table.Offset)+(i+1)*class.symbolSize:]
		name, imported := object.Imports[symbol.Name]
		if !imported || symbol.Section != elf.SHN_UNDEF {
			name = Symbol{index, symbol.Name}
			if symbol.Section == elf.SHN_UNDEF && !r.define(entry, symbol, object) || isMarker(symbol) {
				continue
			}
		}
		class.order.PutUint32(entry, uint32(len(names)))
		names = append(append(names, name.scoped()...), 0)
	}
	if len(r.missing) > (codeStart-missingStart)/missingSlot {
		return nil, errors.New("too many undefined symbols")
	}
	header := int(class.get(out[class.sectionTable:])) + int(table.Link)*class.sectionSize
	class.putPair(out[header+class.sectionOffset:], uint64(len(out)), uint64(len(names)))
	return append(out, names...), nil
}

// define gives an undefined symbol memory or a slot that faults, unless it is better left to the linker.
func (r *resolver) define(entry []byte, symbol elf.Symbol, object Object) bool {
	size, isVariable := object.Externals[symbol.Name]
	_, provided := r.provided[symbol.Name]
	class := r.class
	switch {
	case elf.ST_TYPE(symbol.Info) == elf.STT_TLS:
		entry[class.info] = elf.ST_INFO(elf.STB_WEAK, elf.STT_TLS)
		return false
	case isVariable:
		entry[class.info] = elf.ST_INFO(elf.STB_GLOBAL, elf.STT_OBJECT)
		class.order.PutUint16(entry[class.section:], uint16(elf.SHN_COMMON))
		class.putPair(entry[class.symbolAddr:], externalAlign, max(size, 1))
	case provided:
		return false
	default:
		class.order.PutUint16(entry[class.section:], uint16(elf.SHN_ABS))
		class.putPair(entry[class.symbolAddr:], uint64(missingStart+len(r.missing)*missingSlot), 0)
		r.missing = append(r.missing, symbol.Name)
	}
	return true
}

// isMarker reports whether a symbol is no address of the program's, but something that the linker reads by name.
func isMarker(symbol elf.Symbol) bool {
	kind := elf.ST_TYPE(symbol.Info)
	isLocalLabel := kind == elf.STT_NOTYPE && elf.ST_BIND(symbol.Info) == elf.STB_LOCAL
	return kind == elf.STT_SECTION || kind == elf.STT_FILE ||
		isLocalLabel && (strings.HasPrefix(symbol.Name, "$") || strings.HasPrefix(symbol.Name, ".L"))
}

package qemu

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

var le = binary.LittleEndian

// Object is one relocatable ELF file from llc. Its symbols are its own: other objects neither see nor clash with them.
type Object struct {
	ELF []byte
	// Externals gives the size of each variable that the object only declares. Link provides zeroed memory for it.
	Externals map[string]uint64
}

// elfClass holds the offsets of the few fields that are patched, which differ between 32 and 64 bits.
type elfClass struct {
	word                                  int
	flags, sectionTable                   int // in the file header
	sectionSize, sectionOffset            int // a section's length follows its offset
	symbolSize, info, section, symbolAddr int // a symbol's size follows its address
}

var elfClasses = map[elf.Class]elfClass{
	elf.ELFCLASS32: {4, 36, 32, 40, 16, 16, 12, 14, 4},
	elf.ELFCLASS64: {8, 48, 40, 64, 24, 24, 4, 6, 8},
}

func (c elfClass) get(b []byte) uint64 {
	if c.word == 4 {
		return uint64(le.Uint32(b))
	}
	return le.Uint64(b)
}

// putPair writes two consecutive address-sized fields.
func (c elfClass) putPair(b []byte, first, second uint64) {
	if c.word == 4 {
		le.PutUint32(b, uint32(first))
		le.PutUint32(b[4:], uint32(second))
		return
	}
	le.PutUint64(b, first)
	le.PutUint64(b[8:], second)
}

// scopedName is what a symbol of object i is called in the linked image.
func scopedName(object int, name string) string { return strconv.Itoa(object) + ":" + name }

// externalAlign is generous, since a declaration may promise more alignment than its type needs.
const externalAlign = 256

// resolver prepares objects so that they always link, with each other and with the guest.
type resolver struct {
	guest    *elf.File
	flags    []byte          // of the guest's file header
	provided map[string]bool // by the guest and the linker
	missing  []string        // by slot
}

func newResolver(guest []byte) (*resolver, error) {
	file, err := elf.NewFile(bytes.NewReader(guest))
	if err != nil {
		return nil, err
	}
	symbols, err := file.Symbols()
	if err != nil {
		return nil, err
	}
	r := &resolver{guest: file, provided: map[string]bool{"_GLOBAL_OFFSET_TABLE_": true}}
	r.flags = guest[elfClasses[file.Class].flags:][:4]
	for _, symbol := range symbols {
		if elf.ST_BIND(symbol.Info) == elf.STB_GLOBAL {
			r.provided[symbol.Name] = true
		}
	}
	return r, nil
}

// prepare returns a copy of the object in which every symbol has a scoped name and a definition.
func (r *resolver) prepare(index int, object Object) ([]byte, error) {
	file, err := elf.NewFile(bytes.NewReader(object.ELF))
	if err != nil {
		return nil, fmt.Errorf("not an ELF object: %w", err)
	}
	if file.Type != elf.ET_REL || file.Machine != r.guest.Machine || file.Class != r.guest.Class ||
		file.Data != elf.ELFDATA2LSB {
		return nil, fmt.Errorf("want a little-endian %v %v object, got %v %v %v %v", r.guest.Class, r.guest.Machine,
			file.Data, file.Class, file.Machine, file.Type)
	}
	symbols, err := file.Symbols()
	if err != nil {
		return nil, err
	}
	class, table := elfClasses[file.Class], file.SectionByType(elf.SHT_SYMTAB)
	names, err := file.Sections[table.Link].Data()
	if err != nil {
		return nil, err
	}
	out := slices.Clone(object.ELF)
	// The header's float ABI reflects llc's command line, not the functions, and a mismatch would stop the link.
	copy(out[class.flags:], r.flags)
	for i, symbol := range symbols {
		entry := out[int(table.Offset)+(i+1)*class.symbolSize:]
		if symbol.Section == elf.SHN_UNDEF && !r.define(class, entry, symbol, object.Externals) || isMarker(symbol) {
			continue
		}
		le.PutUint32(entry, uint32(len(names)))
		names = append(append(names, scopedName(index, symbol.Name)...), 0)
	}
	if len(r.missing) > (codeStart-missingStart)/missingSlot {
		return nil, errors.New("too many undefined symbols")
	}
	header := int(class.get(out[class.sectionTable:])) + int(table.Link)*class.sectionSize
	class.putPair(out[header+class.sectionOffset:], uint64(len(out)), uint64(len(names)))
	return append(out, names...), nil
}

// define gives an undefined symbol memory or a slot that faults, unless it is better left to the linker.
func (r *resolver) define(class elfClass, entry []byte, symbol elf.Symbol, externals map[string]uint64) bool {
	size, isVariable := externals[symbol.Name]
	switch {
	case elf.ST_TYPE(symbol.Info) == elf.STT_TLS:
		entry[class.info] = elf.ST_INFO(elf.STB_WEAK, elf.STT_TLS)
		return false
	case isVariable:
		entry[class.info] = elf.ST_INFO(elf.STB_GLOBAL, elf.STT_OBJECT)
		le.PutUint16(entry[class.section:], uint16(elf.SHN_COMMON))
		class.putPair(entry[class.symbolAddr:], externalAlign, max(size, 1))
	case r.provided[symbol.Name]:
		return false
	default:
		le.PutUint16(entry[class.section:], uint16(elf.SHN_ABS))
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

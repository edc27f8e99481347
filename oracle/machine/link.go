package machine

import (
	"bytes"
	"cmp"
	"context"
	"debug/elf"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// Image is a linked program. It lives in memory and may be run any number of times, also concurrently.
type Image struct {
	machine  *Machine
	header   elf.FileHeader
	flags    uint32
	segments []segment
	symbols  map[string]uint64
	imports  []map[string]Symbol // by object
	missing  []string
}

// segment is a range of the guest's memory. What lies past data is zero.
type segment struct {
	addr, size uint64
	data       []byte
	flags      elf.ProgFlag
}

func (s segment) end() uint64 { return s.addr + s.size }

// LinkError says that the linker refused the objects.
type LinkError struct{ Message string }

func (e *LinkError) Error() string { return "ld.lld: " + e.Message }

var linkerScript = fmt.Sprintf(`ENTRY(__lockstep_start)
__lockstep_job = %#x; __lockstep_heap_start = %#x; __lockstep_heap_end = %#x;
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); driver PT_LOAD FLAGS(6); tls PT_TLS; }
SECTIONS {
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note.* .comment .debug_*) }
  .driver %#x : { *guest.o(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) } :driver
  .text %#x : { *guest.o(.text .text.*) __lockstep_library_end = .; INPUT_SECTION_FLAGS(SHF_EXECINSTR) *(*) } :code
  .got : { *(.got .got.plt) } :code
  .rel.dyn : { *(.rel.* .rel?.*) } :code
  .rodata : { INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *(*) . += 64; } :code
  .bss %#x : { . += %[7]d; *(.bss .bss.* .sbss .sbss.* COMMON) } :data
  .tdata : { __lockstep_tls_start = .; INPUT_SECTION_FLAGS(SHF_TLS) *(*) . = ALIGN(%[8]d); } :data :tls
  .data : { __lockstep_tls_end = .; QUAD(__lockstep_tls_end) . += %[7]d;
    INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_WRITE) *(*) . += %[7]d; } :data
}
ASSERT(. <= %#[9]x, "the variables take too much memory")
`, jobStart, heapStart, heapEnd, driverStart, codeStart, dataStart, guardBytes, MaxTLSAlign, dataEnd)

// MaxTLSAlign is the most alignment that a thread-local variable may ask for.
const MaxTLSAlign = 256

// Link joins objects with the driver. abi is RISC-V's -target-abi, "soft" or "hard" for 32-bit ARM, and else "".
// A reference that nothing defines does not stop the link: a call that reaches it ends as NeedsSymbol.
// The error is a *LinkError if the objects are to blame.
func (m *Machine) Link(ctx context.Context, abi string, objects ...Object) (*Image, error) {
	guest, err := m.guestFor(abi)
	if err != nil {
		return nil, err
	}
	linker, err := findLinker()
	if err != nil {
		return nil, err
	}
	image, resolver, files := &Image{machine: m}, resolver{guest: guest}, [][]byte{guest.elf}
	for i, object := range objects {
		prepared, err := resolver.prepare(i, object)
		if err != nil {
			return nil, &LinkError{err.Error()}
		}
		files, image.imports = append(files, prepared), append(image.imports, object.Imports)
	}
	image.missing = resolver.missing
	failure, err := image.link(ctx, linker, files)
	if err != nil || failure == "" {
		return image, err
	}
	alone, err := image.link(ctx, linker, files[:1])
	switch {
	case err != nil:
		return nil, err
	case alone != "":
		return nil, &ToolError{linker, "is broken: " + alone, installCure("lld-22")}
	}
	return nil, &LinkError{failure}
}

// link runs the linker on the guest and the files after it, and says how it failed if it did.
func (image *Image) link(ctx context.Context, linker string, files [][]byte) (failure string, err error) {
	// -O0 keeps equal constants apart, and without relaxation the code stays as llc wrote it.
	args := []string{"-static", "-O0", "--no-relax", "--threads=1", "-z", "norelro", "-z", "max-page-size=4096",
		"-T", "script", "-o", "-"}
	if image.machine.BigEndian && image.machine.elf == elf.EM_ARM {
		args = append(args, "--be8")
	}
	err = inScratchFolder(func(dir string) error {
		err := os.WriteFile(filepath.Join(dir, "script"), []byte(linkerScript), 0o600)
		for i, content := range files {
			name := strconv.Itoa(i) + ".o"
			if i == 0 {
				name = "guest.o"
			}
			args, err = append(args, name), cmp.Or(err, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		}
		if err != nil {
			return unusableScratch(err)
		}
		done, err := start(ctx, proc.Spec{Path: linker, Args: args, Dir: dir, Time: linkerTime})
		if failure = done.failure; failure == "" && err == nil {
			if err := image.load(done.stdout); err != nil {
				failure = "its output is unreadable: " + err.Error()
			}
		}
		return err
	})
	return failure, err
}

const linkerTime = 2 * time.Minute

func (image *Image) load(executable []byte) error {
	file, err := elf.NewFile(bytes.NewReader(executable))
	if err != nil {
		return err
	}
	image.header, image.flags = file.FileHeader, file.ByteOrder.Uint32(executable[elfClasses[file.Class].flags:])
	var tls uint64
	for _, prog := range file.Progs {
		if prog.Type == elf.PT_TLS {
			tls = prog.Vaddr
		}
		if prog.Type != elf.PT_LOAD || prog.Memsz == 0 {
			continue
		}
		data := make([]byte, prog.Filesz)
		if _, err := io.ReadFull(prog.Open(), data); err != nil {
			return err
		}
		image.segments = append(image.segments, segment{prog.Vaddr, alignUp(prog.Memsz, PageSize), data, prog.Flags})
	}
	symbols, err := file.Symbols()
	if err != nil {
		return err
	}
	image.symbols = make(map[string]uint64, len(symbols))
	for _, symbol := range symbols {
		if elf.ST_TYPE(symbol.Info) == elf.STT_TLS {
			symbol.Value += tls // the one thread uses the variables where their first values are
		}
		if !isMarker(symbol) && symbol.Section != elf.SHN_UNDEF {
			image.symbols[symbol.Name] = symbol.Value
		}
	}
	return nil
}

// Address returns the value of a symbol as code in the given object sees it: a Thumb function's is odd.
// A symbol that the object neither defines nor uses has none.
func (image *Image) Address(symbol Symbol) (uint64, bool) {
	if imported, ok := image.imports[symbol.Object][symbol.Name]; ok {
		symbol = imported
	}
	if addr, ok := image.symbols[symbol.scoped()]; ok {
		return addr, true
	}
	addr, ok := image.symbols[symbol.Name]
	return addr, ok && addr >= codeStart && addr < dataStart
}

// Writable reports whether a range may be a call's Region: it lies among the buffers or the image's variables.
func (image *Image) Writable(addr, size uint64) bool {
	data := image.variables()
	return size < 1<<32 &&
		(addr >= BufferStart && addr < BufferEnd && addr+size <= BufferEnd ||
			addr >= data.addr && addr < data.end() && addr+size <= data.end())
}

func (image *Image) variables() segment {
	for _, s := range image.segments {
		if s.addr == dataStart {
			return s
		}
	}
	return segment{}
}

// missingAt returns the undefined symbol whose slot holds addr.
func (image *Image) missingAt(addr uint64) (string, bool) {
	if slot := (addr - missingStart) / missingSlot; slot < uint64(len(image.missing)) {
		return image.missing[slot], true
	}
	return "", false
}

package qemu

import (
	"bytes"
	"context"
	"debug/elf"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Image is a linked program. It lives in memory and may be run any number of times, also concurrently.
type Image struct {
	machine  Machine
	emulator string
	header   elf.FileHeader
	flags    uint32
	segments []segment
	symbols  map[string]uint64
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
__lockstep_job = %#x;
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); driver PT_LOAD FLAGS(6); tls PT_TLS; }
SECTIONS {
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note.* .comment .debug_*) }
  .driver %#x : { *guest.o(.data .data.* .sdata .sdata.* .bss .bss.* .sbss .sbss.*) } :driver
  .text %#x : { INPUT_SECTION_FLAGS(SHF_EXECINSTR) *(*) } :code
  .got : { *(.got) } :code
  .rel.dyn : { *(.rel.* .rel?.*) } :code
  .tdata : { INPUT_SECTION_FLAGS(SHF_TLS) *(*) } :code :tls
  .rodata : { INPUT_SECTION_FLAGS(SHF_ALLOC & !SHF_WRITE) *(*) . += 64; } :code
  .bss %#x : { . += %[5]d; *(.bss .bss.* .sbss .sbss.* COMMON) } :data
  .data : { INPUT_SECTION_FLAGS(SHF_ALLOC & SHF_WRITE) *(*) LONG(0) . += %[5]d; } :data
}
ASSERT(. <= %#[6]x, "the variables take too much memory")
`, jobStart, driverStart, codeStart, dataStart, guardBytes, dataEnd)

// Link joins objects with the driver. abi is the -target-abi of RISC-V objects; "" stands for the soft-float one.
// A reference that nothing defines does not stop the link: a call that reaches it ends as NeedsSymbol.
// The error is a *MissingToolError, a *LinkError, or some failure of the host.
func (t Tools) Link(ctx context.Context, m Machine, abi string, objects ...Object) (*Image, error) {
	if err := t.Check(m); err != nil {
		return nil, err
	}
	guest, err := guestObject(m, abi)
	if err != nil {
		return nil, &LinkError{err.Error()}
	}
	resolver, err := newResolver(guest)
	if err != nil {
		return nil, fmt.Errorf("reading the embedded driver: %w", err)
	}
	dir, err := os.MkdirTemp("", "lockstep-link-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)

	files := map[string][]byte{"script": []byte(linkerScript), "guest.o": guest}
	// -O0 keeps equal constants apart, and without relaxation the code stays as llc wrote it.
	args := []string{"-static", "-O0", "--no-relax", "--threads=1", "-z", "norelro", "-z", "max-page-size=4096",
		"-T", filepath.Join(dir, "script"), "-o", "-", filepath.Join(dir, "guest.o")}
	for i, object := range objects {
		name := strconv.Itoa(i) + ".o"
		if files[name], err = resolver.prepare(i, object); err != nil {
			return nil, &LinkError{err.Error()}
		}
		args = append(args, filepath.Join(dir, name))
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			return nil, err
		}
	}
	done, err := start(ctx, dir, t.Linker, args, linkerSeconds)
	if err != nil {
		return nil, err
	}
	if done.failure != "" {
		return nil, &LinkError{strings.ReplaceAll(done.failure, dir+string(filepath.Separator), "")}
	}
	image := &Image{machine: m, emulator: t.Emulators[m], missing: resolver.missing, flags: le.Uint32(resolver.flags)}
	if err := image.load(done.stdout); err != nil {
		return nil, &LinkError{"unreadable output: " + err.Error()}
	}
	return image, nil
}

const linkerSeconds = 120

func (image *Image) load(executable []byte) error {
	file, err := elf.NewFile(bytes.NewReader(executable))
	if err != nil {
		return err
	}
	image.header = file.FileHeader
	for _, prog := range file.Progs {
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
		if !isMarker(symbol) && elf.ST_TYPE(symbol.Info) != elf.STT_TLS {
			image.symbols[symbol.Name] = symbol.Value
		}
	}
	return nil
}

// Address returns the value of a symbol as code in the given object sees it: a Thumb function's is odd.
// A symbol that the object neither defines nor uses has none.
func (image *Image) Address(object int, name string) (uint64, bool) {
	if addr, ok := image.symbols[scopedName(object, name)]; ok {
		return addr, true
	}
	addr, ok := image.symbols[name]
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

package qemu

import (
	"cmp"
	"debug/elf"
	"encoding/binary"
	"os"
	"slices"
)

// writeExecutable writes the ELF file that QEMU loads: the image, and the job with the memory that it needs.
func (image *Image) writeExecutable(path string, job *job) error {
	segments := append(slices.Clone(image.segments), job.segment())
	if image.machine == CortexM55 {
		// The board's RAM exists already. The core takes its first stack pointer and address from address 0.
		boot := le.AppendUint32(le.AppendUint32(nil, stackEnd), uint32(image.header.Entry))
		segments = append(segments, segment{0, PageSize, boot, elf.PF_R})
	} else {
		segments = append(segments, job.scratch...)
	}
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.addr, b.addr) })

	out := image.fileHeader(len(segments))
	offset := alignUp(uint64(len(out)+len(segments)*binary.Size(elf.Prog64{})), PageSize)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o700)
	if err != nil {
		return err
	}
	for _, s := range segments {
		out = image.appendProgramHeader(out, s, offset)
		_, failed := file.WriteAt(s.data, int64(offset))
		offset, err = offset+s.fileSize(), cmp.Or(err, failed)
	}
	_, failed := file.WriteAt(out, 0)
	return cmp.Or(err, failed, file.Truncate(int64(offset)), file.Close())
}

// fileSize is whole pages, because QEMU 7.2 crashes when it clears the rest of a read-only one.
func (s segment) fileSize() uint64 { return alignUp(uint64(len(s.data)), PageSize) }

func (image *Image) fileHeader(segments int) []byte {
	h := image.header
	ident := [elf.EI_NIDENT]byte{0x7f, 'E', 'L', 'F', byte(h.Class), byte(h.Data), byte(elf.EV_CURRENT)}
	if h.Class == elf.ELFCLASS32 {
		size := binary.Size(elf.Header32{})
		return appendRecord(nil, elf.Header32{
			Ident: ident, Type: uint16(elf.ET_EXEC), Machine: uint16(h.Machine), Version: uint32(elf.EV_CURRENT),
			Entry: uint32(h.Entry), Phoff: uint32(size), Flags: image.flags, Ehsize: uint16(size),
			Phentsize: uint16(binary.Size(elf.Prog32{})), Phnum: uint16(segments),
		})
	}
	size := binary.Size(elf.Header64{})
	return appendRecord(nil, elf.Header64{
		Ident: ident, Type: uint16(elf.ET_EXEC), Machine: uint16(h.Machine), Version: uint32(elf.EV_CURRENT),
		Entry: h.Entry, Phoff: uint64(size), Flags: image.flags, Ehsize: uint16(size),
		Phentsize: uint16(binary.Size(elf.Prog64{})), Phnum: uint16(segments),
	})
}

func (image *Image) appendProgramHeader(out []byte, s segment, offset uint64) []byte {
	if image.header.Class == elf.ELFCLASS32 {
		return appendRecord(out, elf.Prog32{
			Type: uint32(elf.PT_LOAD), Flags: uint32(s.flags), Off: uint32(offset), Vaddr: uint32(s.addr),
			Paddr: uint32(s.addr), Filesz: uint32(s.fileSize()), Memsz: uint32(s.size), Align: PageSize,
		})
	}
	return appendRecord(out, elf.Prog64{
		Type: uint32(elf.PT_LOAD), Flags: uint32(s.flags), Off: offset, Vaddr: s.addr,
		Paddr: s.addr, Filesz: s.fileSize(), Memsz: s.size, Align: PageSize,
	})
}

func appendRecord[T elf.Header32 | elf.Header64 | elf.Prog32 | elf.Prog64](out []byte, record T) []byte {
	out, err := binary.Append(out, le, record)
	if err != nil {
		panic("qemu: an ELF record has no fixed size: " + err.Error())
	}
	return out
}

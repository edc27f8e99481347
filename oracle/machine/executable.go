package machine

import (
	"cmp"
	"debug/elf"
	"encoding/binary"
	"os"
	"slices"
)

// writeExecutable writes the ELF file that is run: the image, and the job with the memory that it needs.
func (image *Image) writeExecutable(file *os.File, job *job) (err error) {
	segments := append(slices.Clone(image.segments), job.segment())
	if order := image.machine.order(); image.machine.bare {
		// The board's RAM exists already. The core takes its first stack pointer and address from address 0.
		boot := order.AppendUint32(order.AppendUint32(nil, stackEnd), uint32(image.header.Entry))
		segments = append(segments, segment{0, PageSize, boot, elf.PF_R})
	} else {
		segments = append(segments, job.scratch...)
	}
	slices.SortFunc(segments, func(a, b segment) int { return cmp.Compare(a.addr, b.addr) })

	out := image.fileHeader(len(segments))
	offset := alignUp(uint64(len(out)+len(segments)*binary.Size(elf.Prog64{})), PageSize)
	for _, s := range segments {
		out = image.appendProgramHeader(out, s, offset)
		_, failed := file.WriteAt(s.data, int64(offset))
		offset, err = offset+image.fileSize(s), cmp.Or(err, failed)
	}
	_, failed := file.WriteAt(out, 0)
	return cmp.Or(err, failed, file.Truncate(int64(offset)))
}

// fileSize is whole pages, because QEMU 7.2 crashes when it clears the rest of a read-only one. Linux before 6.7 maps
// only one stretch of memory that is not in the file, so for the host the zeros are holes in the file.
func (image *Image) fileSize(s segment) uint64 {
	if image.machine.IsNative() {
		return s.size
	}
	return alignUp(uint64(len(s.data)), PageSize)
}

func (image *Image) fileHeader(segments int) []byte {
	h := image.header
	ident := [elf.EI_NIDENT]byte{0x7f, 'E', 'L', 'F', byte(h.Class), byte(h.Data), byte(elf.EV_CURRENT)}
	if h.Class == elf.ELFCLASS32 {
		size := binary.Size(elf.Header32{})
		return appendRecord(nil, h.ByteOrder, elf.Header32{
			Ident: ident, Type: uint16(elf.ET_EXEC), Machine: uint16(h.Machine), Version: uint32(elf.EV_CURRENT),
			Entry: uint32(h.Entry), Phoff: uint32(size), Flags: image.flags, Ehsize: uint16(size),
			Phentsize: uint16(binary.Size(elf.Prog32{})), Phnum: uint16(segments),
		})
	}
	size := binary.Size(elf.Header64{})
	return appendRecord(nil, h.ByteOrder, elf.Header64{
		Ident: ident, Type: uint16(elf.ET_EXEC), Machine: uint16(h.Machine), Version: uint32(elf.EV_CURRENT),
		Entry: h.Entry, Phoff: uint64(size), Flags: image.flags, Ehsize: uint16(size),
		Phentsize: uint16(binary.Size(elf.Prog64{})), Phnum: uint16(segments),
	})
}

func (image *Image) appendProgramHeader(out []byte, s segment, offset uint64) []byte {
	if image.header.Class == elf.ELFCLASS32 {
		return appendRecord(out, image.header.ByteOrder, elf.Prog32{
			Type: uint32(elf.PT_LOAD), Flags: uint32(s.flags), Off: uint32(offset), Vaddr: uint32(s.addr),
			Paddr: uint32(s.addr), Filesz: uint32(image.fileSize(s)), Memsz: uint32(s.size), Align: PageSize,
		})
	}
	return appendRecord(out, image.header.ByteOrder, elf.Prog64{
		Type: uint32(elf.PT_LOAD), Flags: uint32(s.flags), Off: offset, Vaddr: s.addr,
		Paddr: s.addr, Filesz: image.fileSize(s), Memsz: s.size, Align: PageSize,
	})
}

func appendRecord[T any](out []byte, order binary.ByteOrder, record T) []byte {
	out, err := binary.Append(out, order, record)
	if err != nil {
		panic("machine: a record has no fixed size: " + err.Error())
	}
	return out
}

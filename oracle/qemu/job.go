package qemu

import (
	"bytes"
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"hash/maphash"
	"maps"
	"slices"
	"sync"
)

// The records of guest/guest.h.
const (
	maxAreas      = 16 // the regions of the Cortex-M55's MPU
	jobHeaderSize = 24 + 12*maxAreas
	carefulAt     = 16
	registerSlots = 8
	spanAlign     = 32
	outcomeSize   = 32
	changeSize    = 12
)

// guardByte fills the guard zones around buffers.
const guardByte = 0xa5

// job is a list of calls, encoded for the driver.
type job struct {
	bytes   []byte
	scratch []segment // the stack and the buffers' pages
}

// span is a stretch of memory that the driver sets and watches: one or more regions with their guard zones.
type span struct {
	addr, end uint64
	offset    int // of its first content, in the job
}

func (j *job) segment() segment {
	return segment{jobStart, alignUp(uint64(len(j.bytes)), PageSize), j.bytes, elf.PF_R}
}

// jobs keeps their buffers, which take megabytes: fresh pages would cost more than filling them does.
var jobs = sync.Pool{New: func() any { return new(job) }}

// encode replaces the job by one for the calls. A careful driver reports on each function before it starts the next.
func (j *job) encode(image *Image, calls []Call, millis int, careful bool) error {
	spansOf, pages := make([][]span, len(calls)), map[uint64]bool{}
	size, contents := jobHeaderSize, 0
	for i, call := range calls {
		spans, err := image.spansOf(call.Memory)
		if err != nil {
			return err
		}
		for _, s := range spans {
			contents += int(s.end - s.addr)
			for page := alignDown(s.addr, PageSize); page < s.end && page < BufferEnd; page += PageSize {
				pages[page] = true
			}
		}
		spansOf[i] = spans
		size += 16 + 8*registerSlots + 8*len(image.stackWords(call)) + 16*len(spans)
	}
	if size+contents > jobEnd-jobStart {
		return errJobTooLarge
	}
	j.bytes = slices.Grow(j.bytes[:0], size+contents)[:size]
	j.addContents(image, calls, spansOf)
	room := maxAreas - len(image.segments) - 2
	j.scratch = append(mapPages(slices.Sorted(maps.Keys(pages)), room),
		segment{addr: stackStart, size: stackEnd - stackStart, flags: elf.PF_R | elf.PF_W})

	areas := slices.Concat(image.segments, j.scratch)
	areas = append(areas, segment{addr: jobStart, size: alignUp(uint64(len(j.bytes)), PageSize)})
	out := appendWords(j.bytes[:0], uint64(len(calls)), uint64(millis), stackEnd, uint64(len(areas)), 0, 0)
	if careful {
		out[carefulAt] = 1
	}
	for _, area := range areas {
		out = appendWords(out, area.addr, area.end(), uint64(area.flags&elf.PF_W))
	}
	out = out[:jobHeaderSize]
	for i, call := range calls {
		out = image.appendCall(out, call, spansOf[i])
	}
	return nil
}

// addContents appends what the spans hold, and each content only once.
func (j *job) addContents(image *Image, calls []Call, spansOf [][]span) {
	seed, offsets := maphash.MakeSeed(), make(map[uint64]int, len(calls))
	for i, spans := range spansOf {
		for k, s := range spans {
			end := len(j.bytes)
			content := image.appendContent(j.bytes[end:], s, calls[i].Memory) // in place: the room is there
			hash := maphash.Bytes(seed, content)
			offset, known := offsets[hash]
			if !known || !bytes.HasPrefix(j.bytes[offset:], content) {
				offset, offsets[hash] = end, end
				j.bytes = j.bytes[:end+len(content)]
			}
			spans[k].offset = offset
		}
	}
}

var errJobTooLarge = errors.New("the calls need more memory than the guest has")

func appendWords(out []byte, words ...uint64) []byte {
	for _, word := range words {
		out = le.AppendUint32(out, uint32(word))
	}
	return out
}

func (image *Image) stackWords(call Call) []uint64 {
	return call.Words[min(len(call.Words), image.machine.ArgumentRegisters()):]
}

func (image *Image) appendCall(out []byte, call Call, spans []span) []byte {
	stack := image.stackWords(call)
	out = appendWords(out, call.Entry, uint64(len(stack)), uint64(len(spans)), uint64(call.Group))
	var registers [registerSlots]uint64
	copy(registers[:], call.Words[:len(call.Words)-len(stack)])
	for _, word := range append(registers[:], stack...) {
		out = le.AppendUint64(out, word)
	}
	for _, s := range spans {
		out = appendWords(out, s.addr, s.end-s.addr, jobStart+uint64(s.offset), 0)
	}
	return out
}

// spansOf surrounds regions with guard zones and merges those that then touch.
func (image *Image) spansOf(regions []Region) ([]span, error) {
	spans := make([]span, 0, len(regions))
	for _, r := range regions {
		if !image.Writable(r.Addr, uint64(len(r.Data))) {
			return nil, fmt.Errorf("a region of %d bytes at %#x is outside the guest's memory", len(r.Data), r.Addr)
		}
		if len(r.Data) > 0 {
			spans = append(spans, span{
				addr: max(alignDown(r.Addr-guardBytes, spanAlign), alignDown(r.Addr, PageSize)),
				end:  min(alignUp(r.end()+guardBytes, spanAlign), alignUp(r.end(), PageSize)),
			})
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.addr, b.addr) })
	merged := spans[:0]
	for _, s := range spans {
		if last := len(merged) - 1; last >= 0 && s.addr <= merged[last].end {
			merged[last].end = max(merged[last].end, s.end)
		} else {
			merged = append(merged, s)
		}
	}
	return merged, nil
}

var guardPage = bytes.Repeat([]byte{guardByte}, PageSize)

// appendContent appends what a span holds before a call. Next to a variable lie others, which keep their values.
func (image *Image) appendContent(out []byte, s span, regions []Region) []byte {
	size := int(s.end - s.addr)
	if s.addr < BufferEnd {
		for len(out) < size {
			out = append(out, guardPage[:min(PageSize, size-len(out))]...)
		}
	} else {
		data := image.variables().data
		out = append(out, make([]byte, size)...)
		copy(out, data[min(int(s.addr-dataStart), len(data)):])
	}
	for _, r := range regions {
		if r.Addr >= s.addr && r.Addr < s.end {
			copy(out[r.Addr-s.addr:], r.Data)
		}
	}
	return out
}

// mapPages covers sorted pages with at most limit segments, closing the smallest gaps if it must.
func mapPages(pages []uint64, limit int) []segment {
	for gap := uint64(0); ; gap = 2*gap + PageSize {
		var segments []segment
		for _, page := range pages {
			if last := len(segments) - 1; last >= 0 && page-segments[last].end() <= gap {
				segments[last].size = page + PageSize - segments[last].addr
			} else {
				segments = append(segments, segment{addr: page, size: PageSize, flags: elf.PF_R | elf.PF_W})
			}
		}
		if len(segments) <= max(limit, 1) {
			return segments
		}
	}
}

// readResult decodes the driver's report on one call. It reports false if the output ends or is damaged.
func (image *Image) readResult(output []byte, call Call) (result Result, rest []byte, ok bool) {
	if len(output) < outcomeSize || le.Uint32(output) > uint32(NotRun) || le.Uint32(output[12:]) != 0 {
		return result, nil, false
	}
	result = Result{
		Status: Status(le.Uint32(output)), PC: uint64(le.Uint32(output[4:])), Addr: uint64(le.Uint32(output[8:])),
		Words: [2]uint64{le.Uint64(output[16:]), le.Uint64(output[24:])}, Memory: make([][]byte, len(call.Memory)),
	}
	for i, r := range call.Memory {
		result.Memory[i] = r.Data
	}
	for output = output[outcomeSize:]; len(output) >= 4; output = output[changeSize:] {
		addr := uint64(le.Uint32(output))
		if addr == 0 {
			image.explain(&result)
			return result, output[4:], true
		}
		if len(output) < changeSize {
			break
		}
		image.applyChange(&result, call.Memory, addr, output[4:changeSize])
	}
	return result, nil, false
}

// applyChange records 8 new bytes at addr, in the regions that hold them or as a write to a guard zone.
func (image *Image) applyChange(result *Result, regions []Region, addr uint64, now []byte) {
	covered := 0 // a bit for each of the bytes
	for i, r := range regions {
		from, to := max(addr, r.Addr), min(addr+uint64(len(now)), r.end())
		if from >= to {
			continue
		}
		if &result.Memory[i][0] == &r.Data[0] {
			result.Memory[i] = slices.Clone(r.Data)
		}
		copy(result.Memory[i][from-r.Addr:], now[from-addr:to-addr])
		covered |= 1<<(to-addr) - 1<<(from-addr)
	}
	if covered == 0xff || result.Stray != 0 {
		return
	}
	before := image.appendContent(nil, span{addr: addr, end: addr + uint64(len(now))}, nil)
	for i := range now {
		if covered>>i&1 == 0 && now[i] != before[i] {
			result.Stray = addr + uint64(i)
			return
		}
	}
}

// explain tells apart the faults that are no fault of the code.
func (image *Image) explain(result *Result) {
	if result.Status != Faulted {
		return
	}
	if name, ok := image.missingAt(result.Addr); ok {
		result.Status, result.Detail = NeedsSymbol, name
	} else if result.Addr >= stackGuard && result.Addr < stackStart {
		result.Status = OutOfStack
	}
}

package machine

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
	maxFilter     = 32 // instructions of 8 bytes
	jobHeaderSize = 24 + 8*maxFilter + 12*maxAreas
	registerSlots = 8
	runSize       = 24 + 8*registerSlots
	spanAlign     = 32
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
		size += runSize + 8*len(image.stackWords(call)) + 16*len(spans) + answersSize(call.Answers)
	}
	if size+contents > jobEnd-jobStart {
		return errJobTooLarge
	}
	j.bytes = slices.Grow(j.bytes[:0], size+contents)[:size]
	j.addContents(image, calls, spansOf)
	room := maxAreas - len(image.segments) - 3
	j.scratch = append(mapPages(slices.Sorted(maps.Keys(pages)), room),
		segment{addr: heapStart, size: heapEnd - heapStart, flags: elf.PF_R | elf.PF_W},
		segment{addr: stackStart, size: stackEnd - stackStart, flags: elf.PF_R | elf.PF_W})

	areas := slices.Concat(image.segments, j.scratch)
	areas = append(areas, segment{addr: jobStart, size: alignUp(uint64(len(j.bytes)), PageSize)})
	var filter [8 * maxFilter]byte
	var isCareful, filterLength uint64
	if careful {
		isCareful = 1
	}
	if image.machine.IsNative() {
		filterLength = uint64(copy(filter[:], driverFilter) / 8)
	}
	out := image.appendWords(j.bytes[:0], uint64(len(calls)), uint64(millis), stackEnd, uint64(len(areas)), isCareful,
		filterLength)
	out = append(out, filter[:]...)
	for _, area := range areas {
		out = image.appendWords(out, area.addr, area.end(), uint64(area.flags&elf.PF_W))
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

func (image *Image) appendWords(out []byte, words ...uint64) []byte {
	for _, word := range words {
		out = image.machine.order().AppendUint32(out, uint32(word))
	}
	return out
}

func (image *Image) stackWords(call Call) []uint64 {
	return call.Words[min(len(call.Words), image.machine.ArgumentRegisters):]
}

func (image *Image) appendCall(out []byte, call Call, spans []span) []byte {
	stack := image.stackWords(call)
	out = image.appendWords(out, call.Entry, uint64(len(stack)), uint64(len(spans)), uint64(call.Group),
		uint64(answersSize(call.Answers)), 0)
	var registers [registerSlots]uint64
	copy(registers[:], call.Words[:len(call.Words)-len(stack)])
	for _, word := range append(registers[:], stack...) {
		out = image.machine.order().AppendUint64(out, word)
	}
	for _, s := range spans {
		out = image.appendWords(out, s.addr, s.end-s.addr, jobStart+uint64(s.offset), 0)
	}
	for _, answer := range call.Answers {
		out = image.appendAnswer(out, answer)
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

package interp

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// contract is what the attributes of a function or of a call promise about all that happens during one call. What they
// say about single values is a promise.
type contract struct {
	effects effects
	params  []terms // of the pointers
	tags    *tags   // the call's metadata, which stands for every access of the callee

	returned  operand   // the argument that comes back, if it has words
	rivals    []operand // the other pointers, if returned is one
	allocSize []operand // the factors of the size of the block that is returned
	fresh     bool      // the result is noalias

	tail, nofree, speculatable         bool
	willReturn, mustProgress, noReturn bool
}

// terms are the promises about one pointer argument.
type terms struct {
	operand
	index                         int
	denied                        access
	kept, returned                capture // how it may outlive the call, in memory or as the result
	noalias, nofree, deadOnReturn bool
	writable, pointee             uint64 // in bytes
	initializes                   []extent
}

type access uint8

const (
	reads access = 1 << iota
	writes

	anyAccess = reads | writes
)

func accessFor(write bool) access { return reads << boolBit(write) }

// effects is what a call may do to the memory behind its arguments, to other memory, and to what no IR can reach.
type effects struct{ args, other, inaccessible access }

var anyEffects = effects{anyAccess, anyAccess, anyAccess}

func effectsOf(attrs ir.Attrs) effects {
	attr, limited := attrs.Get("memory")
	if !limited {
		return anyEffects
	}
	var result effects
	for part := range strings.SplitSeq(attr.Value, ",") {
		place, mode, named := strings.Cut(part, ":")
		if !named {
			mode = place
		}
		allowed := reads*access(boolBit(strings.Contains(mode, "read"))) |
			writes*access(boolBit(strings.Contains(mode, "write")))
		switch place = strings.TrimSpace(place); {
		case !named:
			result = effects{allowed, allowed, allowed}
		case place == "argmem":
			result.args = allowed
		case place == "inaccessiblemem":
			result.inaccessible = allowed
		}
	}
	return result
}

// capture is a set of the parts of a pointer that outlive a call. The access bits stand for its provenance.
type capture uint8

const (
	capturesNullness capture = 4 << iota
	capturesAddress

	capturesAll = capture(anyAccess) | capturesNullness | capturesAddress
)

var captureNames = map[string]capture{"address_is_null": capturesNullness, "read_provenance": capture(reads),
	"address": capturesAddress | capturesNullness, "provenance": capture(anyAccess)}

func capturesOf(attrs ir.Attrs) (kept, returned capture) {
	attr, limited := attrs.Get("captures")
	if !limited && !attrs.Has("nocapture") {
		return capturesAll, capturesAll
	}
	parts := func(text string) (all capture) {
		for name := range strings.SplitSeq(text, ",") {
			all |= captureNames[strings.TrimSpace(name)]
		}
		return all
	}
	anywhere, inResult, _ := strings.Cut(attr.Value, "ret:")
	return parts(anywhere), parts(anywhere) | parts(inResult)
}

var wholeNumber = regexp.MustCompile(`-?\d+`)

func numbersIn(text string) (numbers []int64) {
	for _, digits := range wholeNumber.FindAllString(text, -1) {
		n, _ := strconv.ParseInt(digits, 10, 64)
		numbers = append(numbers, n)
	}
	return numbers
}

// header is the attributes of a function or of a call, and where the arguments are.
type header struct {
	attrs, result ir.Attrs
	params        []ir.Attrs // may be shorter than args
	args          []operand
}

func (h *header) param(i int) ir.Attrs {
	if i >= len(h.params) {
		return nil
	}
	return h.params[i]
}

// contractOf returns nil if nothing is promised. The caller may start k with what the attributes do not say.
func (s sizes) contractOf(k contract, h header) *contract {
	k.effects, k.fresh = effectsOf(h.attrs), h.result.Has("noalias")
	for _, attr := range h.attrs {
		switch attr.Name {
		case "nofree":
			k.nofree = true
		case "speculatable":
			k.speculatable = true
		case "willreturn":
			k.willReturn = true
		case "mustprogress":
			k.mustProgress = true
		case "noreturn":
			k.noReturn = true
		case "allocsize":
			for _, i := range numbersIn(attr.Value) {
				if i >= 0 && int(i) < len(h.args) {
					k.allocSize = append(k.allocSize, h.args[i])
				}
			}
		}
	}
	for i, arg := range h.args {
		if h.param(i).Has("returned") {
			k.returned = arg
			k.rivals = slices.DeleteFunc(slices.Clone(h.args), func(other operand) bool {
				return !arg.pointer || !other.pointer || other == arg
			})
		}
		if !arg.pointer {
			continue
		}
		if t, binding := s.termsOf(h.param(i)); binding || k.effects.args != k.effects.other {
			t.operand, t.index = arg, i
			k.params = append(k.params, t)
		}
	}
	if k.effects == anyEffects && k.params == nil && k.tags == nil && k.returned.n == 0 && k.allocSize == nil &&
		!k.fresh && !k.tail && !k.nofree && !k.speculatable && !k.willReturn && !k.mustProgress && !k.noReturn {
		return nil
	}
	result := k
	return &result
}

func (s sizes) termsOf(attrs ir.Attrs) (t terms, binding bool) {
	t.kept, t.returned = capturesOf(attrs)
	for _, attr := range attrs {
		switch attr.Name {
		case "readnone":
			t.denied = anyAccess
		case "readonly":
			t.denied |= writes
		case "writeonly":
			t.denied |= reads
		case "noalias":
			t.noalias = true
		case "nofree":
			t.nofree = true
		case "dead_on_return":
			t.deadOnReturn = true
		case "writable":
			if p := s.promiseOf(ir.Ptr, attrs); p != nil {
				t.writable = max(p.dereferenceable, p.ifNotNull)
			}
		case "initializes":
			for bounds := numbersIn(attr.Value); len(bounds) >= 2; bounds = bounds[2:] {
				t.initializes = append(t.initializes, extent{bounds[0], bounds[1]})
			}
		case "sret", "byref":
			if attr.Type != nil && attr.Type.IsSized() {
				t.pointee = s.allocSize(attr.Type)
			}
		case "captures", "nocapture":
		default:
			continue
		}
		binding = true
	}
	return t, binding
}

// byValue returns the size and the alignment of the copy that a callee gets. The alignment is 0 if it gets none.
func (s sizes) byValue(attrs ir.Attrs) (size, align uint64) {
	attr, ok := attrs.Get("byval")
	if !ok || attr.Type == nil {
		return 0, 0
	}
	if given, ok := attrs.Get("align"); ok {
		return s.allocSize(attr.Type), attrNumber(given)
	}
	return s.allocSize(attr.Type), s.layout.Align(attr.Type) // the target decides, and none gives less
}

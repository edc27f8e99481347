package arm

import (
	"fmt"
	"slices"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/facts"
	"github.com/lockstep-fuzz/lockstep/impl/arm"
)

// The kinds of fact.
const (
	operandFact     = "operand"          // an instruction that uses the barrel shifter
	operandFolded   = "operand/folded"   // of those, the ones that are more than a plain shift
	addressFact     = "address"          // a load or store of one integer register
	addressComputed = "address/computed" // of those, the ones with a register offset or with write-back
	extractFact     = "extract"          // UBFX or SBFX
)

// samples is the number of made-up worlds in which two operands must have the same value to count as the same.
const samples = 3

// fact is one instruction with its operands identified by what they compute, so that neither register numbers,
// nor the order of instructions, nor the way that an operand was computed makes a difference.
type fact struct {
	kind, subset string
	in           *arm.Inst
	form         uint64 // the opcode and the operands
	place        uint64 // what it computes or which bytes it touches, which pairs the two sides' answers if they differ
	twin         *fact
	agreed       bool
}

type side struct {
	decoded
	worlds [samples]*evaluator
	facts  []*fact
}

func newSide(d decoded, narrow map[leaf]extension) *side {
	s := &side{decoded: d}
	for i := range s.worlds {
		s.worlds[i] = newEvaluator(sample{d.leaves, narrow, uint64(i) * 0x1234567}, len(d.insts))
	}
	for _, in := range d.insts {
		if kind, subset := s.classify(in); kind != "" {
			s.facts = append(s.facts, s.describe(in, kind, subset))
		}
	}
	return s
}

func (s *side) classify(in *arm.Inst) (kind, subset string) {
	switch in.Op {
	case "ubfx", "sbfx":
		return extractFact, ""
	case "mov", "mvn", "add", "adc", "sub", "sbc", "rsb", "rsc", "and", "orr", "eor", "bic", "orn",
		"cmp", "cmn", "tst", "teq":
		if !slices.ContainsFunc(in.Args, func(o arm.Operand) bool { return o.Shift != arm.NoShift }) {
			return "", ""
		}
		if in.Op == "mov" && in.Cond == arm.Always {
			return operandFact, ""
		}
		return operandFact, operandFolded
	}
	if !in.IsLoad() && !in.IsStore() {
		return "", ""
	}
	// Passing arguments on the stack is no access of the program's.
	if kind := s.leaves[in.Args[0].Def].kind; kind == incomingLeaf || kind == outgoingLeaf {
		return "", ""
	}
	if in.Args[1].Def != nil || in.Index != arm.Offset {
		return addressFact, addressComputed
	}
	return addressFact, ""
}

// identify condenses the values that get gives in all worlds. All unknown values are alike.
func (s *side) identify(get func(e *evaluator) (uint32, bool)) (hash uint64) {
	for _, e := range s.worlds {
		v, known := get(e)
		if !known {
			return 0
		}
		hash = mix(hash+1, uint64(v))
	}
	return hash
}

func (s *side) describe(in *arm.Inst, kind, subset string) *fact {
	f := &fact{kind: kind, subset: subset, in: in}
	for _, c := range []byte(in.Opcode) {
		f.form = mix(f.form, uint64(c))
	}
	args := in.Args
	if kind != extractFact {
		args = args[:min(len(args), 2)] // leaves out flags, and the value of a store
	}
	for _, a := range args {
		shape := uint64(a.Shift)<<8 | uint64(a.Amount)<<16 | 1
		if a.Subtract {
			shape++
		}
		f.form = mix(mix(f.form, shape), s.identify(func(e *evaluator) (uint32, bool) { return e.register(a) }))
		if a.By != nil {
			f.form = mix(f.form, s.identify(func(e *evaluator) (uint32, bool) { return e.register(*a.By) }))
		}
	}
	f.place = s.identify(func(e *evaluator) (uint32, bool) {
		if kind == addressFact {
			at, _, known := e.address(in)
			return at, known
		}
		out := e.run(in)
		return out.results[0], out.known
	})
	return f
}

// pair matches the facts that are still single and have the same key.
func pair(ours, theirs []*fact, key func(*fact) uint64) {
	type slot struct {
		kind  string
		store bool
		key   uint64
	}
	waiting := map[slot][]*fact{}
	for _, f := range theirs {
		if at := (slot{f.kind, f.in.IsStore(), key(f)}); f.twin == nil {
			waiting[at] = append(waiting[at], f)
		}
	}
	for _, f := range ours {
		if at := (slot{f.kind, f.in.IsStore(), key(f)}); f.twin == nil && len(waiting[at]) > 0 {
			twin := waiting[at][0]
			f.twin, twin.twin, waiting[at] = twin, f, waiting[at][1:]
			f.agreed = f.form == twin.form
		}
	}
}

// compare counts the facts of both sides.
func compare(selected *arm.Function, llvm decoded, explain bool, r *verdict.Result) {
	linked := link(selected)
	narrow := narrowArguments(selected.Source, linked)
	ours, theirs := newSide(linked, narrow), newSide(llvm, narrow)
	pair(ours.facts, theirs.facts, func(f *fact) uint64 { return f.form })
	pair(ours.facts, theirs.facts, func(f *fact) uint64 { return f.place })
	var mismatches [][2]*fact
	count := func(a, b *fact) {
		some, agreed := a, a != nil && a.agreed
		if a == nil || b != nil && a.subset == "" {
			some = b
		}
		if r.Count(some.kind, agreed); some.subset != "" {
			r.Count(some.subset, agreed)
		}
		if !agreed {
			mismatches = append(mismatches, [2]*fact{a, b})
		}
	}
	for _, f := range ours.facts {
		count(f, f.twin)
	}
	for _, f := range theirs.facts {
		if f.twin == nil {
			count(nil, f)
		}
	}
	if len(mismatches) == 0 {
		return
	}
	first := mostTelling(mismatches)
	detail := fmt.Sprintf("Go selects %s, LLVM %s; Go needs %d integer instructions, LLVM %d",
		ours.quote(first[0]), theirs.quote(first[1]), ours.cost(), theirs.cost())
	subject := subjectOf(first[0], first[1])
	r.Raise(facts.Differ(subject, facts.Cheaper(ours.cost(), theirs.cost()), facts.Avoided(&r.Rules), detail))
	if explain {
		r.GoAnswer, r.LLVMAnswer = ours.listing(), theirs.listing()
	}
}

// mostTelling picks the mismatch to report: two answers for one place, else two lone facts of one kind, else any.
func mostTelling(mismatches [][2]*fact) [2]*fact {
	if i := slices.IndexFunc(mismatches, func(m [2]*fact) bool { return m[0] != nil && m[1] != nil }); i >= 0 {
		return mismatches[i]
	}
	ours := mismatches[0][0]
	for _, m := range mismatches {
		if ours != nil && m[1] != nil && m[1].kind == ours.kind {
			return [2]*fact{ours, m[1]}
		}
	}
	return mismatches[0]
}

func subjectOf(ours, theirs *fact) string {
	switch {
	case theirs == nil:
		return ours.kind + " that only Go selects"
	case ours == nil:
		return theirs.kind + " that only LLVM selects"
	case ours.in.Opcode == theirs.in.Opcode:
		return ours.kind + " with other operands"
	}
	return ours.kind + " in another form"
}

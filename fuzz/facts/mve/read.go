package mve

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// The kinds of fact.
const (
	offsetsFact = "offsets"
	accessFact  = "access"
)

// fact is one answer about one access. Both sides' outputs are read by the same code, which folds nothing.
type fact struct {
	kind, place, text string
	form              string // of the access, such as vldr.gather.base.wb
}

func (f fact) String() string { return f.place + ": " + f.text }

// factReader spells values as trees in which no name that a pass chose appears.
type factReader struct {
	loops  *ir.LoopNest
	blocks map[*ir.Block]string
	places map[*ir.Value]string // of the accesses
	texts  map[*ir.Value]string
}

// form returns "gather" or "scatter" for an access that is left as it was, the name of its intrinsic for a
// lowered one, and "" for anything else.
func form(v *ir.Value) string {
	switch name := v.Intrinsic(); {
	case name == "masked.gather" || name == "masked.scatter":
		return strings.TrimPrefix(name, "masked.")
	case strings.HasPrefix(name, "arm.mve.vldr.gather.") || strings.HasPrefix(name, "arm.mve.vstr.scatter."):
		return strings.TrimPrefix(name, "arm.mve.")
	}
	return ""
}

func hasAccess(f *ir.Func) bool {
	for v := range f.Instrs() {
		if form(v) != "" {
			return true
		}
	}
	return false
}

// readFacts describes each gather and scatter, and each recurrence that its offsets depend on.
func readFacts(f *ir.Func) []fact {
	if !hasAccess(f) {
		return nil
	}
	r := &factReader{ir.Loops(ir.Dominators(f)), map[*ir.Block]string{}, map[*ir.Value]string{}, map[*ir.Value]string{}}
	var accesses []*ir.Value
	for i, b := range f.Blocks {
		r.blocks[b] = "block " + strconv.Itoa(i)
		counts := map[string]int{}
		for v := range b.Instrs() {
			if form := form(v); form != "" {
				kind := map[bool]string{true: "gather", false: "scatter"}[strings.Contains(form, "gather")]
				counts[kind]++
				r.places[v] = fmt.Sprintf("%s %d of %s", kind, counts[kind], r.blocks[b])
				accesses = append(accesses, v)
			}
		}
	}
	var facts []fact
	for _, v := range accesses {
		text, offsets := r.access(v)
		facts = append(facts, fact{accessFact, r.places[v], text, form(v)})
		for i, phi := range r.recurrences(offsets, nil, map[*ir.Value]bool{}) {
			place := fmt.Sprintf("%s, recurrence %d", r.places[v], i+1)
			facts = append(facts, fact{offsetsFact, place, r.recurrence(phi), form(v)})
		}
	}
	return facts
}

// access describes the form with its operands, and returns the one that differs from lane to lane.
func (r *factReader) access(v *ir.Value) (text string, offsets *ir.Value) {
	name, args := form(v), v.CallArgs()
	arg := func(i int) string { return r.text(args[i]) }
	gather, data := strings.Contains(name, "gather"), v.Type
	switch {
	case name == "gather":
		return fmt.Sprintf("gather %s from %s", data, arg(0)), args[0]
	case name == "scatter":
		return fmt.Sprintf("scatter %s to %s", args[0].Type, arg(1)), args[1]
	case !gather:
		data = args[2].Type
	case data.IsAggregate():
		data = data.Member(0)
	}
	text = name + " " + data.String()
	switch {
	case strings.Contains(name, ".base"):
		text, offsets = text+fmt.Sprintf(" [%s, #%s]", arg(0), arg(1)), args[0]
	case gather:
		text, offsets = text+fmt.Sprintf(" [%s, %s << %s] of %s bits", arg(0), arg(1), arg(3), arg(2)), args[1]
		if arg(4) == "0" {
			text += ", sign-extended"
		}
	default:
		text, offsets = text+fmt.Sprintf(" [%s, %s << %s] of %s bits", arg(0), arg(1), arg(4), arg(3)), args[1]
		if op := args[2].Op; op == ir.ZExt || op == ir.Trunc {
			text += ", after " + op.String()
		}
	}
	if gather {
		text += afterwards(v, args[len(args)-1])
	}
	return text, offsets
}

// afterwards lists the conversions and the select of a pass-through that a gather's result goes through.
func afterwards(v, mask *ir.Value) string {
	var steps []string
	for _, use := range v.Uses() {
		switch user := use.User; {
		case user.Op == ir.ExtractValue && user.Extra.Indices[0] == 0:
			steps = append(steps, afterwards(user, mask))
		case user.Op == ir.Trunc || user.Op == ir.ZExt || user.Op == ir.SExt,
			user.Op == ir.Select && use.Index == 1 && ir.Same(user.Args[0], mask):
			steps = append(steps, ", then "+user.Op.String()+afterwards(user, mask))
		}
	}
	slices.Sort(steps)
	return strings.Join(steps, "")
}

func (r *factReader) isRecurrence(v *ir.Value) bool {
	return v.Op == ir.Phi && r.loops.Of(v.Block) != nil && r.loops.Of(v.Block).Header == v.Block
}

// recurrences appends the header phis that v is computed from. It does not follow a scalar base or a splat.
func (r *factReader) recurrences(v *ir.Value, found []*ir.Value, seen map[*ir.Value]bool) []*ir.Value {
	if !v.IsInstr() || seen[v] {
		return found
	}
	seen[v] = true
	operands := v.Args
	switch {
	case r.isRecurrence(v):
		found = append(found, v)
		operands, _ = r.inputs(v)
	case v.Op == ir.GEP && !operands[0].Type.IsVector():
		operands = operands[1:]
	case v.Op != ir.GEP && !v.Op.IsBinary() && !v.Op.IsCast():
		return found
	}
	for _, operand := range operands {
		found = r.recurrences(operand, found, seen)
	}
	return found
}

// inputs splits a header phi's inputs into those from outside its loop and those from the back edges.
func (r *factReader) inputs(phi *ir.Value) (starts, nexts []*ir.Value) {
	for i, from := range phi.Blocks {
		if r.loops.Of(phi.Block).Contains(from) {
			nexts = append(nexts, phi.Args[i])
		} else {
			starts = append(starts, phi.Args[i])
		}
	}
	return starts, nexts
}

func (r *factReader) recurrence(phi *ir.Value) string {
	starts, nexts := r.inputs(phi)
	var parts []string
	for _, start := range starts {
		parts = append(parts, "start "+r.text(start))
	}
	for _, next := range nexts {
		if side := slices.Index(next.Args, phi); next.Op == ir.Add && side >= 0 {
			parts = append(parts, "step "+r.text(next.Args[1-side]))
		} else {
			parts = append(parts, "then "+r.text(next))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}

// longestText keeps the tree of a value with much sharing from growing without bound.
const longestText = 400

func (r *factReader) text(v *ir.Value) string {
	text, known := r.texts[v]
	if known {
		return text
	}
	r.texts[v] = "itself" // possible in unreachable code
	if text = r.spell(v); len(text) > longestText {
		digest := fnv.New64a()
		digest.Write([]byte(text))
		text = fmt.Sprintf("%s(... %x)", v.Op, digest.Sum64())
	}
	r.texts[v] = text
	return text
}

func (r *factReader) spell(v *ir.Value) string {
	switch v.Op {
	case ir.ConstInt, ir.ConstFloat:
		return v.Int.String()
	case ir.Param:
		return "arg" + strconv.Itoa(v.Index)
	case ir.GlobalRef:
		if v.Global.Unnamed {
			return "an unnamed global"
		}
		return "@" + v.Global.Name
	case ir.Null, ir.Undef, ir.Poison:
		return v.Op.String()
	case ir.Zero, ir.Splat, ir.Aggregate:
		return r.lanes(v)
	case ir.Phi:
		return "phi of " + r.blocks[v.Block]
	case ir.Load, ir.Call, ir.Invoke, ir.Alloca:
		if place := r.places[v]; place != "" {
			return place
		}
		return fmt.Sprintf("%s %s in %s", v.Op, v.Type, r.blocks[v.Block])
	case ir.ShuffleVector:
		// Releases differ in how they spell the lanes that a splat does not use.
		if first := v.Args[0]; first.Op == ir.InsertElement && r.text(first.Args[2]) == "0" &&
			!slices.ContainsFunc(v.Extra.Indices, func(lane int) bool { return lane != 0 }) {
			return "splat(" + r.text(first.Args[1]) + ")"
		}
	}
	parts := make([]string, 0, len(v.Args)+1)
	switch {
	case v.Op == ir.GEP:
		parts = append(parts, v.Elem.String())
	case v.Op.IsCast():
		parts = append(parts, v.Type.Scalar().String())
	case v.Op == ir.ICmp || v.Op == ir.FCmp:
		parts = append(parts, v.Pred.String())
	case v.Extra != nil && v.Extra.Indices != nil:
		parts = append(parts, fmt.Sprint(v.Extra.Indices))
	}
	for _, operand := range v.Args {
		parts = append(parts, r.text(operand))
	}
	return v.Op.String() + "(" + strings.Join(parts, ", ") + ")"
}

func (r *factReader) lanes(v *ir.Value) string {
	lanes := make([]string, v.Type.Members())
	for i := range lanes {
		lanes[i] = r.spell(v.Member(i))
	}
	if distinct := slices.Compact(slices.Clone(lanes)); len(distinct) == 1 {
		return "splat(" + distinct[0] + ")"
	}
	return "<" + strings.Join(lanes, " ") + ">"
}

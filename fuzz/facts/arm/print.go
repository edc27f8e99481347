package arm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/arm"
)

// cost counts the instructions that compute or move integers, leaving out constants and addresses of symbols.
func (s *side) cost() (count int) {
	for _, in := range s.insts {
		computes := slices.ContainsFunc(in.Args, func(o arm.Operand) bool { return o.Def != nil })
		plainMove := in.Op == "mov" && len(in.Args) == 1 && in.Args[0].Shift == arm.NoShift
		if in.Opcode != "" && computes && !plainMove {
			count++
		}
	}
	return count
}

// name spells a value: a leaf by its name, a constant as =n, and any other register by a number taken from what it
// holds, so that one value has one name on both sides.
func (s *side) name(def *arm.Inst, result int) string {
	if l, ok := s.leaves[def]; ok {
		return l.String()
	}
	o := arm.Operand{Def: def, Result: result}
	if def.Cond == arm.Always && len(def.Args) == 1 && (def.Op == "mov" || def.Op == "mvn") {
		if from := def.Args[0]; from.Def == nil {
			v, _ := s.worlds[0].register(o)
			return fmt.Sprintf("=%d", int32(v))
		} else if def.Op == "mov" && from.Shift == arm.NoShift {
			return s.name(from.Def, from.Result)
		}
	}
	if def.Op == "add" && def.Args[1] == (arm.Operand{}) && def.Args[0].Def != nil && result == 0 {
		return s.name(def.Args[0].Def, def.Args[0].Result) // how the address of a stack slot is taken
	}
	hash := s.identify(func(e *evaluator) (uint32, bool) { return e.register(o) })
	if hash == 0 {
		return "?"
	}
	return fmt.Sprintf("v%03x", hash>>52)
}

func (s *side) quote(f *fact) string {
	if f == nil {
		return "no such instruction"
	}
	return fmt.Sprintf("`%s` (%s)", f.in.Format(s.name), f.in.Opcode)
}

// listing prints each fact, with the tree of instructions below it that are no facts themselves. The trees are
// sorted, so that a line diff of the two sides shows only what differs.
func (s *side) listing() string {
	isFact := map[*arm.Inst]bool{}
	for _, f := range s.facts {
		isFact[f.in] = true
	}
	var tree func(in *arm.Inst, depth int) string
	tree = func(in *arm.Inst, depth int) string {
		text := fmt.Sprintf("%-14s %s%s\n", in.Opcode, strings.Repeat("  ", depth), in.Format(s.name))
		for _, a := range in.Args {
			if def := a.Def; def != nil && !isFact[def] && def.Opcode != "" && depth < 3 && def.Op != arm.Opaque &&
				strings.HasPrefix(s.name(def, a.Result), "v") {
				text += tree(def, depth+1)
			}
		}
		return text
	}
	trees := make([]string, len(s.facts))
	for i, f := range s.facts {
		trees[i] = tree(f.in, 0)
	}
	slices.Sort(trees)
	return strings.Join(trees, "")
}

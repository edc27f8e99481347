package execute

import (
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// reach is what matters, for running a function, in all that it can refer to.
type reach struct {
	obstacle string // why it cannot run, or ""
	scalable bool   // its results may depend on vscale
	vectors  bool   // it has vector values, so its code may depend on the vector length

	strangeCode      bool // its code may hold instructions that QEMU does not know
	variables        []*ir.Global
	passesPredicates bool // some function takes or returns a vector of i1
}

type reacher struct {
	reach
	platforms *platforms
	home      *platform
	seen      map[*ir.Global]bool
}

func (all *platforms) reachOf(f *ir.Func) reach {
	r := reacher{platforms: all, home: all.of(f), seen: map[*ir.Global]bool{}}
	r.obstacle = r.home.obstacle
	r.global(&f.Global)
	return r.reach
}

func (r *reacher) global(g *ir.Global) {
	if r.seen[g] {
		return
	}
	r.seen[g] = true
	switch {
	case g.ThreadLocal != "":
		r.obstacle = "thread-local variable"
	case g.Kind == ir.IFunc:
		r.obstacle = "indirect function"
	}
	if g.Kind == ir.Variable {
		r.variables = append(r.variables, g)
	}
	if g.Init != nil {
		r.constant(g.Init)
	}
	f := g.Func
	if f == nil || strings.HasPrefix(f.Name, "llvm.") {
		return
	}
	isPredicate := func(t *ir.Type) bool { return t.IsVector() && t.Elem == ir.I1 }
	if isPredicate(f.Result()) || slices.ContainsFunc(f.ValueType.Fields, isPredicate) {
		r.passesPredicates = true
	}
	if f.IsDeclaration() {
		return
	}
	p := r.platforms.of(f)
	if p.venue != r.home.venue || p.obstacle != r.home.obstacle || !slices.Equal(p.vlens, r.home.vlens) {
		r.obstacle = "a callee is for another target"
	}
	r.strangeCode = r.strangeCode || !p.trustsTraps
	if f.Attrs.Has("interrupt") || f.Attrs.Has("naked") || f.Attrs.Has("shadowcallstack") ||
		f.Attrs.Has("cmse_nonsecure_entry") || f.Attrs.Has("safestack") || f.Prologue != nil {
		r.obstacle = "a function with its own prologue"
	}
	flushes := p.target.Has("swift") || p.target.Has("neonfp") ||
		(p.target.Has("a5") || p.target.Has("a8")) && f.Attrs.Value("unsafe-fp-math") == "true"
	for v := range f.Instrs() {
		r.note(v.Type)
		if flushes && v.Type == ir.Float && (v.Op == ir.FAdd || v.Op == ir.FSub || v.Op == ir.FMul || v.Intrinsic() != "") {
			r.obstacle = "llc computes its floats with NEON, which flushes subnormal numbers"
		}
		r.scalable = r.scalable || v.Intrinsic() == "vscale" || v.Elem != nil && v.Elem.Scalable
		r.vectors = r.vectors || strings.HasPrefix(v.Intrinsic(), "mem")
		for _, arg := range v.Args {
			if r.note(arg.Type); arg.IsConstant() {
				r.constant(arg)
			}
		}
	}
}

func (r *reacher) note(t *ir.Type) {
	r.scalable, r.vectors = r.scalable || t.Scalable, r.vectors || t.IsVector()
}

func (r *reacher) constant(v *ir.Value) {
	switch v.Op {
	case ir.GlobalRef:
		r.global(v.Global)
	case ir.InlineAsm:
		r.obstacle = "inline asm"
	}
	for _, arg := range v.Args {
		r.constant(arg)
	}
}

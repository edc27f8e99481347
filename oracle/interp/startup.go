package interp

import "github.com/lockstep-fuzz/lockstep/impl/ir"

const constructorList = "llvm.global_ctors"

// startup is how the constructors of a module are allowed for. globalopt does at compile time what they would do, so a
// variable's initializer is not what a function first sees.
type startup struct {
	// runs says that they call nothing unknown, and so are run ahead of the function.
	runs bool
	// Otherwise the variables that they can reach are taken to hold anything.
	written map[*ir.Global]bool
}

var noStartup startup

func (p *Program) startupFor(options *Options) *startup {
	list := p.module.Lookup(constructorList)
	if !options.Constructors || list == nil || list.Init == nil || len(list.Init.Args) == 0 {
		return &noStartup
	}
	if p.startup == nil {
		p.startup = &startup{runs: true, written: map[*ir.Global]bool{}}
		if p.startup.reach(list.Init); p.startup.runs {
			p.startup.written = nil
		}
		for g := range p.startup.written {
			p.startup.written[g] = !g.Constant
		}
	}
	return p.startup
}

func (s *startup) reach(v *ir.Value) {
	if v == nil || !v.IsConstant() {
		return
	}
	for _, arg := range v.Args {
		s.reach(arg)
	}
	g := v.Global
	if g == nil || s.written[g] {
		return
	}
	s.written[g] = true
	if s.reach(g.Init); g.Func == nil {
		return
	}
	for each := range g.Func.Instrs() {
		callee := each.Callee()
		s.runs = s.runs && (!each.Op.IsCall() || each.Intrinsic() != "" || callee != nil && !callee.IsDeclaration())
		for _, arg := range each.Args {
			s.reach(arg)
		}
	}
}

func (m *machine) construct() {
	for _, constructor := range m.listed(constructorList) {
		m.callBack(constructor)
	}
}

// awaitsConstructors reports whether a variable that is no part of the input may differ from its initializer.
func (m *machine) awaitsConstructors(g *ir.Global) bool {
	return m.program.startupFor(m.options).written[g]
}

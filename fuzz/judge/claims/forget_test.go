package claims_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/fuzz/gen/recipe"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/scev"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

var (
	forgetSequences = flag.Int("forget.sequences", 200, "edit-and-forget sequences to try")
	forgetSeed      = flag.Uint64("forget.seed", 1, "their seed")
)

// editor makes random edits that keep a function valid, and tells the analysis what its contract asks for.
type editor struct {
	*rand.Rand
	f        *ir.Func
	analysis *scev.Analysis
	touched  []*ir.Block // by the last edit, or by what was forgotten for it
}

// operand returns a value of the type that may stand ahead of an instruction, or nil.
func (e *editor) operand(t *ir.Type, at *ir.Value) *ir.Value {
	if t.IsInt() && e.IntN(2) == 0 {
		return ir.Const(t, []int64{0, 1, -1, 2, 3, 4, 100, -128, e.Int64()}[e.IntN(9)])
	}
	dom := ir.Dominators(e.f)
	pool := slices.DeleteFunc(slices.AppendSeq(slices.Clone(e.f.Params), e.f.Instrs()), func(v *ir.Value) bool {
		return v.Type != t || v == at || !dom.Reachable(at.Block) || !dom.Available(v, at)
	})
	if len(pool) == 0 {
		return nil
	}
	return pool[e.IntN(len(pool))]
}

func (e *editor) forget(v *ir.Value) {
	if l := e.analysis.Loops().Of(v.Block); l != nil && e.IntN(4) == 0 {
		e.analysis.ForgetLoop(l)
		e.touched = append(e.touched, l.Blocks...)
	} else {
		e.analysis.ForgetValue(v)
	}
}

// edit reports false if the kind of edit that it drew does not apply to v.
func (e *editor) edit(v *ir.Value) bool {
	e.touched = []*ir.Block{v.Block}
	switch kind := e.IntN(9); {
	case kind <= 1 && (v.Op.IsBinary() || v.Op == ir.ICmp || v.Op == ir.Select || v.Op == ir.Phi || v.Op == ir.CondBr):
		i, at := e.IntN(len(v.Args)), v
		if v.Op == ir.Phi {
			if at = v.Blocks[i].Last(); len(at.Blocks) > 2 || len(at.Blocks) == 2 && at.Blocks[0] == at.Blocks[1] {
				return false // several inputs may have to agree
			}
		}
		with := e.operand(v.Args[i].Type, at)
		if with == nil {
			return false
		}
		v.SetArg(i, with)
	case kind == 2 && v.Op.AllowedFlags()&ir.NSW != 0:
		v.Flags ^= []ir.Flags{ir.NSW, ir.NUW}[e.IntN(2)]
	case kind == 3 && v.Op == ir.ICmp:
		v.Pred = ir.EQ + ir.Pred(e.IntN(10))
	case kind == 3 && v.Op.IsBinary() && v.Type.IsInt():
		v.Op, v.Flags = ir.Add+ir.Op(e.IntN(int(ir.Xor-ir.Add)+1)), 0
	case kind == 4 && v.Type != ir.Void:
		with := e.operand(v.Type, v)
		if with == nil || with.Block == v.Block && v.Op == ir.Phi {
			return false
		}
		v.ReplaceAllUses(with)
		v.Erase()
		return true
	case kind == 5 && v.Op != ir.Phi:
		v = ir.Before(v).Call(e.f.Module.Declare("may_not_return", ir.FuncType(ir.Void, false)))
	case kind == 6 && v.Type.IsInt() && v.Op != ir.Phi:
		// A new use as a divisor makes the operand's poison undefined behaviour.
		divisor := e.operand(v.Type, v)
		if divisor == nil {
			return false
		}
		v = ir.Before(v).Binary(ir.UDiv, ir.Const(v.Type, 7), divisor)
	case kind == 7 && len(v.Uses()) == 0 && !v.Op.IsTerminator():
		v.Erase()
		return true
	case kind == 8 && v.Op == ir.CondBr:
		yes, no := v.Blocks[0], v.Blocks[1]
		v.SetBlock(0, no)
		v.SetBlock(1, yes)
	default:
		return false
	}
	e.forget(v)
	return true
}

// upstream returns the header phis of the loops that no touched block leads to, so that they cannot depend on it.
func (e *editor) upstream() []*ir.Value {
	reached := slices.Clone(e.touched)
	for i := 0; i < len(reached); i++ {
		for _, succ := range reached[i].Succs() {
			if !slices.Contains(reached, succ) {
				reached = append(reached, succ)
			}
		}
	}
	var phis []*ir.Value
	for _, l := range e.analysis.Loops().All {
		if !slices.Contains(reached, l.Header) {
			phis = slices.AppendSeq(phis, l.Header.Phis())
		}
	}
	return phis
}

// checksOverflow finds the one rule that looks downstream: at all uses of an overflow intrinsic's result.
func checksOverflow(f *ir.Func) bool {
	return slices.ContainsFunc(slices.Collect(f.Instrs()), func(v *ir.Value) bool { return v.Op == ir.ExtractValue })
}

func TestAnswersAfterEditAndForgetAreFreshAndTrue(t *testing.T) {
	var edits, kept, independent, runs int
	stream, cfg := gen.Stream{Seed: *forgetSeed, Component: "scev"}, llvm.Config{Triple: "x86_64-linux-gnu"}
	loops := recipe.For(cfg, "loops")[0]
	for i := range *forgetSequences {
		m := ir.NewModule()
		m.Triple = cfg.Triple
		f := loops.Generate(stream.ForCase(i), m, cfg, "f")
		e := &editor{Rand: rand.New(rand.NewPCG(*forgetSeed, uint64(i))), f: f, analysis: scev.New(f)}
		answers := e.analysis.String()
		for left := 1 + e.IntN(4); left > 0; {
			instrs, nest, exempt := slices.Collect(f.Instrs()), e.analysis.Loops(), checksOverflow(f)
			v := instrs[e.IntN(len(instrs))]
			if !e.edit(v) {
				continue
			}
			left, edits = left-1, edits+1
			require.NoError(t, ir.VerifyFunc(f), "sequence %d", i)
			if nest == e.analysis.Loops() && !exempt {
				for _, phi := range e.upstream() {
					independent++
					require.True(t, e.analysis.Cached(phi), "sequence %d: editing %v dropped %v in\n%v", i, v.Name, phi, f)
				}
			}
			if slices.ContainsFunc(slices.Collect(f.Instrs()), e.analysis.Cached) {
				kept++
			}
			fresh := scev.New(f)
			answers = e.analysis.String()
			require.Equal(t, fresh.String(), answers, "sequence %d: editing %v in\n%v", i, v.Name, f)
			fresh.Close()
		}
		reports, err := scevprint.Parse(answers)
		require.NoError(t, err)
		r := judgeReports(t, f, reports, interp.Quick)
		assert.Empty(t, r.Verdict, "sequence %d: %s\n%s\n%v", i, r.Detail, r.Witness, f)
		runs += r.Runs
	}
	t.Logf("%d sequences, %d edits, %d left something cached; %d independent phis stayed cached; %d defined runs",
		*forgetSequences, edits, kept, independent, runs)
	assert.Positive(t, independent)
	assert.Greater(t, runs, *forgetSequences)
}

package scev_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/scev"
)

const twoLoops = `
define i32 @f(i32 %n, ptr %p, float %x) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %i.n, %first ]
  %sum = phi i32 [ 0, %entry ], [ %sum.n, %first ]
  %sum.n = add i32 %sum, 5
  %i.n = add nuw i32 %i, 1
  %more = icmp ult i32 %i.n, %n
  br i1 %more, label %first, label %second
second:
  %j = phi i32 [ 0, %first ], [ %j.n, %second ]
  %j.n = add i32 %j, 1
  %again = icmp ne i32 %j.n, %n
  br i1 %again, label %second, label %done
done:
  %twice = shl i32 %sum.n, 1
  ret i32 %twice
}`

func parse(t testing.TB, text string) *ir.Module {
	m, err := ir.Parse("test.ll", text)
	require.NoError(t, err)
	require.NoError(t, ir.Verify(m))
	return m
}

// analysed returns an analysis that has answered everything, and the function's values by name.
func analysed(t *testing.T, text string) (*scev.Analysis, map[string]*ir.Value) {
	f := parse(t, text).Func("f")
	named := map[string]*ir.Value{}
	for _, param := range f.Params {
		named[param.Name] = param
	}
	for v := range f.Instrs() {
		named[v.Name] = v
	}
	a := scev.New(f)
	t.Cleanup(a.Close)
	require.NotEmpty(t, a.String())
	return a, named
}

func exprOf(t *testing.T, a *scev.Analysis, v *ir.Value) scev.Expr {
	facts, ok := a.Value(v)
	require.True(t, ok)
	return facts.Expr
}

func TestExpressionView(t *testing.T) {
	a, v := analysed(t, twoLoops)
	i := exprOf(t, a, v["i"])
	assert.Equal(t, scev.Recurrence, i.Kind())
	assert.Equal(t, ir.I32, i.Type())
	assert.Equal(t, v["i"].Block, i.Loop().Header)
	assert.True(t, i.NoUnsignedWrap() && i.NoSelfWrap() && !i.NoSignedWrap())
	assert.Equal(t, scev.Constant, i.Operands()[1].Kind())
	assert.EqualValues(t, 1, i.Operands()[1].Int().Int64())

	p := exprOf(t, a, v["p"])
	assert.Equal(t, scev.Opaque, p.Kind())
	assert.Equal(t, v["p"], p.Value())

	counts := a.Counts(i.Loop())
	assert.Equal(t, "(-1 + (1 umax %n))", counts.Exact.String())
	assert.Equal(t, scev.UMax, counts.Exact.Operands()[1].Kind())
	assert.EqualValues(t, 1<<32-2, counts.ConstantMax.Int().Uint64())
	assert.EqualValues(t, 1, counts.TripMultiple)

	_, ok := a.Value(v["x"])
	assert.False(t, ok)
	outside, _ := a.Value(v["twice"])
	assert.Equal(t, scev.Unknown, outside.Exit.Kind())
	assert.Empty(t, outside.Exit.Operands())
}

func TestForgettingDropsOnlyWhatDependsOnTheEdit(t *testing.T) {
	a, v := analysed(t, twoLoops)
	j := exprOf(t, a, v["j"])
	v["sum.n"].SetArg(1, ir.Const(ir.I32, 7))
	a.ForgetValue(v["sum.n"])
	assert.False(t, a.Cached(v["twice"]))
	assert.True(t, a.Cached(v["j"]))
	assert.True(t, j == exprOf(t, a, v["j"]), "the very same answer")
	assert.Equal(t, "{14,+,14}<%first>", exprOf(t, a, v["twice"]).String())

	exprOf(t, a, v["i"])
	second := a.Loops().Of(v["j"].Block)
	v["again"].SetArg(1, ir.Const(ir.I32, 12))
	a.ForgetLoop(second)
	assert.True(t, a.Cached(v["i"]) && a.Cached(v["twice"]))
	assert.Equal(t, "11", a.Counts(second).Exact.String())
}

func TestReplacingAndErasingAreNoticed(t *testing.T) {
	a, v := analysed(t, twoLoops)
	v["sum.n"].ReplaceAllUses(v["n"])
	v["sum.n"].Erase()
	assert.Equal(t, "(2 * %n)", exprOf(t, a, v["twice"]).String())
	_, ok := a.Value(v["sum.n"])
	assert.False(t, ok)
}

func TestAnEditBesideAValueTakesItsFlagsAway(t *testing.T) {
	a, v := analysed(t, `
define i8 @f(i8 %a, i8 %b) {
entry:
  %sum = add nsw i8 %a, %b
  br label %next
next:
  br label %last
last:
  %q = udiv i8 1, %sum
  ret i8 %q
}`)
	assert.True(t, exprOf(t, a, v["sum"]).NoSignedWrap())
	f := v["sum"].Block.Func
	a.ForgetValue(ir.Before(f.Blocks[1].Last()).Call(f.Module.Declare("may_not_return", ir.FuncType(ir.Void, false))))
	assert.False(t, exprOf(t, a, v["sum"]).NoSignedWrap())
}

func TestChangingAnEdgeRebuildsTheLoops(t *testing.T) {
	a, v := analysed(t, twoLoops)
	first, second := a.Loops().All[0], a.Loops().All[1]
	branch := second.Header.Last()
	branch.SetBlock(0, branch.Blocks[1])
	second.Header.RemovePhiInputs(second.Header)
	a.ForgetValue(branch)
	assert.Len(t, a.Loops().All, 1)
	assert.Equal(t, scev.Counts{}, a.Counts(second))
	assert.Equal(t, "(-1 + (1 umax %n))", a.Counts(first).Exact.String())
	assert.Equal(t, "1", exprOf(t, a, v["j.n"]).String())
}

func TestAnEditCanMakeWithheldFlagsTrue(t *testing.T) {
	a, v := analysed(t, `
define i8 @f(ptr %p, i8 %start) {
entry:
  br label %loop
loop:
  %flagged = phi i8 [ %start, %entry ], [ %flagged.n, %loop ]
  %twin = phi i8 [ %start, %entry ], [ %twin.n, %loop ]
  %flagged.n = add nsw i8 %flagged, 3
  %twin.n = add i8 %twin, 3
  %more = load volatile i1, ptr %p
  store i8 0, ptr %p
  br i1 %more, label %loop, label %done
done:
  %both = sub i8 %flagged, %twin
  %copy = add i8 %twin, 0
  ret i8 %flagged
}`)
	assert.False(t, exprOf(t, a, v["copy"]).NoSignedWrap())
	a.ForgetValue(ir.Before(v["more"]).Binary(ir.UDiv, ir.Const(ir.I8, 1), v["flagged"]))
	fresh := scev.New(v["both"].Block.Func)
	defer fresh.Close()
	assert.Equal(t, fresh.String(), a.String())
	assert.True(t, exprOf(t, a, v["copy"]).NoSignedWrap())
}

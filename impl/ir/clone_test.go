package ir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

const caller = `
%pair = type { i8, i8 }
$helper = comdat any
@used = global ptr @indirect
@unused = global i8 0
declare void @external(i8)
define internal void @indirect() { ret void }
define linkonce_odr void @helper() comdat {
  %p = load ptr, ptr @used
  ret void
}
define void @f() {
  %slot = alloca %pair
  call void @helper()
  call void @external(i8 1)
  ret void
}
define void @other() { ret void }`

func symbols(m *ir.Module) (names []string) {
	for g := range m.Symbols() {
		names = append(names, g.Name)
	}
	return names
}

func TestExtractTakesWhatIsNeeded(t *testing.T) {
	f := parse(t, caller).Func("f")
	whole := ir.Extract(f)
	assert.Equal(t, []string{"used", "f", "helper", "external", "indirect"}, symbols(whole))
	assert.Contains(t, canonical(t, whole.String()), "$helper = comdat any")

	alone := ir.ExtractAlone(f)
	assert.Equal(t, []string{"f", "helper", "external"}, symbols(alone))
	assert.Contains(t, canonical(t, alone.String()), "declare void @helper()\n")
}

func TestCopiesKeepOrderAndShareNothing(t *testing.T) {
	m := parse(t, forwardUses)
	f := m.Func("f")
	value(t, f, "b").SetArg(0, value(t, f, "x")) // an order that no text gives
	before := m.String()
	for _, copied := range []*ir.Func{m.Clone().Func("f"), ir.Extract(f).Func("f"), ir.NewModule().Import(f, "g")} {
		x := value(t, copied, "x")
		assert.Equal(t, []string{"a", "d", "e", "b"}, users(x))
		assert.Equal(t, value(t, f, "x").ID, x.ID)
		assert.Equal(t, []string{"early", "def"}, blockNames(copied.Blocks[3].Preds))
		ir.Before(value(t, copied, "d")).Binary(ir.Mul, x, x)
		x.ReplaceAllUses(ir.Const(ir.I8, 0))
		x.Erase()
		require.NoError(t, ir.Verify(copied.Module))
	}
	assert.Equal(t, before, m.String())
}

func TestImportRenamesDefinitionsAndSharesDeclarations(t *testing.T) {
	merged := ir.NewModule()
	merged.Import(parse(t, caller).Func("f"), "a")
	merged.Import(parse(t, strings.Replace(caller, "{ i8, i8 }", "{ i64 }", 1)).Func("f"), "b")
	merged.Import(parse(t, strings.ReplaceAll(caller, "(i8", "(i16")).Func("f"), "c")
	require.NoError(t, ir.Verify(merged))
	text := canonical(t, merged.String())
	assert.Equal(t, 1, strings.Count(text, "(i8)\n"), text)
	assert.Equal(t, 1, strings.Count(text, "(i16)\n"), text)
	assert.Equal(t, 3, strings.Count(text, "= comdat any"), text)
	assert.Contains(t, text, "%pair = type { i8, i8 }\n%pair.1 = type { i64 }\n")
}

// Debug information is the hard part: a subprogram may describe one function only, and its unit must be listed.
func TestEveryRealFunctionCanBeImportedTwice(t *testing.T) {
	for _, text := range []string{realModule(t, "-O2"), testdata(t, "everything.ll")} {
		m, merged := parse(t, text), ir.NewModule()
		for i, f := range m.Definitions() {
			merged.Import(f, fmt.Sprint("a", i))
			merged.Import(f, fmt.Sprint("b", i))
		}
		require.NoError(t, ir.Verify(merged))
		canonical(t, merged.String())
	}
}

func TestNames(t *testing.T) {
	f := ir.NewModule().NewFunc("f", ir.FuncType(ir.I8, false, ir.I8))
	b := ir.At(f.NewBlock(""))
	var values []*ir.Value
	for _, name := range []string{"x", "", "x", "x1", "7", "a b"} {
		values = append(values, b.Binary(ir.Add, f.Params[0], f.Params[0]).Named(name))
	}
	next := f.NewBlock("x")
	b.Br(next)
	ir.At(next).Ret(values[1])
	names := ir.NamesOf(f)
	var got []string
	for _, v := range values {
		got = append(got, names.Value(v))
	}
	assert.Equal(t, []string{"%x", "%2", "%x2", "%x1", `%"7"`, `%"a b"`}, got)
	assert.Equal(t, "%x3", names.Block(next))
	assert.Equal(t, "%2 = add i8 %0, %0", values[1].String())
	assert.Equal(t, "i8 %0", f.Params[0].String())
	canonical(t, f.Module.String())
}

func TestErasedValuesBecomePoisonInDebugRecords(t *testing.T) {
	m := parse(t, realModule(t, "-O2"))
	for _, f := range m.Definitions() {
		for v := range f.Instrs() {
			if v.Op.IsBinary() {
				v.ReplaceAllUses(ir.PoisonOf(v.Type))
				v.Erase()
			}
		}
	}
	canonical(t, m.String())
	m.StripDebugInfo()
	assert.NotContains(t, canonical(t, m.String()), "!dbg")
}

func BenchmarkExtract(b *testing.B) {
	for _, others := range []int{10, 10000} {
		var text strings.Builder
		for i := range others {
			fmt.Fprintf(&text, "define void @other%d() { ret void }\n", i)
		}
		f := parse(b, caller+text.String()).Func("f")
		b.Run(fmt.Sprint(others), func(b *testing.B) {
			for b.Loop() {
				ir.Extract(f)
			}
		})
	}
}

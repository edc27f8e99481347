package scevprint

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// tree spells an expression in prefix form, so that a test sees its structure and not its text.
func tree(e *Expr) string {
	if e == nil {
		return "nil"
	}
	if e.Args == nil {
		return fmt.Sprintf("%v:%s", e.Op, e.Name)
	}
	head := e.Op.String() + e.Flags.String()
	for _, part := range []string{e.Name, e.From, e.Type} {
		if part != "" {
			head += "/" + part
		}
	}
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = tree(arg)
	}
	return head + "[" + strings.Join(args, " ") + "]"
}

func oneValue(line string) string {
	return "Classifying expressions for: @f\n  %x = add i8 %a, 1\n  -->  " + line +
		"\nDetermining loop execution counts for: @f\n"
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		`-128`:                                    `constant:-128`,
		`true`:                                    `constant:true`,
		`%"a \22b\22 + c\\"`:                      `name:a "b" + c\`,
		`(1 + %0 + @g)<nuw><nsw>`:                 `add<nuw><nsw>[constant:1 name:0 global:g]`,
		`((-1 * %a)<nsw> /u 2)`:                   `udiv[mul<nsw>[constant:-1 name:a] constant:2]`,
		`(%a umin_seq (%b umin %c))`:              `umin_seq[name:a umin[name:b name:c]]`,
		`{0,+,1,+,%a}<nw><%for.body>`:             `recurrence<nw>/for.body[constant:0 constant:1 name:a]`,
		`(zext i1 (true + %c) to i128)`:           `zext/i1/i128[add[constant:true name:c]]`,
		`(4 * vscale)<nuw>`:                       `mul<nuw>[constant:4 opaque:vscale]`,
		`sizeof(<vscale x 1 x i8>)`:               `opaque:sizeof(<vscale x 1 x i8>)`,
		`(ptrtoint (ptr @g to i8) + %a)`:          `add[opaque:ptrtoint (ptr @g to i8) name:a]`,
		`(ptrtoint [2 x i8]** %p to i64)`:         `ptrtoint/[2 x i8]**/i64[name:p]`,
		`(ptrtoint void (i8)* @f to i64)`:         `ptrtoint/void (i8)*/i64[global:f]`,
		`(ptrtoint ptr addrspace(1) null to i32)`: `ptrtoint/ptr addrspace(1)/i32[opaque:null]`,
		`getelementptr inbounds inrange(-16, 8) (i8, ptr @"v)", i64 16)`: `opaque:getelementptr inbounds inrange(-16, 8) (i8, ptr @"v)", i64 16)`,
	} {
		functions, err := Parse(oneValue(text + " U: [1,-3) S: empty-set"))
		require.NoError(t, err, text)
		value := functions[0].Values[0]
		assert.Equal(t, want, tree(value.Expr))
		assert.Equal(t, text, value.Expr.String())
		assert.Equal(t, Range{Lo: "1", Hi: "-3"}, value.Unsigned)
		assert.Equal(t, Range{Empty: true}, value.Signed)
	}
}

func TestUnknownTextIsRefused(t *testing.T) {
	const ranges = " U: full-set S: full-set"
	good := oneValue("%x" + ranges)
	for name, test := range map[string]struct{ text, want string }{
		"operator":     {oneValue("(%a /s %b)" + ranges), "line 3: expected an operator"},
		"mixed":        {oneValue("(%a + %b * %c)" + ranges), `line 3: expected ")"`},
		"flag":         {oneValue("{0,+,1}<nusw><%l>" + ranges), "line 3"},
		"leaf":         {oneValue("banana" + ranges), "line 3: expected an expression"},
		"trailing":     {oneValue("%x" + ranges + " K: 0"), "line 3: expected the end of the line"},
		"disposition":  {oneValue("%x" + ranges + "\t\tExits: 1\t\tLoopDispositions: { %l: Odd }"), "a loop disposition"},
		"loop line":    {good + "Loop %l: minimum backedge-taken count is 3\n", "line 5"},
		"predicate":    {good + "Loop %l: backedge-taken count is 3\n    Equal predicate: %a == 1\n", "line 6"},
		"stray line":   {good + "warning: something\n", "line 5: unknown kind of line"},
		"cut off":      {"Classifying expressions for: @f\n  %x = add i8 %a, 1\n", "@f is cut off"},
		"missing line": {"Classifying expressions for: @f\n  %x = add i8 %a, 1\n  %y = add i8 %a, 1\n", "line 3"},
		"deep":         {oneValue(strings.Repeat("(", 2*maxDepth)), "a shallower expression"},
	} {
		_, err := Parse(test.text)
		assert.ErrorContains(t, err, test.want, name)
	}
}

func captured(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func findCount(t *testing.T, loop Loop, kind CountKind, exit int, predicated bool) Count {
	for _, count := range loop.Counts {
		if count.Kind == kind && count.Exit == exit && count.Predicated == predicated {
			return count
		}
	}
	require.Failf(t, "no such count", "%v count of exit %d in %+v", kind, exit, loop)
	return Count{}
}

func TestEveryRelease(t *testing.T) {
	paths, err := filepath.Glob("testdata/release-*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text := captured(t, path)
			functions, err := Parse(text)
			require.NoError(t, err)
			require.Len(t, functions, 4)
			nest, exits, allOrNothing := functions[0], functions[1], functions[3]
			assert.Equal(t, text, nest.Text+exits.Text+functions[2].Text+allOrNothing.Text)

			assert.Equal(t, "odd name", nest.Values[1].Name)
			k := nest.Values[4]
			assert.Equal(t, AddRec, k.Expr.Op)
			assert.Equal(t, "[0,5)", k.Unsigned.String())
			assert.Equal(t, "constant:4", tree(k.Exit))
			assert.Contains(t, k.Dispositions, Disposition{Loop: "inner", Kind: "Computable"})
			assert.NotNil(t, nest.Values[7].Scoped.Expr)
			assert.Equal(t, "constant:8", tree(findCount(t, nest.Loops[1], ConstantMax, 0, false).Expr))
			assert.EqualValues(t, 9, nest.Loops[1].TripMultiple)

			assert.Nil(t, findCount(t, exits.Loops[0], Exact, 0, false).Expr)
			assert.Equal(t, "loop", findCount(t, exits.Loops[0], Exact, 1, false).Block)
			assert.Equal(t, "name:m", tree(findCount(t, exits.Loops[0], Exact, 2, false).Expr))
			predicates := findCount(t, exits.Loops[0], Exact, 0, true).Predicates
			require.NotEmpty(t, predicates)
			assert.True(t, predicates[0].NUSW)

			assert.True(t, findCount(t, allOrNothing.Loops[0], ConstantMax, 0, false).OrZero)
		})
	}
}

func TestPredicatedLinesOfRelease22(t *testing.T) {
	functions, err := Parse(captured(t, "testdata/release-22.txt"))
	require.NoError(t, err)
	perExit := findCount(t, functions[1].Loops[0], SymbolicMax, 1, true)
	assert.Equal(t, "%n", perExit.Expr.String())
	assert.Len(t, perExit.Predicates, 1)

	divisible := findCount(t, functions[2].Loops[0], ConstantMax, 0, true)
	assert.Equal(t, "i32", divisible.Expr.Type)
	assert.Equal(t, "eq", divisible.Predicates[0].Compare)
	assert.Equal(t, "constant:0", tree(divisible.Predicates[0].Right))
}

func FuzzParse(f *testing.F) {
	f.Add(captured(f, "testdata/release-22.txt"))
	f.Fuzz(func(t *testing.T, text string) {
		if functions, err := Parse(text); err == nil {
			for _, fn := range functions {
				assert.Contains(t, text, fn.Text)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	text := captured(b, "testdata/release-22.txt")
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := Parse(text); err != nil {
			b.Fatal(err)
		}
	}
}

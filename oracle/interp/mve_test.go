package interp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// mveGenerator writes a function for each form of the MVE gathers, scatters and predicates.
type mveGenerator struct {
	generator
	count int
}

// function wraps an access to %mem. Offsets below 16, data and a mask come from %in; results go to %out.
func (g *mveGenerator) function(t *ir.Type, access func(offsets, data, mask value) []value) {
	g.count++
	fmt.Fprintf(&g.text, "define void @f%d(ptr noalias align 16 %%in, ptr noalias align 16 %%mem, "+
		"ptr noalias align 16 %%out, i32 %%n) {\n", g.count)
	offsets := g.let(t, "and %s, %s", g.let(t, "load %s, ptr %%in, align 4", t), number(t, 12).name)
	data := g.let(t, "load %s, %s, align 4", t, g.let(ir.Ptr, "getelementptr i8, ptr %%in, i32 16"))
	mask := g.let(t.WithScalar(ir.I1), "icmp sgt %s, zeroinitializer", data)
	for i, result := range access(offsets, data, mask) {
		g.line("store %s, %s, align 4", result, g.let(ir.Ptr, "getelementptr i8, ptr %%out, i32 %d", 16*i))
	}
	g.text.WriteString("ret void\n}\n")
}

func (g *mveGenerator) intrinsic(result *ir.Type, name string, overloads []*ir.Type, mask value, args ...value) value {
	if mask.t != nil {
		name, overloads, args = name+".predicated", append(overloads, mask.t), append(args, mask)
	}
	return g.call(result, "arm.mve."+name, overloads, args...)
}

func (g *mveGenerator) offsetForms(lanes, bits, scale int, masked bool) {
	t, mem, i32 := ir.VectorType(lanes, ir.IntType(128/lanes)), value{"%mem", ir.Ptr}, func(n int) value {
		return number(ir.I32, n)
	}
	g.function(t, func(offsets, data, mask value) (results []value) {
		if !masked {
			mask = value{}
		}
		for _, unsigned := range []int{0, 1} {
			results = append(results, g.intrinsic(t, "vldr.gather.offset", types(t, ir.Ptr, t), mask, mem, offsets, i32(bits),
				i32(scale), i32(unsigned)))
		}
		g.intrinsic(ir.Void, "vstr.scatter.offset", types(ir.Ptr, t, t), mask, mem, offsets, data, i32(bits), i32(scale))
		return results
	})
}

func (g *mveGenerator) baseForms(step int, masked bool) {
	t, by := ir.VectorType(4, ir.I32), number(ir.I32, step)
	g.function(t, func(offsets, data, mask value) []value {
		if !masked {
			mask = value{}
		}
		pointers := g.let(t.WithScalar(ir.Ptr), "getelementptr i8, ptr %%mem, %s", offsets)
		addresses := g.let(t, "ptrtoint %s to %s", pointers, t)
		results := []value{g.intrinsic(t, "vldr.gather.base", types(t, t), mask, addresses, by),
			g.intrinsic(t, "vldr.gather.base", types(t, pointers.t), mask, pointers, by)}
		pair := g.intrinsic(ir.StructType("", false, t, t), "vldr.gather.base.wb", types(t, t), mask, addresses, by)
		moved := g.let(t, "extractvalue %s, 1", pair)
		g.intrinsic(ir.Void, "vstr.scatter.base", types(pointers.t, t), mask, pointers, by, data)
		return append(results, g.let(t, "extractvalue %s, 0", pair), moved,
			g.intrinsic(t, "vstr.scatter.base.wb", types(t, t), mask, moved, by, data))
	})
}

func (g *mveGenerator) predicates(lanes int) {
	t := ir.VectorType(lanes, ir.IntType(128/lanes))
	g.function(t, func(_, data, mask value) []value {
		first := g.call(mask.t, fmt.Sprint("arm.mve.vctp", 128/lanes), nil, value{"%n", ir.I32})
		register := g.let(ir.I32, "xor %s, %s", g.call(ir.I32, "arm.mve.pred.v2i", types(mask.t), first),
			g.call(ir.I32, "arm.mve.pred.v2i", types(mask.t), mask).name)
		back := g.call(mask.t, "arm.mve.pred.i2v", types(mask.t), register)
		return []value{register, g.let(t, "select %s, %s, %s zeroinitializer", back, data, t)}
	})
}

func mveModule() string {
	g := &mveGenerator{generator: generator{declared: map[string]string{}}}
	for _, masked := range []bool{false, true} {
		for _, form := range [][3]int{{4, 8, 0}, {4, 16, 0}, {4, 16, 1}, {4, 32, 0}, {4, 32, 2}, {8, 8, 0}, {8, 16, 0},
			{8, 16, 1}, {16, 8, 0}} {
			g.offsetForms(form[0], form[1], form[2], masked)
		}
		for _, step := range []int{0, 8, -4, 508} {
			g.baseForms(step, masked)
		}
	}
	for _, lanes := range []int{4, 8, 16} {
		g.predicates(lanes)
	}
	text := []string{`target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"`, g.text.String()}
	for _, line := range g.declared {
		text = append(text, line)
	}
	return strings.Join(text, "\n")
}

func TestMVEIntrinsicsMatchQEMU(t *testing.T) {
	text := mveModule()
	object := tool(t, text, "llc", "-mtriple=thumbv8.1m.main-none-eabi", "-mattr=+mve", "-filetype=obj", "-o", "-")
	image, err := machine.CortexM55.Link(t.Context(), "soft", machine.Object{ELF: object})
	require.NoError(t, err)
	module := parse(t, text)
	program := interp.NewProgram(module)
	var calls []machine.Call
	var runs []*interp.Run
	for i, f := range module.Definitions() {
		entry, _ := image.Address(machine.Symbol{Name: f.Name})
		summary := program.Explore(f, interp.Options{Machine: true, Base: machine.BufferStart, Runs: 6}, func(run *interp.Run) bool {
			if !run.Conclusive() {
				return true
			}
			call := machine.Call{Entry: entry, Group: i + 1}
			for _, arg := range run.Input.Args {
				call.Words = append(call.Words, arg[0].Bits)
			}
			for at, o := range run.Input.Objects {
				call.Memory = append(call.Memory, machine.Region{Addr: o.Addr, Data: run.Memory(at).Before})
			}
			calls, runs = append(calls, call), append(runs, run.Clone())
			return true
		})
		require.Equal(t, 6, summary.Conclusive, "%s\n%s", summary.Reason, f)
	}
	results, err := image.Run(t.Context(), calls, machine.Options{})
	require.NoError(t, err)
	for i, result := range results {
		require.Equal(t, machine.Returned, result.Status, "f%d: %s", calls[i].Group, result.Detail)
		for at, got := range result.Memory {
			assert.Nil(t, runs[i].Memory(at).Ignore)
			require.Equal(t, runs[i].Memory(at).After, got, "%s\n%s", runs[i].Input, module.Definitions()[calls[i].Group-1])
		}
	}
}

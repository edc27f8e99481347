// Package rvvgen generates functions that move memory on RISC-V: vector accesses of every form, the shapes that
// the back end combines into them, and the scalar accesses that vendor extensions index.
//
// A function is a few motifs that share values, buffers and a lane count. Every address lies a bounded distance
// after a pointer argument and is as aligned as the access says, so nearly every function can be executed. Only
// types and operations that the drawn features support are used.
package rvvgen

import (
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/gen"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Generator is the gen.Generator of the rvv component.
type Generator struct{}

// Draw picks the word size and the optimisation level.
func (Generator) Draw(r *gen.Rand, pinned llvm.Config) llvm.Config {
	cfg := pinned
	cfg.Triple = gen.Pick(r, "riscv64-unknown-linux-gnu", "riscv32-unknown-linux-gnu")
	if cfg.OptLevel == "" {
		cfg.OptLevel = gen.Pick(r, "", "", "", "1", "3")
	}
	return cfg
}

// profile is a set of features with a range of vector lengths. There are few of them, because llc spends
// milliseconds on setting up each one that it meets. All have D, so that one ABI and one link serve a whole batch.
type profile struct {
	features       string
	tuning         string // a CPU whose scheduler moves accesses further than the generic one
	minVLen        int
	isExact        bool
	weight         int
	isVendor, is32 bool
}

var profiles = [...]profile{
	{features: "+m,+v", minVLen: 128, weight: 26},
	{features: "+m,+a,+c,+v,+zba,+zbb", tuning: "sifive-7-series", minVLen: 128, weight: 14},
	{features: "+m,+v,+unaligned-vector-mem", minVLen: 128, weight: 9},
	{features: "+m,+v,+unaligned-scalar-mem,+optimized-zero-stride-load", minVLen: 128, weight: 5},
	{features: "+m,+v", minVLen: 128, isExact: true, weight: 9},
	{features: "+m,+c,+v,+zvl256b", minVLen: 256, isExact: true, weight: 5},
	{features: "+m,+v,+zvl256b", minVLen: 256, weight: 6},
	{features: "+m,+v,+zvl512b", minVLen: 512, weight: 4},
	{features: "+m,+v,+zvl1024b", minVLen: 1024, weight: 2},
	{features: "+m,+f,+d,+zve32x,+zvl128b", minVLen: 128, weight: 7},
	{features: "+m,+f,+d,+zve64x", minVLen: 64, weight: 4},
	{features: "+m,+v,+xtheadmemidx", minVLen: 128, weight: 5, isVendor: true},
	{features: "+m,+v,+xcvmem", minVLen: 128, weight: 4, isVendor: true, is32: true},
}

func drawProfile(r *gen.Rand, xlen int) profile {
	var weights [len(profiles)]int
	for i, each := range profiles {
		if !each.is32 || xlen == 32 {
			weights[i] = each.weight
		}
	}
	return profiles[r.Weighted(weights[:]...)]
}

func (pr profile) has(feature string) bool { return strings.Contains(pr.features+",", "+"+feature+",") }

// attributes gives an exact length only where the user's own CPU and features cannot contradict it.
func (pr profile) attributes(cfg llvm.Config) ir.Attrs {
	attrs := ir.Attrs{{Name: "nounwind"}}
	if cfg.CPU == "" && !strings.Contains(cfg.Attrs, "zvl") && (pr.minVLen >= 128 || cfg.Attrs == "") {
		most := 1024
		if pr.isExact {
			most = pr.minVLen / 64
		}
		attrs = append(attrs, ir.Attr{Name: "vscale_range", Value: fmt.Sprintf("%d,%d", pr.minVLen/64, most)})
	}
	if cfg.CPU == "" && pr.tuning != "" {
		attrs = append(attrs, ir.Attr{Name: "tune-cpu", Value: pr.tuning, Quoted: true})
	}
	return append(attrs, ir.Attr{Name: "target-features", Value: pr.features, Quoted: true})
}

// motif is one way to add a few related instructions.
type motif struct {
	name   string
	weight int
	emit   func(*program)
}

var motifs = [...]motif{
	{"plain", 12, (*program).plain},
	{"masked", 9, (*program).masked},
	{"vp", 9, (*program).predicated},
	{"strided", 7, (*program).strided},
	{"expand", 5, (*program).packed},
	{"gather", 15, (*program).gather},
	{"scatter", 12, (*program).scatter},
	{"bits", 3, (*program).maskBits},
	{"concat", 6, (*program).concat},
	{"splat", 4, (*program).splatLoad},
	{"constant", 3, (*program).storeConstant},
	{"copy", 3, (*program).storeCopy},
	{"lane", 3, (*program).storeLane},
	{"overlap", 4, (*program).overlap},
	{"clash", 9, (*program).clash},
	{"small object", 2, (*program).smallObject},
	{"update", 3, (*program).update},
	{"build", 3, (*program).build},
	{"pattern", 3, (*program).storePattern},
	{"foreign", 1, (*program).foreign},
	{"interleave", 10, (*program).interleaved},
	{"scalar", 3, (*program).scalar},
	{"block", 2, (*program).moveBlock},
	{"rearrange", 5, (*program).rearrange},
	{"frame", 1, (*program).frame},
	{"call", 1, (*program).callOut},
	{"pressure", 1, (*program).pressure},
}

// Generate adds one function to m.
func (Generator) Generate(r *gen.Rand, m *ir.Module, cfg llvm.Config, name string) *ir.Func {
	p := newProgram(r, m, name)
	p.f.Attrs = p.profile.attributes(cfg)
	if p.profile.isVendor && r.Chance(75) {
		p.walkPointers()
		return p.f
	}
	if r.Feature("arguments") && r.Chance(4) {
		p.manyArguments()
	}
	for range 1 + r.Weighted(45, 35, 15, 5) {
		if r.Chance(20) {
			p.shape = p.drawShape()
		}
		if r.Feature("flow") && r.Chance(15) {
			p.flow()
		} else {
			p.motif()
		}
	}
	p.finish()
	return p.f
}

func (p *program) motif() { p.motifs[p.r.Weighted(p.weights...)].emit(p) }

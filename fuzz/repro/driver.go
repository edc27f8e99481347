package repro

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/harness"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// driver is a freestanding program, in IR, that repeats one run of the interpreter. The linker puts every buffer and
// variable at the address that it had in that run, so pointers are plain numbers.
type driver struct {
	Witness, Expected, IR, LinkerScript string
	Optimized                           bool     // the code under test is the output of opt
	Target, Object                      []string // options of llc
	Emulators                           [][]string
	Native, Unfamiliar, ARM, BE8        bool
	Local                               string // the function's name, if its symbol is local

	Triple, Types, Word, Subtarget string
	Main, Stubs, Data              string
	System                         system
	Areas                          []area
	Code                           uint64
	Registers                      [][2]uint64 // that a bare board needs set, with their values
	Alignments                     []string    // in the names of ARM's memory routines
}

// area is whole pages that hold a buffer or a variable. All between them is unmapped.
type area struct {
	Start, End uint64
	Variable   string
}

// system is how to call Linux or a debugger: with a number, a file, a buffer and its length.
type system struct {
	Code, Registers string
	Write, Exit     int
}

var (
	riscv   = system{"ecall", "={x10},{x17},{x10},{x11},{x12}", 64, 93}
	systems = map[target.Arch]system{
		target.X86_64:  {"syscall", "={rax},{rax},{rdi},{rsi},{rdx},~{rcx},~{r11}", 1, 60},
		target.AArch64: {"svc 0", "={x0},{x8},{x0},{x1},{x2}", 64, 93},
		target.ARM:     {`push {r7}\0Amovs r7, r3\0Asvc 0\0Apop {r7}`, "={r0},{r3},{r0},{r1},{r2},~{cc}", 4, 1},
		target.RISCV32: riscv, target.RISCV64: riscv,
	}
	semihosting = system{"bkpt 0xab", "={r0},{r0},{r2},{r1},{r3}", 3, 0x18}
	plainName   = regexp.MustCompile(`^[\w.]+$`)
	typeLine    = regexp.MustCompile(`(?m)^%.* = type .*\n`)
)

const (
	page         = machine.PageSize
	codeStart    = 0x7000_0000
	largestInput = 256 << 10
)

// targetOptions keeps of a command what chooses the target and its ABI.
func targetOptions(cmd llvm.Command) (args []string) {
	for _, name := range []string{"mtriple", "march", "mcpu", "mattr", "target-abi", "float-abi"} {
		for _, value := range cmd.Values(name) {
			args = append(args, "-"+name+"="+value)
		}
	}
	return args
}

// driver says why if the witness cannot be run.
func (s *subject) driver() (*driver, string) {
	f, cmd := s.source, s.command().Without("filetype")
	d := &driver{Optimized: cmd.Tool == "opt", Code: codeStart, Alignments: []string{"", "4", "8"}}
	if d.Optimized {
		cmd = llvm.Command{Tool: "llc", Args: targetOptions(cmd)}
	}
	h := harness.New(s.release, cmd, s.module)
	function, layout := h.Survey(f), s.module.Layout
	if function.Obstacle != "" {
		return nil, function.Obstacle
	}
	own, err := ir.ParseLayout(h.Target(f).DataLayout())
	if s.Evidence.Output != nil {
		layout = s.Evidence.Output.Module.Layout
	}
	switch {
	case err != nil || d.Optimized && !agree(layout, own, s.module):
		return nil, "llc would overrule the data layout"
	case strings.Contains(s.Cause, "calling convention"):
		return nil, "plain IR cannot watch the callee-saved registers"
	}
	run, why := d.rerun(s, own)
	if run == nil {
		return nil, why
	}
	m, arch := function.Machine, h.Target(f).Arch()
	d.Triple, d.Word, d.System = h.Triple, fmt.Sprint("i", 8*m.WordBytes), systems[arch]
	d.Native, d.Unfamiliar, d.ARM = m == machine.X86, function.Unfamiliar, arch == target.ARM
	d.BE8, d.Witness = d.ARM && m.BigEndian, run.Input.String()
	d.Target = targetOptions(cmd.Without("mtriple").With("-mtriple=" + h.Triple))
	d.Object = h.ObjectCommand(function.Venue).Args[len(cmd.Args):]
	if d.Areas != nil && cmd.Values("data-sections") == nil {
		d.Object = append(d.Object, "-data-sections")
	}
	if f.Linkage == "internal" {
		d.Local = f.Name
	}
	for _, vlen := range function.VLens {
		if !function.Scalable || vlen == run.Input.VScale*m.VScaleBits {
			d.Emulators = append(d.Emulators, m.Emulator(vlen))
		}
	}
	if d.Emulators == nil {
		return nil, "QEMU lacks its vector length"
	}
	d.Types = strings.Join(typeLine.FindAllString(s.module.String(), -1), "")
	d.Subtarget = spelled(harness.SubtargetFor(f, f.ValueType))
	w := &writer{layout: own, run: run, machine: m}
	switch t := h.Target(f); {
	case t.Has("sse2") && !t.Has("soft-float"):
		w.results = "{rax},{rdx},{xmm0},{xmm1}"
	case arch == target.AArch64 && t.Has("fp-armv8"):
		w.results = "{x0},{x1},{d0},{d1}"
	}
	d.write(w, f)
	if slices.SortFunc(d.Areas, func(a, b area) int { return cmp.Compare(a.Start, b.Start) }); m == machine.CortexM55 {
		d.boot()
	}
	d.IR, d.LinkerScript = fill("driver.ll.tmpl", d), fill("link.ld", d)
	return d, ""
}

// agree reports whether a layout gives the module's pointers and types the sizes that the target's own does.
func agree(layout, own *ir.Layout, m *ir.Module) bool {
	if own.BigEndian != layout.BigEndian || own.PointerBits(0) != layout.PointerBits(0) ||
		own.IndexBits(0) != layout.IndexBits(0) {
		return false
	}
	for _, f := range m.Funcs {
		for v := range f.Instrs() {
			if v.Op == ir.GEP && own.AllocSize(v.Elem) != layout.AllocSize(v.Elem) {
				return false
			}
		}
	}
	return true
}

// rerun places the variables, and repeats the witness with addresses that every machine has.
func (d *driver) rerun(s *subject, layout *ir.Layout) (run *interp.Run, why string) {
	places, next := map[string]uint64{}, uint64(machine.BufferEnd+page)
	for _, g := range s.module.Globals {
		switch {
		case g.Kind != ir.Variable || g.Constant && g.Init != nil || strings.HasPrefix(g.Name, "llvm."):
		case !plainName.MatchString(g.Name) || !g.ValueType.IsSized() ||
			g.Init != nil && strings.Contains(g.Init.String(), "@"):
			return nil, "a variable cannot be placed"
		default:
			end := next + layout.AllocSize(g.ValueType)&^(page-1) + page
			places[g.Name], d.Areas, next = next, append(d.Areas, area{next, end, g.Name}), end+page
		}
	}
	options := interp.Options{Machine: true, Base: machine.BufferStart, VScale: s.Input.VScale,
		Effort: interp.Thorough, First: []*interp.Input{s.Input},
		Address: func(name string) (uint64, bool) { return places[name], places[name] != 0 }}
	interp.NewProgram(s.module).Under(layout, s.command().Args).Explore(s.source, options, func(first *interp.Run) bool {
		run = first.Clone()
		return false
	})
	switch {
	case run == nil || !run.Conclusive() || next > codeStart:
		return nil, "the witness does not suit a real machine"
	case run.Unscripted || slices.ContainsFunc(run.Calls, func(c interp.Call) bool {
		return !c.Ordered || c.Callee == "" || len(c.Args) > len(s.module.Func(c.Callee).Params)
	}):
		return nil, "a stub cannot stand in for one of its callees"
	case slices.ContainsFunc(run.Input.Objects, func(o interp.Object) bool { return o.Size > largestInput }):
		return nil, "the witness is too large"
	}
	return run, ""
}

// write makes the code that is particular to the run, and the lines that it should print.
func (d *driver) write(w *writer, f *ir.Func) {
	w.say("started")
	var compare []string
	for i, object := range w.run.Input.Objects {
		if object.Name == "" {
			end := (object.Addr + max(object.Size, 1) + page - 1) &^ (page - 1)
			d.Areas = append(d.Areas, area{Start: object.Addr &^ (page - 1), End: end})
		}
		if memory := w.run.Memory(i); len(memory.Before) > 0 {
			compare = append(compare, w.watch(oneLine(w.run.Input.ObjectName(i)), object.Addr, memory))
		}
	}
	w.call(f)
	w.code.WriteString(strings.Join(compare, ""))
	w.say("\nreturns: yes\n")
	d.Main = w.take()
	for _, callee := range f.Module.Funcs {
		if callee.IsDeclaration() && !strings.HasPrefix(callee.Name, "llvm.") && !provided.MatchString(callee.Name) {
			w.stub(callee)
		}
	}
	d.Stubs, d.Data, d.Expected = w.take(), w.data.String(), w.expected.String()+"returns: yes\n"
}

var provided = regexp.MustCompile(`^mem(cpy|move|set)$`)

// watch fills an object and the guard bytes around it, and returns the call that prints what has changed.
func (w *writer) watch(name string, addr uint64, memory interp.Memory) string {
	const row, guard = 16, 0xa5
	start := max((addr-2*row)&^(row-1), addr&^(page-1))
	padded := func(content []byte, filler byte) []byte {
		all := bytes.Repeat([]byte{filler}, (int(addr-start)+len(memory.Before)+row-1)&^(row-1))
		copy(all[addr-start:], content)
		return all
	}
	before, after, ignore := padded(memory.Before, guard), padded(memory.After, guard), padded(memory.Ignore, 0)
	name = strings.ReplaceAll(name, ":", "") + " at "
	for at := 0; at < len(before); at += row {
		line, changed := "", false
		for i := at; i < at+row; i++ {
			line += " " + digits(ir.NewUint(8, uint64(after[i])), ir.NewUint(8, uint64(^ignore[i])))
			changed = changed || (before[i]^after[i])&^ignore[i] != 0
		}
		if changed {
			fmt.Fprintf(&w.expected, "%s%08x:%s\n", name, start+uint64(at), line)
		} else if strings.Contains(line, "?") {
			fmt.Fprintf(&w.expected, "%s%08x:%s ~\n", name, start+uint64(at), line)
		}
	}
	content := w.fillMemory(pointerTo(start), before)
	return fmt.Sprintf("  call void @repro.changes(ptr %s, ptr %s, ptr %s, i32 %d)\n",
		w.constant([]byte("\n"+name+"\x00")), pointerTo(start), content, len(before))
}

// boot has the Cortex-M55 turn on its vector unit, and fault outside the program's memory.
func (d *driver) boot() {
	const cpacr, mpuControl, region, base, limit, attributes = 0xe000ed88, 0xe000ed94, 0xe000ed98, 0xe000ed9c,
		0xe000eda0, 0xe000edc0
	const readWrite, enable, normalMemory, regions = 2, 1, 0xff, 16
	d.System, d.Registers = semihosting, [][2]uint64{{cpacr, 0xf << 20}, {attributes, normalMemory}}
	if len(d.Areas) < regions {
		for i, a := range append([]area{{Start: codeStart, End: codeStart + 1<<26}}, d.Areas...) {
			d.Registers = append(d.Registers, [][2]uint64{
				{region, uint64(i)}, {base, a.Start | readWrite}, {limit, (a.End - 32) | enable}}...)
		}
		d.Registers = append(d.Registers, [2]uint64{mpuControl, enable})
	}
}

// process is what a whole program prints, and its status as a shell has it.
type process struct {
	Output string
	Status int
}

func (s *subject) process() *process {
	run := interp.NewProgram(s.module).RunMain()
	if run == nil || !run.Conclusive() {
		return nil
	}
	p := &process{Output: run.Output()}
	if _, err := fmt.Sscanf(run.Exit, "exits with status %d", &p.Status); err != nil {
		return nil
	}
	return p
}

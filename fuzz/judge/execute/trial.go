package execute

import (
	"bytes"
	"cmp"
	"slices"
	"time"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/qemu"
)

// The inputs for each function. A call costs some 20 µs, a tenth of what its first translation does.
const (
	quickRuns    = 8
	thoroughRuns = 200
	// flushBytes bounds the memory that trials hold before they are run.
	flushBytes = 96 << 20
)

// trial is one input with what the interpreter makes of it.
type trial struct {
	*subject
	input   *interp.Input
	result  interp.Value
	call    qemu.Call
	objects []int           // for each region of the call but the frame, its place in the run's input
	want    []interp.Memory // likewise
}

// execute runs all subjects with one process for each vector length.
func (s *session) execute(image *qemu.Image, subjects []*subject) error {
	program := interp.NewProgram(subjects[0].f.Module).Under(nil, s.command.Args)
	byVLen, held := map[int][]*trial{}, 0
	for group, each := range subjects {
		vlens := each.platform.vlens
		if !each.vectors {
			vlens = vlens[:1]
		}
		var trials []*trial
		for i, vlen := range vlens {
			if i == 0 || each.scalable {
				trials = s.trialsOf(program, image, each, vlen)
			}
			for _, t := range trials {
				t.call.Group = group
				for _, region := range t.call.Memory {
					held += len(region.Data)
				}
			}
			byVLen[vlen] = append(byVLen[vlen], trials...)
		}
		if held > flushBytes || group == len(subjects)-1 {
			if err := s.runTrials(image, byVLen); err != nil {
				return err
			}
			byVLen, held = map[int][]*trial{}, 0
		}
	}
	for _, each := range subjects {
		if each.Runs > 0 {
			each.NotExecuted = ""
		}
	}
	return nil
}

// trialsOf has the interpreter choose inputs, and keeps those for which every correct execution does the same.
func (s *session) trialsOf(program *interp.Program, image *qemu.Image, each *subject, vlen int) []*trial {
	address := func(name string) (uint64, bool) { return image.Address(each.object, symbolName(name)) }
	entry, emitted := address(each.f.Name)
	unplaced := func(g *ir.Global) bool {
		_, placed := address(g.Name)
		return !placed && !g.Constant && g.Init != nil
	}
	switch {
	case !emitted || each.f.Linkage == "available_externally":
		each.NotExecuted = "llc emits no symbol for it"
		return nil
	case slices.ContainsFunc(each.variables, unplaced):
		each.NotExecuted = "a variable has no symbol"
		return nil
	}
	options := interp.Options{
		Runs: quickRuns, VScale: max(vlen/bitsPerVScale, 1), Machine: true, Base: qemu.BufferStart, Address: address,
		First: each.First,
	}
	if s.batch.Effort == interp.Thorough {
		options.Effort, options.Runs = interp.Thorough, thoroughRuns
	}
	var trials []*trial
	reason := ""
	summary := program.Explore(each.f, options, func(run *interp.Run) bool {
		switch {
		case run.CalledOut:
			reason = "it calls a function that is not defined"
		case !run.Conclusive():
			reason = cmp.Or(reason, inconclusive(run))
		default:
			if t := s.newTrial(image, each, run, entry); t != nil {
				trials = append(trials, t)
			} else {
				reason = "its memory cannot be mapped"
			}
		}
		return len(trials) < options.Runs
	})
	each.NotExecuted = cmp.Or(reason, summary.Reason)
	return trials
}

func inconclusive(run *interp.Run) string {
	switch run.Outcome {
	case interp.Undefined:
		return "every input that was tried has undefined behaviour"
	case interp.OutOfFuel:
		return "it runs for too long"
	case interp.Unsupported:
		return "the interpreter lacks something that it needs"
	}
	return "what it does depends on a free choice"
}

func (s *session) newTrial(image *qemu.Image, each *subject, run *interp.Run, entry uint64) *trial {
	n := len(run.Input.Objects)
	t := &trial{subject: each, input: run.Input, result: slices.Clone(run.Result)}
	t.call.Memory, t.objects, t.want = make([]qemu.Region, 0, n+1), make([]int, 0, n), make([]interp.Memory, 0, n)
	for i, object := range run.Input.Objects {
		memory := run.Memory(i)
		writable := image.Writable(object.Addr, uint64(len(memory.Before)))
		if len(memory.Before) == 0 || object.Constant && !writable { // the image has it already
			continue
		}
		if !writable {
			return nil
		}
		if bytes.Equal(memory.Before, memory.After) {
			memory.After = memory.Before
		} else {
			memory.After = slices.Clone(memory.After) // the next run writes over it
		}
		t.call.Memory = append(t.call.Memory, qemu.Region{Addr: object.Addr, Data: memory.Before})
		t.objects, t.want = append(t.objects, i), append(t.want, memory)
	}
	var args []ir.Int
	for i, param := range each.f.Params {
		for _, lane := range lanesOf(run.Input.Args[i], param.Type, each.f.Module.Layout, run.Input.VScale) {
			args = append(args, lane.bits)
		}
	}
	if each.frame == nil {
		t.call.Entry, t.call.Words = entry, directWords(each.f, s.machine, args)
		return t
	}
	t.call.Entry, _ = image.Address(each.thunk.object, each.thunk.name)
	t.call.Words = []uint64{entry, frameAddr}
	t.call.Memory = append(t.call.Memory, qemu.Region{Addr: frameAddr, Data: each.frame.fill(args, run.Input.VScale)})
	return t
}

func (s *session) runTrials(image *qemu.Image, byVLen map[int][]*trial) error {
	for vlen := 0; vlen <= qemu.MaxVLen; vlen = max(2*vlen, qemu.MinVLen) {
		trials := slices.DeleteFunc(byVLen[vlen], func(t *trial) bool { return t.Wrong != nil })
		if len(trials) == 0 {
			continue
		}
		calls := make([]qemu.Call, len(trials))
		for i, t := range trials {
			calls[i] = t.call
		}
		results, err := image.Run(s.ctx, calls, qemu.Options{VLen: vlen, TimeLimit: s.timeLimit()})
		if err != nil {
			return err
		}
		for i, t := range trials {
			if t.Wrong == nil {
				s.assess(t, &results[i], vlen)
			}
		}
	}
	return nil
}

// timeLimit is short for a reducer, many of whose candidates never return, and which confirms its result in full.
func (s *session) timeLimit() time.Duration {
	switch {
	case !s.batch.Hasty:
		return 0
	case s.machine == qemu.CortexM55:
		return 2 * time.Millisecond // half a million instructions
	}
	return 60 * time.Millisecond
}

// lane is one scalar of a value, with the bits that every execution must agree on.
type lane struct{ bits, defined ir.Int }

// lanesOf splits one of the interpreter's values into its scalars.
func lanesOf(value interp.Value, t *ir.Type, layout *ir.Layout, vscale int) []lane {
	var lanes []lane
	var split func(t *ir.Type)
	split = func(t *ir.Type) {
		if t.IsVector() || t.IsAggregate() {
			members := t.Members()
			if t.Scalable {
				members = t.Len * vscale
			}
			for i := range members {
				split(t.Member(i))
			}
			return
		}
		width := int(layout.Bits(t))
		l := lane{ir.NewUint(width, 0), ir.NewUint(width, 0)}
		for at := 0; at < width; at, value = at+64, value[1:] {
			l.bits = l.bits.Or(ir.NewUint(width, value[0].Bits).Shl(at))
			l.defined = l.defined.Or(ir.NewUint(width, value[0].Defined(64)).Shl(at))
		}
		lanes = append(lanes, l)
	}
	if t != ir.Void {
		split(t)
	}
	return lanes
}

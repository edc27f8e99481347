package harness

import (
	"bytes"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// Call is a run of the interpreter, made ready for a machine.
type Call struct {
	machine.Call
	Input *interp.Input
	Steps int // that the interpreter took
	// Objects describes each region of the call but the frame, which comes last.
	Objects []Watched

	program  *Program
	function *Function
	result   []Scalar
	script   []scripted // for each of the Answers
}

// Watched is a buffer or a variable, with what the run leaves in it.
type Watched struct {
	Index int // in Input.Objects
	interp.Memory
}

const frameAddr = machine.BufferEnd - maxFrameSize

// newCall says why if the run cannot be repeated.
func (p *Program) newCall(f *Function, run *interp.Run) (*Call, string) {
	n, vscale := len(run.Input.Objects), run.Input.VScale
	c := &Call{Input: run.Input, Steps: run.Steps, Objects: make([]Watched, 0, n), program: p, function: f}
	if obstacle := c.addAnswers(run); obstacle != "" {
		return nil, obstacle
	}
	c.Memory, c.result = make([]machine.Region, 0, n+1), p.scalarsOf(run.Result, f.Result(), vscale)
	for i, object := range run.Input.Objects {
		memory := run.Memory(i)
		writable := p.Image.Writable(object.Addr, uint64(len(memory.Before)))
		// The image has a constant already, and it alone knows the addresses of labels that one may hold.
		if len(memory.Before) == 0 || object.Constant && (!writable || memory.Ignore != nil) {
			continue
		}
		if !writable {
			return nil, "its memory cannot be mapped"
		}
		if bytes.Equal(memory.Before, memory.After) {
			memory.After = memory.Before
		} else {
			memory.After = slices.Clone(memory.After) // the next run writes over it
		}
		c.Memory = append(c.Memory, machine.Region{Addr: object.Addr, Data: memory.Before})
		c.Objects = append(c.Objects, Watched{i, memory})
	}
	var args []Scalar
	for i, param := range f.Params {
		args = append(args, p.scalarsOf(run.Input.Args[i], param.Type, vscale)...)
	}
	entry, _ := p.address(f, f.Name)
	if f.frame == nil {
		c.Entry, c.Words = entry, p.directWords(f.Func, args)
		return c, ""
	}
	data := make([]byte, f.frame.size)
	f.frame.put(data, nil, slices.Concat(f.frame.params...), args, vscale)
	c.Entry, _ = p.Image.Address(f.thunk)
	c.Words, c.Memory = []uint64{entry, frameAddr}, append(c.Memory, machine.Region{Addr: frameAddr, Data: data})
	return c, ""
}

// WrongResult compares what a call returned with the interpreter's result. It returns nil if they agree.
func (c *Call) WrongResult(got *machine.Result) *WrongLane {
	f := c.function
	switch {
	case len(c.result) == 0:
		return nil
	case f.frame != nil:
		return f.frame.compare(got.Memory[len(got.Memory)-1], f.frame.result, c.result, c.Input.VScale)
	}
	word := got.Words[0]
	if f.Machine.WordBytes == 4 {
		word |= got.Words[1] << 32
	}
	want := extend(c.result[0], f.RetAttrs, c.program.extendedResult())
	if bits := ir.NewUint(want.Bits.Width(), word); !want.Allows(bits) {
		return &WrongLane{0, 1, want, bits}
	}
	return nil
}

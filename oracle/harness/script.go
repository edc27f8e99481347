package harness

import (
	"bytes"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/machine"
)

// scripted is a call that the interpreter made of an unknown function.
type scripted struct {
	*stub
	args [][]Scalar
}

const mostAnswers = 2000

// addAnswers tells the stubs what the unknown functions of a run did. It says why if they cannot repeat that.
func (c *Call) addAnswers(run *interp.Run) string {
	if len(run.Calls) > mostAnswers {
		return "it runs for too long"
	}
	for _, call := range run.Calls {
		s := c.program.stubOf[c.program.module.Func(call.Callee)]
		switch {
		case call.Callee == "":
			return "it calls through a pointer of its input"
		case s == nil || s.symbol.Name == "" ||
			passesFloatsOrVectors(s.declared.ValueType) && !sameSubtarget(s.caller, c.function.Func, s.declared.ValueType):
			return "it calls a function for which there is no stub"
		}
		answer, args, ok := c.answer(s, call)
		if !ok {
			return "an unknown function uses memory that has no fixed address"
		}
		// Where the interpreter cannot tell what some call does, promises on the way there may let llc drop it.
		answer.Optional = !call.Ordered || run.Unscripted
		if at := slices.IndexFunc(c.Answers, func(other machine.Answer) bool { return isRival(answer, other) }); at >= 0 {
			if other := c.Answers[at]; !bytes.Equal(answer.Result, other.Result) || answer.Writes != nil || other.Writes != nil {
				return "a stub cannot tell two calls of an unknown function apart"
			}
		}
		c.Answers, c.script = append(c.Answers, answer), append(c.script, scripted{s, args})
		if !slices.Contains(c.function.stubbed, s) {
			c.function.stubbed = append(c.function.stubbed, s)
		}
	}
	return ""
}

// isRival reports whether one call could match both answers, with nothing to say which is due.
func isRival(a, b machine.Answer) bool {
	if a.Callee != b.Callee || !a.Optional && !b.Optional {
		return false
	}
	for i := range a.Arguments {
		if (a.Arguments[i]^b.Arguments[i])&a.Mask[i]&b.Mask[i] != 0 {
			return false
		}
	}
	return true
}

// answer leaves out the arguments that a variadic function gets beyond its parameters.
func (c *Call) answer(s *stub, call interp.Call) (answer machine.Answer, args [][]Scalar, ok bool) {
	fr, vscale, returnsArgument := s.frame, c.Input.VScale, false
	data, mask := make([]byte, fr.size), make([]byte, fr.resultAt)
	for i, param := range s.declared.Params {
		scalars, attrs := c.program.scalarsOf(call.Args[i], param.Type, vscale), s.declared.ParamAttrs[i]
		if attrs.Has("byval") {
			scalars[0].Defined = ir.NewUint(scalars[0].Bits.Width(), 0) // the stub gets a copy
		}
		fr.put(data, mask, fr.params[i], scalars, vscale)
		args, returnsArgument = append(args, scalars), returnsArgument || attrs.Has("returned")
	}
	result := c.program.scalarsOf(call.Result, s.declared.Result(), vscale)
	if s.declared.Result().IsPointer() && !result[0].Defined.IsAllOnes() && !returnsArgument {
		return answer, nil, false
	}
	fr.put(data, nil, fr.result, result, vscale)
	answer = machine.Answer{Callee: s.number, Arguments: data[:fr.resultAt], Mask: mask, Result: data[fr.resultAt:]}
	for _, w := range call.Writes {
		write := machine.Write{Base: machine.NoBase, Addr: int32(w.Offset), Data: w.Data}
		switch {
		case w.Arg >= len(fr.params), w.Offset != int64(int32(w.Offset)),
			w.Arg < 0 && !c.program.Image.Writable(uint64(w.Offset), uint64(len(w.Data))):
			return answer, nil, false
		case w.Arg >= 0:
			write.Base = fr.params[w.Arg][0].offset
		}
		answer.Writes = append(answer.Writes, write)
	}
	return answer, args, true
}

// WrongCall is how the calls of unknown functions departed from the interpreter's.
type WrongCall struct {
	// Called is the function that the code called, and Due the one that it should have. Either is "" for none.
	Called, Due string
	// Unforeseen says that the interpreter has no script for Called. It may be one of the C library's that the
	// interpreter plays itself, or one that llc is free to call.
	Unforeseen bool
	// If the two are one function, Argument has a wrong Lane.
	Argument int
	Lane     *WrongLane
}

// WrongCall explains a result of that status.
func (c *Call) WrongCall(got *machine.Result) WrongCall {
	var wrong WrongCall
	var due scripted
	if got.Due < len(c.script) {
		due = c.script[got.Due]
		wrong.Due = due.declared.Name
	}
	if got.Callee < 1 || got.Callee > len(c.program.stubs) {
		return wrong
	}
	called := c.program.stubs[got.Callee-1]
	wrong.Called = called.declared.Name
	wrong.Unforeseen = !slices.Contains(c.function.stubbed, called) || called.declared.Attrs.Has("speculatable")
	if called != due.stub || len(got.Arguments) != due.frame.resultAt {
		return wrong
	}
	for i := 0; i < len(due.args) && wrong.Lane == nil; i++ {
		wrong.Argument, wrong.Lane = i, due.frame.compare(got.Arguments, due.frame.params[i], due.args[i], c.Input.VScale)
	}
	return wrong
}

package execute

import (
	"regexp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/fuzz/judge"
	"github.com/lockstep-fuzz/lockstep/fuzz/judge/crash"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/harness"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// compile raises what goes wrong under a command, and returns its output for the other subjects.
func (s *session) compile(
	command llvm.Command, subjects []*subject, edit func(string) string,
) ([]harness.Object, error) {
	batch, of := *s.batch, make(map[*ir.Func]*subject, len(subjects))
	batch.Command, batch.Cases = command, nil
	for _, each := range subjects {
		of[each.Source] = each
		batch.Cases = append(batch.Cases, &judge.Case{Source: each.Source, Risky: each.Risky || each.Apart})
	}
	// GlobalISel would end the process at each function that it cannot handle. This way it only names them.
	lenient := len(subjects) > 1 && abortsInGlobalISel(command)
	if lenient {
		batch.Command = command.Without("global-isel-abort").With("-global-isel-abort=2")
	}
	parts, err := crash.Run(s.ctx, &batch, llvm.Job{Callees: true, Edit: edit})
	if err != nil {
		return nil, err
	}
	var objects []harness.Object
	for _, part := range parts {
		switch first := of[part.Cases[0].Source]; {
		case part.Failure == nil:
			objects = append(objects, accept(part, of, lenient))
		case lenient && part.Failure.Message != llvm.NotTried: // perhaps in the selector that stood in
			alone, err := s.compile(command, []*subject{first}, edit)
			if err != nil {
				return nil, err
			}
			objects = append(objects, alone...)
		default:
			s.fail(first, part.Failure)
		}
	}
	return objects, nil
}

func abortsInGlobalISel(command llvm.Command) bool {
	return command.Values("global-isel") != nil &&
		slices.Contains([]string{"", "1", "true"}, command.Value("global-isel")) &&
		slices.Contains([]string{"", "1"}, command.Value("global-isel-abort"))
}

var fallback = regexp.MustCompile(`Instruction selection used fallback path for (.*)`)

func accept(part crash.Part, of map[*ir.Func]*subject, lenient bool) harness.Object {
	refused := map[string]bool{}
	for _, warning := range part.Warnings {
		if found := fallback.FindStringSubmatch(warning); found != nil && lenient {
			refused[found[1]] = true
		}
	}
	object := harness.Object{ELF: part.Stdout}
	for _, c := range part.Cases {
		each := of[c.Source]
		if each.failed = slices.ContainsFunc(each.Reached, func(f *ir.Func) bool { return refused[f.Name] }); each.failed {
			each.Case.Result.Skip(refusedByGlobalISel, "")
		} else {
			object.Functions = append(object.Functions, each.Function)
		}
	}
	return object
}

func (s *session) fail(each *subject, failure *llvm.Failure) {
	each.failed = true
	if reason := s.unsupported(each.Reached, failure); reason != "" {
		each.Case.Result.Skip(reason, failure.Message)
	} else {
		each.Case.Result.Failed(failure)
	}
}

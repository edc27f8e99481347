package execute

import (
	"regexp"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/harness"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// compile raises what goes wrong under a command, and returns its output for the other subjects.
func (s *session) compile(command llvm.Command, subjects []*subject, edit func(string) string) ([]harness.Object, error) {
	groups := [][]*subject{nil}
	for _, each := range subjects {
		if each.Risky || each.Apart {
			groups = append(groups, []*subject{each})
		} else {
			groups[0] = append(groups[0], each)
		}
	}
	var objects []harness.Object
	for i := 0; i < len(groups); i++ {
		job, of := llvm.Job{Command: command, Callees: true, Edit: edit}, make(map[*ir.Func]*subject, len(groups[i]))
		for _, each := range groups[i] {
			job.Funcs, of[each.Source] = append(job.Funcs, each.Source), each
		}
		// GlobalISel would end the process at each function that it cannot handle. This way it only names them.
		lenient := len(job.Funcs) > 1 && abortsInGlobalISel(command)
		if lenient {
			job.Command = command.Without("global-isel-abort").With("-global-isel-abort=2")
		}
		parts, err := s.batch.Release.RunBatch(s.ctx, job)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			switch first := of[part.Funcs[0]]; {
			case part.Failure == nil:
				objects = append(objects, accept(part, of, lenient))
			case lenient && part.Failure.IsFault(): // perhaps in the selector that stood in
				groups = append(groups, []*subject{first})
			default:
				s.fail(first, part.Failure)
			}
		}
	}
	return objects, nil
}

func abortsInGlobalISel(command llvm.Command) bool {
	return command.Values("global-isel") != nil && slices.Contains([]string{"", "1", "true"}, command.Value("global-isel")) &&
		slices.Contains([]string{"", "1"}, command.Value("global-isel-abort"))
}

var fallback = regexp.MustCompile(`Instruction selection used fallback path for (.*)`)

func accept(part llvm.Part, of map[*ir.Func]*subject, lenient bool) harness.Object {
	refused := map[string]bool{}
	for _, warning := range part.Warnings {
		if found := fallback.FindStringSubmatch(warning); found != nil && lenient {
			refused[found[1]] = true
		}
	}
	object := harness.Object{ELF: part.Stdout}
	for _, f := range part.Funcs {
		each := of[f]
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

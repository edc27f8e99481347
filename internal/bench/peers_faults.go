package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/llvmtest"
)

// mistakenFor gives the operation that a faulty llc selects in place of each.
var mistakenFor = map[string]string{
	"add": "sub", "sub": "add", "mul": "add", "and": "or", "or": "and", "xor": "or",
	"shl": "lshr", "lshr": "ashr", "ashr": "lshr", "udiv": "sdiv", "sdiv": "udiv", "urem": "srem", "srem": "urem",
	"fadd": "fsub", "fsub": "fadd", "fmul": "fdiv", "fdiv": "fmul",
	"zext": "sext", "sext": "zext", "uitofp": "sitofp", "sitofp": "uitofp",
	"icmp eq": "icmp ne", "icmp ne": "icmp eq",
	"icmp ult": "icmp slt", "icmp ule": "icmp sle", "icmp ugt": "icmp sgt", "icmp uge": "icmp sge",
	"icmp slt": "icmp ult", "icmp sle": "icmp ule", "icmp sgt": "icmp ugt", "icmp sge": "icmp uge",
}

// pattern is an operation at one type whose first operand comes from a certain opcode, as a peephole would match it.
type pattern struct{ operation, operandType, source string }

func (p pattern) String() string {
	return fmt.Sprintf("`%s %s` of `%s`", p.operation, p.operandType, p.source)
}

type drawnFault struct {
	llvmtest.Fault
	crashes bool
}

// drawFaults returns a control and count faults. Each distinct pattern of the files is as likely as any other.
func drawFaults(files []string, seed uint64, count int) ([]drawnFault, error) {
	patterns := map[string]pattern{}
	for _, path := range files {
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		m, err := ir.Parse(path, string(text))
		if err != nil {
			return nil, err
		}
		for _, p := range patternsOf(m) {
			patterns[p.String()] = p
		}
	}
	names := slices.Sorted(maps.Keys(patterns))
	if count < 0 || count > len(names) {
		return nil, fmt.Errorf("cannot draw %d faults from the %d patterns of these files", count, len(names))
	}
	fmt.Fprintln(os.Stderr, "the files have", len(names), "patterns")
	faults := []drawnFault{{llvmtest.Fault{Name: "none", Tool: "llc", Awk: "1"}, true}}
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(names))[:count] {
		faults = append(faults, patterns[names[i]].fault(len(faults)%3 == 0))
	}
	return faults, nil
}

func patternsOf(m *ir.Module) (patterns []pattern) {
	for _, f := range m.Definitions() {
		for v := range f.Instrs() {
			operation := v.Op.String()
			if v.Op == ir.ICmp {
				operation += " " + v.Pred.String()
			}
			if mistakenFor[operation] != "" && v.Args[0].IsInstr() {
				patterns = append(patterns, pattern{operation, v.Args[0].Type.String(), v.Args[0].Op.String()})
			}
		}
	}
	return patterns
}

// onPattern is an awk program. Its blanks are the opcode, any predicate and the type, the source's opcode, and a deed.
const onPattern = `/^define/ { split("", made) }
$2 == "=" && $3 == %q && match($0, " %s %%[^ ,]+") {
	n = split(substr($0, RSTART, RLENGTH), words, " ")
	if (made[words[n]] == %q) %s
}
$2 == "=" { made[$1] = $3 ~ /tail$/ ? $4 : $3 }
1`

func (p pattern) fault(crashes bool) drawnFault {
	opcode, predicate, _ := strings.Cut(p.operation, " ")
	name, deed := p.String()+" crashes", "exit 1"
	if !crashes {
		name = fmt.Sprintf("%s becomes `%s`", p, mistakenFor[p.operation])
		deed = fmt.Sprintf(`$0 = $1 " = %s " substr($0, index($0, %q))`, mistakenFor[p.operation], p.operandType+" %")
	}
	awk := fmt.Sprintf(onPattern, opcode, strings.TrimSpace(predicate+" "+p.operandType), p.source, deed)
	return drawnFault{llvmtest.Fault{Name: name, Tool: "llc", Awk: awk}, crashes}
}

// Package entry holds the entry points for coverage-guided fuzzing of lockstep's own code, with go-fuzz or with
// go test -fuzz. Each panics on a fault, and returns 1 for input worth building on.
package entry

import (
	"context"
	"fmt"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/mir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm/scevprint"
)

// FuzzParser checks that any text is refused, or is printed in a form that reads back the same.
func FuzzParser(data []byte) int {
	m, err := ir.Parse("input", string(data))
	if err != nil || ir.Verify(m) != nil {
		return 0
	}
	text := m.String()
	again, err := ir.Parse("printed", text)
	if err == nil {
		err = ir.Verify(again)
	}
	if err != nil {
		panic(fmt.Sprintf("printed IR is refused: %v\n%s", err, text))
	}
	if again.String() != text {
		panic("printed IR reads back differently:\n" + text)
	}
	return 1
}

// FuzzScevReader checks that any text is read or refused.
func FuzzScevReader(data []byte) int {
	_, err := scevprint.Parse(string(data))
	return accepted(err)
}

// FuzzMIRReader checks that any text is read or refused.
func FuzzMIRReader(data []byte) int {
	_, err := mir.Parse(string(data))
	return accepted(err)
}

// FuzzScev drives the component's generator from the bytes, and has the interpreter judge Go's answer.
func FuzzScev(data []byte) int { return component("scev", data) }

// FuzzAddrmode is FuzzScev for addrmode.
func FuzzAddrmode(data []byte) int { return component("addrmode", data) }

// FuzzArm is FuzzScev for arm.
func FuzzArm(data []byte) int { return component("arm", data) }

// FuzzMve is FuzzScev for mve.
func FuzzMve(data []byte) int { return component("mve", data) }

// FuzzRvv is FuzzScev for rvv.
func FuzzRvv(data []byte) int { return component("rvv", data) }

func component(name string, data []byte) int {
	t, err := new(campaign.Plan).FromBytes(preset.Named(name), data)
	if err == nil {
		err = ir.Verify(t.Module)
	}
	if err != nil {
		panic(fmt.Sprintf("the generator must give a valid program: %v", err))
	}
	results, err := t.Run(context.Background(), trial.Options{})
	if err == nil && results[0].Verdict == verdict.ImplWrong {
		panic(results[0].Cause + ": " + results[0].Detail)
	}
	return accepted(err)
}

func accepted(err error) int {
	if err != nil {
		return 0
	}
	return 1
}

package campaign

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

func TestMutantsRunWithoutWhatOnlyTheirSeedCanMeet(t *testing.T) {
	for given, want := range map[string]string{
		"opt -passes=gvn -disable-output":                       "-passes=gvn",
		"opt -passes=print<domtree> -disable-output":            "-passes=print<domtree> -disable-output",
		"opt -passes=gvn -reassociate-geps-verify-no-dead-code": "-passes=gvn",
		"llc -fast-isel -fast-isel-abort=1":                     "-fast-isel",
	} {
		words := strings.Fields(given)
		got := forMutants([]trial.Pipeline{{Command: llvm.Command{Tool: words[0], Args: words[1:]}}})
		assert.Equal(t, want, strings.Join(got[0].Args, " "))
	}
}

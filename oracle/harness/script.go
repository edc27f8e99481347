package harness

import (
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
)

type scripted struct{}

func (c *Call) addAnswers(run *interp.Run) string {
	if run.CalledOut {
		return "it calls a function that is not defined"
	}
	return ""
}

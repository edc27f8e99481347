package qemu

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// finished is what a tool printed, and how it failed if it did.
type finished struct {
	stdout  []byte
	failure string
}

// start runs a tool in a temporary folder, which also takes any core dump, and waits for it.
func start(ctx context.Context, dir, path string, args []string, cpuSeconds int) (finished, error) {
	ran, err := proc.Run(ctx, proc.Spec{Path: path, Args: args, Dir: dir, Time: time.Duration(cpuSeconds) * time.Second})
	if err != nil {
		return finished{}, err
	}
	done := finished{stdout: ran.Stdout}
	switch {
	case ran.OK():
		return done, nil
	case ran.Exceeded != proc.NoLimit:
		done.failure = "it ran out of time or memory"
	case ran.Signal != 0:
		done.failure = ran.Signal.String()
	default:
		done.failure = fmt.Sprint("exit status ", ran.Exit)
	}
	for line := range strings.Lines(string(ran.Stderr)) {
		if line = strings.TrimSpace(line); line != "" && !strings.Contains(line, "warning:") {
			done.failure += ": " + line
			break
		}
	}
	return done, nil
}

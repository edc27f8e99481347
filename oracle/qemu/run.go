package qemu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Call is one call of a function.
type Call struct {
	Entry uint64 // from Image.Address
	// Words are the integer argument registers in order, and then the stack from its lowest address.
	Words []uint64
	// Memory is set before the call and read back after it. Regions must not overlap, and must be Image.Writable.
	Memory []Region
	// Group is shared by consecutive calls of one function. After one of them times out, the rest are NotRun.
	Group int
}

// Region is a buffer or a variable with its content.
type Region struct {
	Addr uint64
	Data []byte
}

func (r Region) end() uint64 { return r.Addr + uint64(len(r.Data)) }

// Status says how a call ended.
type Status uint8

// The statuses. The driver reports those down to NotRun, by these numbers.
const (
	Returned    Status = iota
	Faulted            // it touched memory that it may not; Addr says where, if the machine tells
	Misaligned         // an instruction that needs an aligned address did not get one
	Illegal            // an instruction trapped, or the emulator does not know it
	TimedOut           // it used up its processor time
	Clobbered          // it returned with the stack pointer or a callee-saved register changed
	NotRun             // an earlier call of its group timed out
	NeedsSymbol        // it reached a symbol that nothing defines, named by Detail
	OutOfStack         // it needs more stack than the guest has
	Lost               // the emulator itself failed in this group of calls; Detail says how
)

var statusNames = [...]string{"returned", "faulted", "misaligned", "illegal instruction", "timed out", "clobbered",
	"not run", "needs a symbol", "out of stack", "lost"}

func (s Status) String() string { return statusNames[s] }

// Result is what a call did.
type Result struct {
	Status Status
	Detail string
	PC     uint64    // where it was stopped
	Addr   uint64    // that it failed to access
	Words  [2]uint64 // the result registers
	// Memory has the final content of each of the call's regions. An unchanged one is the region's own Data.
	Memory [][]byte
	// Stray is the first address in a guard zone that was overwritten, or 0.
	Stray uint64
}

// Options configures one QEMU process.
type Options struct {
	VLen int // RISC-V's vector length in bits; 0 is MinVLen
	// KeepAgnosticLanes leaves RISC-V's agnostic lanes as they were. Otherwise they are filled with ones.
	KeepAgnosticLanes bool
	// TimeLimit bounds each call; 0 is half a second. It is counted in the emulator's processor time, or on the
	// Cortex-M55 in instructions at 4 ns each, and never by the host's clock.
	TimeLimit time.Duration
}

const defaultTimeLimit = 500 * time.Millisecond

// Run makes the calls in order and returns a result for each. It takes one QEMU process, and more if some
// function kills the emulator. An error means that nothing can be run at all.
func (image *Image) Run(ctx context.Context, calls []Call, options Options) ([]Result, error) {
	if n := options.VLen; n != 0 && (n < MinVLen || n > MaxVLen || n&(n-1) != 0) {
		return nil, fmt.Errorf("vector length %d: want a power of two from %d to %d", n, MinVLen, MaxVLen)
	}
	results := make([]Result, 0, len(calls))
	for careful := false; len(results) < len(calls); {
		rest := calls[len(results):]
		done, failure, err := image.boot(ctx, rest, options, careful)
		for errors.Is(err, errJobTooLarge) && len(rest) > 1 {
			rest = rest[:len(rest)/2]
			done, failure, err = image.boot(ctx, rest, options, careful)
		}
		if err != nil {
			return nil, err
		}
		results = append(results, done...)
		if len(done) == len(rest) {
			continue
		}
		if !careful { // reports were still in the driver's buffer, so the function at fault is not known yet
			careful = true
			continue
		}
		if len(results) == 0 {
			if _, failure, err := image.boot(ctx, nil, options, careful); err != nil || failure != "" {
				return nil, cmp.Or(err, fmt.Errorf("%s does not start: %s", image.machine.Emulator(), failure))
			}
		}
		for group := rest[len(done)].Group; len(results) < len(calls) && calls[len(results)].Group == group; {
			results = append(results, Result{Status: Lost, Detail: cmp.Or(failure, "its output was cut short")})
		}
	}
	return results, nil
}

// boot runs QEMU once. It returns the results that arrived, and how the process failed if it did.
func (image *Image) boot(ctx context.Context, calls []Call, options Options, careful bool) ([]Result, string, error) {
	limit := max(cmp.Or(options.TimeLimit, defaultTimeLimit), time.Millisecond)
	job := jobs.Get().(*job)
	defer jobs.Put(job)
	if err := job.encode(image, calls, int(limit.Milliseconds()), careful); err != nil {
		return nil, "", err
	}
	dir, err := os.MkdirTemp("", "lockstep-run-")
	if err != nil {
		return nil, "", err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "guest")
	if err := image.writeExecutable(path, job); err != nil {
		return nil, "", err
	}
	// The driver stops endless loops itself. This limit only matters if the emulator hangs.
	seconds := 60 + len(calls)/100
	done, err := start(ctx, dir, image.emulator, emulatorArgs(image.machine, options, path), seconds)
	if err != nil {
		return nil, "", err
	}
	results := make([]Result, 0, len(calls))
	for output := done.stdout; len(results) < len(calls); {
		result, rest, ok := image.readResult(output, calls[len(results)])
		if !ok {
			break
		}
		results, output = append(results, result), rest
	}
	return results, done.failure, nil
}

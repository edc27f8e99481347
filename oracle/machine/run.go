package machine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// Call is one call of a function.
type Call struct {
	Entry uint64 // from Image.Address
	// Words are the integer argument registers in order, and then the stack from its lowest address.
	Words []uint64
	// Memory is set before the call and read back after it. Regions must not overlap, and must be Image.Writable.
	Memory []Region
	// Answers are the calls of stubs that it must make, in order, and what each then does.
	Answers []Answer
	// Group is shared by consecutive calls of one function. After one of them times out, the rest are NotRun.
	Group int
}

// Region is a buffer or a variable with its content.
type Region struct {
	Addr uint64
	Data []byte
}

func (r Region) end() uint64 { return r.Addr + uint64(len(r.Data)) }

// Options configures one process.
type Options struct {
	VLen int // the length of scalable vectors in bits; 0 is the least
	// TimeLimit bounds each call; 0 is half a second. It is counted in the process's processor time, or on a bare
	// board in instructions at 4 ns each, and never by the host's clock.
	TimeLimit time.Duration
}

const (
	defaultTimeLimit = 500 * time.Millisecond
	memoryLimit      = 2 << 30
	kernelCure       = "lockstep needs Linux with /proc, memfd_create and seccomp filters"
)

// Run makes the calls in order and returns a result for each. It takes one process, and more if some function kills
// it. An error means that nothing can be run at all.
func (image *Image) Run(ctx context.Context, calls []Call, options Options) ([]Result, error) {
	m := image.machine
	options.VLen = cmp.Or(options.VLen, m.MinVLen)
	if n := options.VLen; n < m.MinVLen || n > m.MaxVLen || n&(n-1) != 0 {
		return nil, fmt.Errorf("vector length %d: want a power of two from %d to %d", n, m.MinVLen, m.MaxVLen)
	}
	results := make([]Result, 0, len(calls))
	for careful := false; len(results) < len(calls); {
		rest := calls[len(results):]
		done, failure, err := image.boot(ctx, rest, options, careful)
		for errors.Is(err, errJobTooLarge) && len(rest) > 1 {
			rest = rest[:len(rest)/2]
			done, failure, err = image.boot(ctx, rest, options, careful)
		}
		if errors.Is(err, errJobTooLarge) {
			failure, err, careful = err.Error(), nil, true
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
		for group := rest[len(done)].Group; len(results) < len(calls) && calls[len(results)].Group == group; {
			results = append(results, Result{Status: Lost, Detail: cmp.Or(failure, "its output was cut short")})
		}
	}
	return results, nil
}

// boot runs one process. It returns the results that arrived, and how the process failed if it did.
func (image *Image) boot(ctx context.Context, calls []Call, options Options, careful bool) ([]Result, string, error) {
	limit := max(cmp.Or(options.TimeLimit, defaultTimeLimit), time.Millisecond)
	job := jobs.Get().(*job)
	defer jobs.Put(job)
	if err := job.encode(image, calls, int(limit.Milliseconds()), careful); err != nil {
		return nil, "", err
	}
	// The driver stops endless loops itself. This limit only matters if the emulator hangs.
	spec := proc.Spec{Bare: true, Time: time.Duration(60+len(calls)/100) * time.Second, Memory: memoryLimit}
	run := image.emulate
	if image.machine.IsNative() {
		run = image.runOnHost
	}
	done, err := run(ctx, spec, job, options.VLen)
	if err != nil {
		return nil, "", err
	}
	results := make([]Result, 0, len(calls))
	for output := done.stdout[4:]; len(results) < len(calls); {
		result, rest, ok := image.readResult(output, calls[len(results)])
		if !ok {
			break
		}
		results, output = append(results, result), rest
	}
	return results, done.failure, nil
}

// silence says why the driver never spoke, or returns "" if it did.
func (image *Image) silence(done finished) string {
	if len(done.stdout) >= 4 && image.machine.order().Uint32(done.stdout) == greeting {
		return ""
	}
	return cmp.Or(done.failure, "it ends without running the program")
}

func (image *Image) runOnHost(ctx context.Context, spec proc.Spec, job *job, _ int) (done finished, err error) {
	file, path, err := memoryProgram()
	if err != nil {
		return done, err
	}
	defer file.Close()
	if err := image.writeExecutable(file, job); err != nil {
		return done, &ToolError{"this host", "has no room for a program: " + err.Error(), "free some memory"}
	}
	spec.Path = path
	if done, err = start(ctx, spec); err == nil && image.silence(done) != "" {
		err = &ToolError{"this host", "does not run x86-64 code: " + image.silence(done), kernelCure}
	}
	return done, err
}

func (image *Image) emulate(ctx context.Context, spec proc.Spec, job *job, vlen int) (done finished, err error) {
	m := image.machine
	emulator, err := m.findEmulator()
	if err != nil {
		return done, err
	}
	// The guest can read its environment, where a CI job keeps its secrets.
	spec.Env = []string{"PATH=" + os.Getenv("PATH"), "LD_LIBRARY_PATH=" + os.Getenv("LD_LIBRARY_PATH")}
	spec.Path, spec.Args = emulator, append(m.arguments(vlen), "./guest")
	if spec, err = confined(m, spec); err != nil {
		return done, err
	}
	err = inScratchFolder(func(dir string) error {
		file, err := os.OpenFile(filepath.Join(dir, "guest"), os.O_WRONLY|os.O_CREATE, 0o700)
		if err == nil {
			err = cmp.Or(image.writeExecutable(file, job), file.Close())
		}
		if err != nil {
			return unusableScratch(err)
		}
		spec.Dir = dir
		done, err = start(ctx, spec)
		return err
	})
	if err == nil && image.silence(done) != "" {
		err = &ToolError{emulator, "is broken: " + image.silence(done), installCure(m.emulatorPackage())}
	}
	return done, err
}

// Try links and runs a small program. The error names what is missing or broken, and the cure.
func (m *Machine) Try(ctx context.Context, abi string) error {
	image, err := m.Link(ctx, abi)
	if err != nil {
		return err
	}
	results, err := image.Run(ctx, []Call{{Entry: image.symbols["__mulsi3"], Words: []uint64{6, 7}}}, Options{})
	if err == nil && (results[0].Status != Returned || results[0].Words[0] != 42) {
		problem := "runs a small program wrongly: " + cmp.Or(results[0].Detail, "6 times 7 is not 42")
		return &ToolError{m.emulator, problem, installCure(m.emulatorPackage())}
	}
	return err
}

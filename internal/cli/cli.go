// Package cli is the command line: its flags, its output and its exit status.
package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/lockstep-fuzz/lockstep/reports"
)

// The exit statuses.
const (
	exitClean   = 0
	exitFound   = 1
	exitTrouble = 2
)

// version is set by scripts/release.sh.
var version string

// app is one invocation.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	shared
	status int
}

// Main runs the program and returns its exit status.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	tuneCollector()

	output := &watchedWriter{Writer: stdout}
	a := &app{stdin: stdin, stdout: output, stderr: stderr}
	root := &cobra.Command{
		Use:   "lockstep",
		Short: "Differential testing and fuzzing for LLVM",
		Long: `lockstep takes generated programs, or yours, through any pipeline of opt or llc, lets
execution decide whether LLVM is wrong, and shrinks every failure.

Exit status: 0 no new crash or wrong result; 1 at least one; 2 bad usage, bad
input, a missing tool, or nothing checked.`,
		Example: `  lockstep fuzz --time 60s
  lockstep check input.ll -- opt -passes=instcombine
  lockstep reduce crash.ll -o small.ll && lockstep bisect small.ll`,
		Version: versionText(), SilenceErrors: true, SilenceUsage: true,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.needsSubcommand(cmd) },
	}
	root.AddCommand(a.fuzzCommand(), a.checkCommand(), a.reduceCommand(), a.bisectCommand(), a.showCommand(),
		a.compareCommand(), a.runCommand(),
		a.genCommand(), a.corpusCommand(), a.reportCommand(), a.doctorCommand(), a.probeCommand())
	a.addSharedFlags(root)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(output)
	root.SetErr(stderr)
	if err := root.ExecuteContext(ctx); errors.Is(err, context.Canceled) {
		a.trouble(errors.New("interrupted"))
	} else if output.err != nil {
		a.trouble(fmt.Errorf("the output is lost: %w; send it somewhere that can be written", output.err))
	} else if err != nil {
		a.trouble(err)
	}
	return a.status
}

// watchedWriter keeps the first error, so that no command can lose its output and exit 0.
type watchedWriter struct {
	io.Writer
	err error
}

func (w *watchedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// tuneCollector trades a little memory for time: a campaign allocates much and keeps almost nothing.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
	}
}

func (a *app) needsSubcommand(cmd *cobra.Command) error {
	a.status = exitTrouble
	cmd.SetOut(a.stderr)
	return cmd.Help()
}

func versionText() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

// trouble reports an error that makes the exit status 2, whatever else is found.
func (a *app) trouble(err error) {
	a.notice("%v", err)
	a.status = exitTrouble
}

func (a *app) found() { a.status = max(a.status, exitFound) }

func (a *app) notice(format string, args ...any) {
	fmt.Fprintf(a.stderr, "lockstep: "+format+"\n", args...)
}

func isTerminal(w io.Writer) bool {
	if watched, ok := w.(*watchedWriter); ok {
		w = watched.Writer
	}
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (a *app) terminal(w io.Writer) reports.Terminal {
	return reports.Terminal{Out: w, Color: isTerminal(w) && os.Getenv("NO_COLOR") == "", Verbose: a.verbose}
}

// printJSON writes one line. IR is full of angle brackets, which stay readable.
func printJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

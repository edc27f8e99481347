package cli

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/registry"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// shared holds the flags of all commands.
type shared struct {
	components []string
	llvms      []string
	config     llvm.Config
	jobs       int
	json       bool
	verbose    bool
	failOn     string

	oracle *llvm.Release
}

func (a *app) addSharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringSliceVar(&a.components, "component", nil,
		"components to run, from "+strings.Join(registry.Names(), ", ")+" (default: all that apply)")
	flags.StringArrayVar(&a.llvms, "llvm", nil, "a major version, or a folder that holds opt and llc (default 22)")
	flags.StringVar(&a.config.Triple, "mtriple", "", "target triple")
	flags.StringVar(&a.config.CPU, "mcpu", "", "target CPU, for functions that name none")
	flags.StringVar(&a.config.Attrs, "mattr", "", "target features, added to each function's")
	flags.StringVar(&a.config.Passes, "passes", "", "for scev: run this pipeline between two prints of the analysis")
	flags.IntVarP(&a.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "processes to run at once")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "add diffs, agreement by target and hits by rule")
	flags.StringVar(&a.failOn, "fail-on", "", "with the value differ, a mere difference gives status 1 too")
	_ = root.RegisterFlagCompletionFunc("component", cobra.FixedCompletions(registry.Names(), noFiles))
	_ = root.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions([]string{string(verdict.Differ)}, noFiles))

	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case a.jobs < 1:
			return errors.New("--jobs must be at least 1")
		case a.failOn != "" && !a.failsOnDiffer():
			return fmt.Errorf("--fail-on takes only differ, not %q", a.failOn)
		case len(a.llvms) > 1 && cmd.Annotations[manyReleases] == "":
			return fmt.Errorf("%s takes one --llvm", cmd.Name())
		}
		_, err := registry.Select(a.components...)
		return err
	}
}

const (
	noFiles      = cobra.ShellCompDirectiveNoFileComp
	manyReleases = "many releases" // the annotation of a command that takes --llvm more than once
)

func (a *app) failsOnDiffer() bool { return a.failOn == string(verdict.Differ) }

func (a *app) fails(v verdict.Verdict) bool {
	return v.IsBug() || v == verdict.Differ && a.failsOnDiffer()
}

// release returns the oracle. It is looked for only when it is first needed.
func (a *app) release() (release *llvm.Release, err error) {
	if a.oracle == nil {
		a.oracle, err = llvm.Find(strings.Join(a.llvms[:min(1, len(a.llvms))], ""))
	}
	return a.oracle, err
}

// request splits the arguments at "--". What follows is the user's own command, or options to add to LLVM's.
func (a *app) request(cmd *cobra.Command, args []string) (paths []string, request subject.Request, err error) {
	request = subject.Request{Named: len(a.components) > 0, Config: a.config}
	if request.Components, err = registry.Select(a.components...); err != nil {
		return nil, request, err
	}
	dash := cmd.ArgsLenAtDash()
	if dash < 0 || dash == len(args) {
		return args, request, nil
	}
	paths, words := args[:dash], args[dash:]
	ownCommand := !strings.HasPrefix(words[0], "-")
	if !ownCommand {
		words = append([]string{"opt"}, words...)
	}
	command, notices, err := input.Sanitize(words)
	if err != nil {
		return nil, request, fmt.Errorf("after --: %w", err)
	}
	for _, notice := range notices {
		a.notice("after --: %s", notice)
	}
	if ownCommand {
		request.Command = command
	} else {
		request.Config.Flags = command.Args
	}
	return paths, request, nil
}

// onePath is request for a command that takes exactly one file.
func (a *app) onePath(cmd *cobra.Command, args []string) (string, subject.Request, error) {
	paths, request, err := a.request(cmd, args)
	if err == nil && len(paths) != 1 {
		err = fmt.Errorf("%s takes one file, or - for standard input; see %s --help", cmd.Name(), cmd.CommandPath())
	}
	if err != nil {
		return "", request, err
	}
	return paths[0], request, nil
}

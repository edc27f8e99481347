package cli

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/internal/input"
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
	noExecute  bool
	label      string
	against    string // the baseline

	clang      []string // the command after --, if it is one of clang
	leftToFile bool     // the user named no command and no component
	oracle     *llvm.Release
}

func (a *app) addSharedFlags(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringSliceVar(&a.components, "component", nil,
		"components to run, from "+strings.Join(preset.Names(), ", ")+" (default: all that apply)")
	flags.StringArrayVar(&a.llvms, "llvm", nil,
		fmt.Sprintf("a major version, or a folder that holds opt and llc (default %d)", llvm.Modelled))
	flags.StringVar(&a.label, "label", "", "a name for that build, such as trunk, under which the corpus records it")
	flags.StringVar(&a.config.Triple, "mtriple", "", "target triple")
	flags.StringVar(&a.config.CPU, "mcpu", "", "target CPU, for functions that name none")
	flags.StringVar(&a.config.Attrs, "mattr", "", "target features, added to each function's")
	flags.StringVar(&a.config.Passes, "passes", "",
		"for optimizer: the pipeline; for scev: one to run between two prints of the analysis")
	flags.IntVarP(&a.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "processes to run at once")
	flags.BoolVar(&a.json, "json", false, "print JSON")
	flags.BoolVarP(&a.verbose, "verbose", "v", false, "add diffs, agreement by target and hits by rule")
	flags.BoolVar(&a.noExecute, "no-execute", false, "compile machine code but run none; then no case counts as fixed")
	flags.StringVar(&a.failOn, "fail-on", "", "with the value differ, a mere difference gives status 1 too")
	_ = root.RegisterFlagCompletionFunc("component", cobra.FixedCompletions(preset.Names(), noFiles))
	_ = root.RegisterFlagCompletionFunc("fail-on", cobra.FixedCompletions([]string{string(verdict.Differ)}, noFiles))

	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case a.jobs < 1:
			return errors.New("--jobs must be at least 1")
		case a.failOn != "" && !a.failsOnDiffer():
			return fmt.Errorf("--fail-on takes only differ, not %q", a.failOn)
		case slices.Contains(a.llvms, ""):
			return errors.New("--llvm is empty; give a major version or a folder, or leave the flag out")
		case cmd.Flags().Changed("baseline") && a.against == "":
			return errors.New("--baseline is empty; give a major version or a folder, or leave the flag out")
		case cmd.Flags().Changed("corpus") && cmd.Flag("corpus").Value.String() == "":
			return errors.New("--corpus is empty; give a folder, or leave the flag out for the built-in corpus")
		case cmd.Flags().Changed("label") && !llvm.IsLabel(a.label):
			return fmt.Errorf("--label takes one word that starts with a letter, such as trunk, not %q", a.label)
		case a.label != "" && cmd.Annotations[manyReleases] != "":
			return fmt.Errorf("%s goes by release, and takes no --label", cmd.Name())
		case len(a.llvms) > 1 && cmd.Annotations[manyReleases] == "":
			return fmt.Errorf("%s takes one --llvm", cmd.Name())
		}
		_, err := preset.Select(a.components...)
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
		if a.oracle, err = a.find(strings.Join(a.llvms[:min(1, len(a.llvms))], "")); err != nil {
			return nil, err
		}
		if a.oracle.Label = a.label; a.oracle.Major > llvm.Modelled {
			a.notice("LLVM %s is newer than the models, which follow %d: expect more differences, but no false blame",
				a.oracle.Version, llvm.Modelled)
		}
	}
	return a.oracle, nil
}

func (a *app) find(spec string) (*llvm.Release, error) {
	release, err := llvm.Find(spec)
	if err == nil {
		release.Notice = func(text string) { a.notice("%s", text) }
	}
	return release, err
}

func (a *app) addBaselineFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&a.against, "baseline", "", "a build to compare with: only a failure that it lacks is new")
}

// baseline returns the build of --baseline, or nil.
func (a *app) baseline() (*llvm.Release, error) {
	if a.against == "" {
		return nil, nil
	}
	release, err := a.find(a.against)
	if err != nil {
		return nil, fmt.Errorf("--baseline: %w", err)
	}
	return release, nil
}

// request splits the arguments at "--". What follows is the user's own command, or options to add to LLVM's.
func (a *app) request(cmd *cobra.Command, args []string) (paths []string, request preset.Request, err error) {
	if request.Config = a.config; len(a.components) > 0 {
		request.Named, _ = preset.Select(a.components...) // checked with the other flags
	}
	dash := cmd.ArgsLenAtDash()
	if dash < 0 || dash == len(args) {
		a.leftToFile = request.Named == nil
		return args, request, nil
	}
	paths, words := args[:dash], args[dash:]
	if input.IsClang(words[0]) && cmd.Name() != "fuzz" {
		a.clang = words
		return paths, request, nil
	}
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
func (a *app) onePath(cmd *cobra.Command, args []string) (string, preset.Request, error) {
	paths, request, err := a.request(cmd, args)
	if err == nil && len(paths) != 1 {
		err = fmt.Errorf("%s takes one file, or - for standard input; see %s --help", cmd.Name(), cmd.CommandPath())
	}
	if err != nil {
		return "", request, err
	}
	return paths[0], request, nil
}

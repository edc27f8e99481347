package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/triage"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// onlyLLVMReads reports whether a file that we refused is valid IR to the oracle, and says so if it is.
func (a *app) onlyLLVMReads(ctx context.Context, file *input.File, refusal error) bool {
	var ours *ir.Error
	release, err := a.release()
	if file == nil || err != nil || !errors.As(refusal, &ours) {
		return false
	}
	if failure, err := verifyByLLVM(ctx, release, file.Text); err != nil || failure != nil {
		return false
	}
	a.notice("%v; LLVM accepts the file, so it is handled as plain text", refusal)
	return true
}

func (a *app) judgeText(ctx context.Context, file *input.File, cmd llvm.Command) (*trial.Result, error) {
	release, err := a.release()
	if err != nil {
		return nil, err
	}
	if cmd.Tool == "" {
		return nil, errors.New("give the command after --")
	}
	r, err := preset.CommandTrial(ir.NewModule(), cmd, llvm.Config{}).Text(ctx, release, file.Text)
	if err == nil {
		r.File = file.Path
	}
	return r, err
}

// findScript accepts a script in the current folder without "./", as llvm-reduce does.
func findScript(name string) (string, error) {
	path, err := filepath.Abs(name)
	if err == nil {
		path, err = exec.LookPath(path)
	}
	if err != nil {
		return "", fmt.Errorf("--test %s is no executable file", name)
	}
	return path, nil
}

func (a *app) reduceByScript(ctx context.Context, file *input.File, flags reduceFlags) error {
	script, err := findScript(flags.script)
	if err != nil {
		return err
	}
	test := func(ctx context.Context, m *ir.Module) (bool, error) {
		return llvm.Interesting(ctx, script, m.String())
	}
	m := file.Variants[0].Module
	if interesting, err := test(ctx, m); err != nil {
		return err
	} else if !interesting {
		return a.reduceByLLVM(ctx, file, llvm.Command{}, flags) // the script may want the very text
	}
	if m, err = triage.OneByOne(ctx, m, a.jobs, test); err != nil {
		return err
	}
	before, after := trial.Trial{Module: file.Variants[0].Module}.Size(), trial.Trial{Module: m}.Size()
	a.notice("%d instructions to %d", before, after)
	return a.finishReduction(ctx, flags, reduction{Before: before, After: after}, m.String())
}

// reduceByLLVM hands the text to llvm-reduce. Without a script, the test is this program's own probe command.
func (a *app) reduceByLLVM(ctx context.Context, file *input.File, cmd llvm.Command, flags reduceFlags) error {
	var test []string
	var done reduction
	if flags.script != "" {
		script, err := findScript(flags.script)
		if err != nil {
			return err
		}
		if interesting, err := llvm.Interesting(ctx, script, file.Text); err != nil {
			return err
		} else if !interesting {
			return fmt.Errorf("%s: nothing to reduce: %s does not find it interesting", file.Path, flags.script)
		}
		test = []string{script}
	} else {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		found, err := a.judgeText(ctx, file, cmd)
		if err != nil {
			return err
		}
		if done.Result = &found.Result; found.Verdict != verdict.LLVMCrash {
			return fmt.Errorf("%s: nothing to reduce: the verdict is %s (%s)", file.Path, found.Verdict, found.Detail)
		}
		test = append([]string{self, probeName, "--cause=" + found.Cause}, cmd.Tool)
		for _, spec := range a.llvms {
			test = append(test, "--llvm="+spec)
		}
		test = append(append(test, "--"), cmd.Args...)
	}
	release, err := a.release()
	if err != nil {
		return err
	}
	text, err := release.Reduce(ctx, file.Text, test, a.jobs)
	if err != nil {
		return err
	}
	if done.Result != nil {
		text = "; RUN: " + cmd.String() + " < %s\n" + text
	}
	return a.finishReduction(ctx, flags, done, text)
}

const probeName = "interesting"

// probeCommand is the test that reduceByLLVM gives llvm-reduce, which appends the file's name.
func (a *app) probeCommand() *cobra.Command {
	var cause string
	cmd := &cobra.Command{
		Use:    probeName + " --cause CAUSE TOOL -- OPTION... FILE",
		Hidden: true,
		Args:   cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			path := args[len(args)-1]
			text, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			command, _, err := input.Sanitize(args[:len(args)-1])
			if err != nil {
				return err
			}
			r, err := a.judgeText(cmd.Context(), &input.File{Path: path, Text: string(text)}, command)
			if err == nil && (r.Verdict != verdict.LLVMCrash || r.Cause != cause) {
				a.status = exitFound
			}
			return err
		},
	}
	cmd.Flags().StringVar(&cause, "cause", "", "the crash to look for")
	return cmd
}

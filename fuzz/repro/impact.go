package repro

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Assess runs LLVM for what a finding's folder cannot say without: its impact, and the assembly of wrong machine code.
// The trial is the one that shows the finding.
func Assess(ctx context.Context, o trial.Options, t trial.Trial, f *corpus.Finding) error {
	if f.Input != nil {
		o.First = map[string]*interp.Input{t.Funcs()[0].Name: f.Input}
	}
	cmd := f.CommandOn(o.Release.Major)
	if f.Verdict == verdict.LLVMWrong && cmd.Tool == "llc" {
		out, err := o.Release.Run(ctx, cmd.Without("filetype"), []byte(f.Stored.Body))
		if err != nil {
			return err
		}
		f.Evidence.Text = strings.Join(slices.DeleteFunc(strings.Split(string(out.Stdout), "\n"), noise.MatchString), "\n")
	}
	needed, err := needs(ctx, o, t)
	if err == nil && needed == "" {
		f.DefaultCommand, err = failingDefault(ctx, o, t, cmd, f)
	}
	switch {
	case needed != "":
		f.Impact = needed
	case f.DefaultCommand != "":
		f.Impact = corpus.ImpactDefault
	case onlyFlags(&f.Outcome):
		f.Impact = corpus.ImpactFlag
	default:
		f.Impact = corpus.ImpactOption
	}
	return err
}

// noise matches the lines of assembly that say nothing of the code. grep reads it too.
var noise = regexp.MustCompile(`^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|` +
	`(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))`)

func hangs(o *verdict.Outcome) bool {
	return o.Kind == string(llvm.Hang) || o.Kind == string(llvm.OutOfMemory)
}

func onlyFlags(o *verdict.Outcome) bool {
	return o.Kind == verdict.FalseClaim || strings.HasPrefix(o.Cause, "a flag ")
}

// needs tries the case without undef, and without fast-math flags, and says which of the two it cannot fail without.
func needs(ctx context.Context, o trial.Options, t trial.Trial) (corpus.Impact, error) {
	for _, removal := range []struct {
		impact  corpus.Impact
		pattern *regexp.Regexp
		instead string
	}{{corpus.ImpactUndef, undefs, " zeroinitializer"}, {corpus.ImpactFastMath, fastMath, ""}} {
		text := t.Module.String()
		edited := removal.pattern.ReplaceAllString(text, removal.instead)
		m, err := ir.Parse("", edited)
		if edited == text || err != nil {
			continue
		}
		without := t
		without.Module = m
		results, err := without.Run(ctx, o)
		if err != nil {
			return "", err
		}
		if r := trial.Strongest(results); !r.Verdict.BlamesLLVM() && r.Verdict != verdict.Skipped {
			return removal.impact, nil
		}
	}
	return "", nil
}

var (
	undefs   = regexp.MustCompile(` undef\b`)
	fastMath = regexp.MustCompile(` (fast|nnan|ninf|nsz|arcp|contract|afn|reassoc)\b`)
)

// failingDefault returns a pipeline, with no options but the target's, under which the case crashes or computes
// wrongly, or "".
func failingDefault(
	ctx context.Context, o trial.Options, t trial.Trial, cmd llvm.Command, f *corpus.Finding,
) (string, error) {
	own := llvm.Command{Tool: "llc", Args: targetOptions(cmd)}
	candidates := []llvm.Command{own.With("-O2"), own.With("-O3"), own.With("-O1"), own.With("-O0")}
	switch rest := cmd.Without("mtriple", "march", "mcpu", "mattr", "target-abi", "float-abi", "filetype", "S"); {
	case isDefault.MatchString(rest.String()) && !onlyFlags(&f.Outcome):
		return cmd.String(), nil
	case cmd.Tool == "opt": // some of its passes belong to the back end
		own.Tool = "opt"
		candidates = []llvm.Command{
			candidates[0], own.With("-passes=default<O2>"), own.With("-passes=default<O3>"), own.With("-passes=default<O1>"),
		}
	}
	for _, candidate := range candidates {
		if _, err := o.Release.Tool(candidate.Tool); err != nil {
			continue // a developer of a pass may have built only opt
		}
		tried := trial.Trial{Component: trial.Command, Pipelines: []trial.Pipeline{{Command: candidate}},
			Module: t.Module.Clone(), Functions: t.Functions}
		results, err := tried.Run(ctx, o)
		if _, unusable := errors.AsType[*llvm.UnusableError](err); unusable {
			continue
		} else if err != nil {
			return "", err
		}
		// A crash is no sign of a miscompile or a hang, though broken output may end in anything.
		r := trial.Strongest(results)
		alike := r.Verdict == f.Verdict && hangs(&r.Outcome) == hangs(&f.Outcome) || f.Kind == string(llvm.BrokenOutput)
		if r.Verdict.BlamesLLVM() && alike && !onlyFlags(&r.Outcome) {
			return candidate.String(), nil
		}
	}
	return "", nil
}

var isDefault = regexp.MustCompile(`^(llc( -O[0-3])?|opt (-O[1-3sz]|--?passes='default<O[1-3sz]>'))$`)

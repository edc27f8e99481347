// Package harness makes the functions of a module callable on a machine, as the interpreter called them.
//
// A Harness works out where each function can run, and links llc's objects with the thunks and stubs that they need
// into a Program. The Program turns a run of the interpreter into a call. docs/execution.md describes the scheme.
package harness

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/impl/target"
	"github.com/lockstep-fuzz/lockstep/oracle/interp"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Harness is one module under one llc command.
type Harness struct {
	// Triple is the one that llc compiles for.
	Triple string

	release   *llvm.Release
	command   llvm.Command
	module    *ir.Module
	base      *target.Target // nil for a target that lockstep has no table for
	obstacle  string         // to running any function
	platforms map[[3]string]*platform
}

// New starts no process.
func New(release *llvm.Release, command llvm.Command, m *ir.Module) *Harness {
	h := &Harness{release: release, command: command, module: m, platforms: map[[3]string]*platform{}}
	h.Triple = tripleOf(command, m)
	h.base, _ = target.New(h.Triple, command.Value("mcpu"), strings.Join(command.Values("mattr"), ","))
	h.obstacle = h.moduleObstacle()
	return h
}

func tripleOf(command llvm.Command, m *ir.Module) string {
	hostArch := cmp.Or(map[string]string{"amd64": "x86_64", "arm64": "aarch64"}[runtime.GOARCH], runtime.GOARCH)
	hostSystem := cmp.Or(map[string]string{"linux": "linux-gnu"}[runtime.GOOS], runtime.GOOS)
	triple := cmp.Or(command.Value("mtriple"), m.Triple, hostArch+"-unknown-"+hostSystem)
	arch := command.Value("march")
	if arch == "" {
		return triple
	}
	_, rest, _ := strings.Cut(triple, "-")
	return cmp.Or(map[string]string{"x86-64": "x86_64", "x86": "i386"}[arch], arch) + "-" + rest
}

// declaresOnly matches the module assembly that C++ headers leave, which emits nothing.
var declaresOnly = regexp.MustCompile(`^\s*\.globl \w+\s*$`)

func (h *Harness) moduleObstacle() string {
	for _, option := range []string{"stop-before", "stop-after", "start-before", "start-after", "run-pass"} {
		if h.command.Values(option) != nil {
			return "-" + option + " leaves out part of the pipeline"
		}
	}
	for _, line := range h.module.Asm {
		if !declaresOnly.MatchString(line) {
			return "module assembly"
		}
	}
	switch {
	case strings.Contains(h.command.Value("relocation-model"), "rwpi"):
		return "the code needs a static base register"
	case h.command.Value("code-model") == "kernel" || h.moduleFlag("Code Model") == "2":
		return "the code is for a kernel's addresses"
	case h.moduleFlag("override-stack-alignment") != "" || h.command.Values("stack-alignment") != nil:
		return "the code has its own alignment of the stack"
	case h.command.Values("enable-implicit-null-checks") != nil:
		return "the code faults on purpose, for a run-time system to handle"
	case h.moduleFlag("stack-protector-guard") != "":
		return "the code keeps its stack guard in a place of its own"
	}
	return ""
}

func (h *Harness) moduleFlag(name string) string {
	for _, named := range h.module.Named {
		for _, flag := range named.Nodes {
			if named.Name == "llvm.module.flags" && len(flag.Fields) == 3 && flag.Fields[1].Text == `!"`+name+`"` {
				if value := flag.Fields[2].Value; value != nil && value.Op == ir.ConstInt {
					return fmt.Sprint(value.Int.Uint64())
				}
				return strings.Trim(flag.Fields[2].Text, `!"`)
			}
		}
	}
	return ""
}

var (
	layouts    sync.Map // the *ir.Layout of each build and target
	layoutLine = regexp.MustCompile(`target datalayout = "(.*)"`)
)

// layout asks llc for its data layout, which overrules the module's and changes between releases.
func (h *Harness) layout(ctx context.Context) (*ir.Layout, error) {
	ask := llvm.Command{Tool: "llc", Args: []string{"-mtriple=" + h.Triple, "-stop-after=pre-isel-intrinsic-lowering"}}
	for _, option := range []string{"mcpu", "target-abi"} {
		if value := h.command.Value(option); value != "" {
			ask = ask.With("-" + option + "=" + value)
		}
	}
	key := h.buildKey(ask)
	if known, ok := layouts.Load(key); ok {
		layout, _ := known.(*ir.Layout)
		return layout, nil
	}
	out, err := h.release.Plain().Run(ctx, ask, nil)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	text := h.base.DataLayout() // for a wrapper script that can only emit objects
	if found := layoutLine.FindSubmatch(out.Stdout); err == nil && found != nil {
		text = string(found[1])
	}
	layout, err := ir.ParseLayout(text)
	if err == nil {
		layouts.Store(key, layout)
	}
	return layout, err
}

func (h *Harness) buildKey(command llvm.Command) string {
	return h.release.Dir() + " " + h.release.Version + " " + command.String()
}

// interpreter returns the module as llc reads it.
func (h *Harness) interpreter(layout *ir.Layout) *interp.Program {
	retargeted := *h.module
	retargeted.Triple = h.Triple
	return interp.NewProgram(&retargeted).Under(layout, h.command.Args)
}

// ObjectCommand returns the command that emits an object for the functions of a venue.
func (h *Harness) ObjectCommand(v Venue) llvm.Command {
	command := h.command.Without("filetype")
	if h.base.Arch().IsRISCV() && command.Value("target-abi") == "" {
		command = command.With("-target-abi=" + v.ABI) // releases differ in their default
	}
	return command.With("-filetype=obj")
}

var privateLinkage = regexp.MustCompile(`(?m)^(@(?:"[^"]*"|\S+) = |define )private `)

// ExposePrivate edits IR so that private symbols get an entry in the symbol table, where addresses are looked up.
func ExposePrivate(text string) string {
	if !strings.Contains(text, " private ") {
		return text
	}
	return privateLinkage.ReplaceAllString(text, "${1}internal ")
}

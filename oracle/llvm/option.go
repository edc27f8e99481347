package llvm

import (
	"slices"
	"strings"
)

// separateValue lists the options whose value users often give as the next word.
var separateValue = []string{"mtriple", "march", "mcpu", "mattr", "filetype", "target-abi", "float-abi", "code-model",
	"relocation-model", "global-isel-abort", "opt-bisect-limit", "opt-disable", "riscv-v-vector-bits-min",
	"riscv-v-vector-bits-max", "aarch64-sve-vector-bits-min", "aarch64-sve-vector-bits-max", "start-before",
	"start-after", "stop-before", "stop-after", "run-pass"}

// SplitOption returns the name, without dashes, and the value of an option that is one word.
func SplitOption(arg string) (name, value string) {
	name, value, _ = strings.Cut(strings.TrimLeft(arg, "-"), "=")
	return name, value
}

// options calls visit with each option, and the words that spell it.
func (c Command) options(visit func(name, value string, words []string)) {
	for args := c.Args; len(args) > 0; {
		name, value, joined := strings.Cut(strings.TrimLeft(args[0], "-"), "=")
		words := 1
		if !joined && len(args) > 1 && slices.Contains(separateValue, name) {
			value, words = args[1], 2
		}
		visit(name, value, args[:words])
		args = args[words:]
	}
}

// Values returns the value of each use of an option, which is named without dashes. A bare flag has the value "".
func (c Command) Values(option string) []string {
	var values []string
	c.options(func(name, value string, _ []string) {
		if name == option {
			values = append(values, value)
		}
	})
	return values
}

// Value returns the last of Values, or "".
func (c Command) Value(option string) string {
	values := append([]string{""}, c.Values(option)...)
	return values[len(values)-1]
}

// Without returns the command less the named options.
func (c Command) Without(options ...string) Command {
	kept := Command{Tool: c.Tool}
	c.options(func(name, _ string, words []string) {
		if !slices.Contains(options, name) {
			kept.Args = append(kept.Args, words...)
		}
	})
	return kept
}

// With returns the command with further arguments.
func (c Command) With(args ...string) Command {
	return Command{Tool: c.Tool, Args: slices.Concat(c.Args, args)}
}

// Plain returns the release without a pass limit and without UntilFault, for code that is not under test.
func (r *Release) Plain() *Release {
	plain := *r
	plain.passLimit, plain.sought = nil, nil
	return &plain
}

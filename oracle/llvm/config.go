package llvm

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Config is everything outside the IR that decides LLVM's answer. One process has one configuration.
type Config struct {
	Triple   string   `json:"triple,omitempty"`
	CPU      string   `json:"cpu,omitempty"`
	Attrs    string   `json:"attrs,omitempty"`     // as for -mattr
	Layout   string   `json:"layout,omitempty"`    // for a module that names none; empty is the target's
	OptLevel string   `json:"opt_level,omitempty"` // of llc, "0" to "3"; empty is its default
	Flags    []string `json:"flags,omitempty"`     // further options, such as -addr-sink-new-phis
	Passes   string   `json:"passes,omitempty"`    // run between two queries of an analysis
}

// Command returns the tool with its own arguments, then the target's, then the flags.
func (c Config) Command(tool string, args ...string) Command {
	args = args[:len(args):len(args)]
	for _, option := range [][2]string{{"-mtriple=", c.Triple}, {"-mcpu=", c.CPU}, {"-mattr=", c.Attrs}} {
		if option[1] != "" {
			args = append(args, option[0]+option[1])
		}
	}
	if tool == "llc" && c.OptLevel != "" {
		args = append(args, "-O"+c.OptLevel)
	}
	return Command{Tool: tool, Args: append(args, c.Flags...)}
}

// Command is one run of opt or llc. It names no input or output file: IR is piped in and the result piped out.
type Command struct {
	Tool string   `json:"tool"`
	Args []string `json:"args"`
}

// String spells the command for a shell.
func (c Command) String() string {
	words := []string{Quote(c.Tool)}
	for _, arg := range c.Args {
		words = append(words, Quote(arg))
	}
	return strings.Join(words, " ")
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Quote spells one word for a shell. Of an option, only the value is quoted.
func Quote(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	if name, value, ok := strings.Cut(word, "="); ok && plainWord.MatchString(name) {
		return name + "=" + Quote(value)
	}
	quoted, _ := syntax.Quote(strings.ReplaceAll(word, "\x00", ""), syntax.LangBash) // only a NUL cannot be quoted
	return quoted
}

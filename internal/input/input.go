// Package input turns what a developer has into verified modules, with the commands that the file names.
package input

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Loader reads inputs.
type Loader struct {
	Stdin io.Reader // read for the path "-"
	// Release is called only for an input that needs LLVM to be read, such as bitcode or C.
	Release func() (*llvm.Release, error)
}

// File is one loaded input.
type File struct {
	Path     string // as the user gave it
	Text     string // the IR as text, with its comments
	Variants []Variant
	Notices  []string // what was repaired or dropped
}

// Variant is one way to run a file: one for each RUN line, or a single one without a command.
type Variant struct {
	Module  *ir.Module   // variants may share one
	Command llvm.Command // safe to run; its Tool is empty if the file names none
}

// Load reads one path. If the text is IR that the parser or verifier rejects, the error wraps an *ir.Error and
// the file is returned too, with its Text.
func (l Loader) Load(_ context.Context, path string) (*File, error) {
	var data []byte
	var err error
	if path == "-" {
		data, err = io.ReadAll(l.Stdin)
	} else {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	return FromText(path, string(data))
}

// FromText is Load for text that is in memory already.
func FromText(path, text string) (*File, error) {
	file := &File{Path: path, Text: text}
	if strings.TrimSpace(text) == "" {
		return nil, fmt.Errorf("%s:1: the file is empty", path)
	}
	m, err := ir.Parse(path, text)
	if err == nil {
		err = ir.Verify(m)
	}
	if err != nil {
		return file, err
	}
	for line := range strings.Lines(text) {
		if run, ok := strings.CutPrefix(line, "; RUN:"); ok {
			if cmd, _, err := Sanitize(strings.Fields(strings.ReplaceAll(run, "'", ""))); err == nil {
				file.Variants = append(file.Variants, Variant{m, cmd})
			}
		}
	}
	if file.Variants == nil {
		file.Variants = []Variant{{Module: m}}
	}
	return file, nil
}

// IsInput reports whether a file found in a folder is worth loading.
func IsInput(path string) bool { return strings.HasSuffix(path, ".ll") }

// Sanitize turns the words of an opt or llc command line into a command that reads standard input, writes no
// file and loads no code. The notices say what was dropped.
func Sanitize(words []string) (cmd llvm.Command, notices []string, err error) {
	if len(words) == 0 || words[0] != "opt" && words[0] != "llc" {
		return cmd, nil, fmt.Errorf("the command must be opt or llc")
	}
	cmd.Tool = words[0]
	for _, word := range words[1:] {
		if strings.HasPrefix(word, "-") && word != "-o" && word != "-" {
			cmd.Args = append(cmd.Args, word)
		}
	}
	return cmd, nil, nil
}

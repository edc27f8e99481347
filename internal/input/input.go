// Package input turns what a developer has into verified modules, with the commands that the file names.
//
// It reads text, bitcode, gzip, Markdown, C and C++, and clang's crash reproducers. RUN lines and scripts are parsed
// and never handed to a shell, and only options that load no code and write no file come out of them.
package input

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lockstep-fuzz/lockstep/impl/ir"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Loader reads inputs.
type Loader struct {
	Stdin io.Reader // read for the path "-"
	// Release is called only for an input that needs LLVM to be read, such as bitcode or C.
	Release func() (*llvm.Release, error)
	// Triple is the target for which C and C++ are compiled; empty is this machine.
	Triple string
	// Clang is the user's own command of clang, if any. Every input is then a program for it.
	Clang []string
	// ClangOfRunLine lets a source file bring such a command of its own.
	ClangOfRunLine bool
}

// File is one loaded input.
type File struct {
	Path     string // as the user gave it
	Text     string // the IR as text, with its comments
	Variants []Variant
	Notices  []string // what was repaired or dropped; each starts with the path

	program *program
}

// Variant is one way to run a file: one for each command of its RUN lines, or a single one without a command.
type Variant struct {
	Module  *ir.Module   // variants may share one
	Command llvm.Command // safe to run; its Tool is empty if the file names none
	Line    int          // of its RUN line, or 0
}

// notice records a remark about a line, or about the whole file if that is 0.
func (f *File) notice(line int, format string, args ...any) {
	text := (&ir.Error{File: f.Path, Line: line, Cause: fmt.Sprintf(format, args...)}).Error()
	if !slices.Contains(f.Notices, text) {
		f.Notices = append(f.Notices, text)
	}
}

// Load reads one path. If the text is IR that the parser or verifier rejects, the error wraps an *ir.Error and
// the file is returned too, with its Text.
func (l Loader) Load(ctx context.Context, path string) (*File, error) {
	data, err := l.read(path)
	if err != nil {
		return nil, err
	}
	switch {
	case l.Clang != nil:
		return l.fromProgram(ctx, path, data, 0, l.Clang)
	case isBitcode(data):
		return l.fromBitcode(ctx, path, data)
	case isCrashScript(path, data):
		return l.fromCrashScript(ctx, path, path, string(data))
	case language(path) != "":
		return l.fromSource(ctx, path, data)
	}
	// A redirection in PowerShell writes UTF-16.
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, describe(path, err)
	}
	return FromText(path, string(data))
}

// IsInput reports whether a file found in a folder is worth loading. Source and Markdown are read only when named,
// since a folder holds many that are not meant.
func IsInput(path string) bool {
	switch extension(path) {
	case ".ll", ".bc":
		return true
	case ".sh":
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		start, _ := io.ReadAll(io.LimitReader(file, int64(len(crashHeader))))
		return string(start) == crashHeader
	}
	return false
}

func extension(path string) string { return filepath.Ext(strings.TrimSuffix(path, ".gz")) }

// read returns a file's content, unpacked if it is gzipped.
func (l Loader) read(path string) ([]byte, error) {
	from := l.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, describe(path, err)
		}
		defer file.Close()
		if info, err := file.Stat(); err == nil && info.Size() > ir.MaxFileSize {
			return nil, tooLarge(path)
		}
		from = file
	}
	data, err := readLimited(path, from)
	if err != nil || !bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		return data, err
	}
	unpacked, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, describe(path, err)
	}
	return readLimited(path, unpacked)
}

func readLimited(path string, from io.Reader) ([]byte, error) {
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.LimitReader(from, ir.MaxFileSize+1)); err != nil {
		return nil, describe(path, err)
	}
	if data.Len() > ir.MaxFileSize {
		return nil, tooLarge(path)
	}
	return data.Bytes(), nil
}

func tooLarge(path string) error {
	return fmt.Errorf("%s: the file's size is over the limit of %d MiB", path, ir.MaxFileSize>>20)
}

// describe names the path once, in front.
func describe(path string, err error) error {
	if failure := (*fs.PathError)(nil); errors.As(err, &failure) {
		err = failure.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%s: the gzip stream is cut off", path)
	}
	return fmt.Errorf("%s: %w", path, err)
}

func isBitcode(data []byte) bool {
	return bytes.HasPrefix(data, []byte("BC\xC0\xDE")) || bytes.HasPrefix(data, []byte("\xDE\xC0\x17\x0B"))
}

// readers returns the releases to try on an input: the oracle, and then the modelled one if that is newer.
func (l Loader) readers(path string) ([]*llvm.Release, error) {
	if l.Release == nil {
		return nil, fmt.Errorf("%s: LLVM is needed to read this kind of file", path)
	}
	oracle, err := l.Release()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	releases := []*llvm.Release{oracle}
	if oracle.Major < llvm.Modelled {
		if modelled, err := llvm.Find(""); err == nil {
			releases = append(releases, modelled)
		}
	}
	return releases, nil
}

func (l Loader) fromBitcode(ctx context.Context, path string, data []byte) (*File, error) {
	releases, err := l.readers(path)
	for _, release := range releases {
		var out llvm.Output
		if out, err = release.Run(ctx, llvm.Command{Tool: "opt", Args: []string{"-S", "-disable-verify"}}, data); err != nil {
			return nil, err
		}
		if out.Failure == nil {
			return FromText(path, string(out.Stdout))
		}
		err = fmt.Errorf("%s: LLVM %s cannot read the bitcode: %s", path, release.Version, out.Failure.Message)
	}
	return nil, err
}

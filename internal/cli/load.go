package cli

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/internal/subject"
)

// expand replaces each folder by the inputs in it. Anything else stays, for the loader to read or refuse.
func (a *app) expand(paths []string) []string {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() || corpus.IsFinding(path) {
			files = append(files, path)
			continue
		}
		before := len(files)
		root := filepath.Clean(path) + string(filepath.Separator) // so that a link to a folder is followed
		err := filepath.WalkDir(root, func(each string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				a.trouble(err)
			case entry.IsDir() && each != root && strings.HasPrefix(entry.Name(), "."):
				return fs.SkipDir
			case !entry.IsDir() && input.IsInput(each):
				files = append(files, each)
			}
			return nil
		})
		if err == nil && len(files) == before {
			a.trouble(fmt.Errorf("%s: the folder holds no IR", path))
		}
	}
	return files
}

// load reads a file, or a finding's folder, and passes on the loader's notices.
func (a *app) load(ctx context.Context, path string) (*input.File, error) {
	if corpus.IsFinding(path) {
		path = filepath.Join(path, corpus.CaseFile)
	}
	file, err := input.Loader{Stdin: a.stdin, Release: a.release, Triple: a.config.Triple}.Load(ctx, path)
	if err == nil {
		for _, notice := range file.Notices {
			a.notice("%s", notice)
		}
	}
	return file, err
}

// subjects returns what there is to judge in a file: at least one subject, with at least one function.
func subjects(file *input.File, request subject.Request) ([]subject.Subject, error) {
	all, err := subject.Of(file, request)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	case len(file.Variants[0].Module.Definitions()) == 0:
		return nil, fmt.Errorf("%s:1: the module defines no function, so there is nothing to check", file.Path)
	case len(all) == 0:
		return nil, fmt.Errorf("%s: no component applies; name one with --component", file.Path)
	}
	return all, nil
}

func (a *app) loadSubjects(ctx context.Context, path string, request subject.Request) (
	*input.File, []subject.Subject, error,
) {
	file, err := a.load(ctx, path)
	if err != nil {
		return file, nil, err
	}
	all, err := subjects(file, request)
	return file, all, err
}

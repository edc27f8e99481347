package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
	"github.com/lockstep-fuzz/lockstep/internal/input"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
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
			case entry.IsDir() && corpus.IsFinding(each): // its other files only spell the case in other ways
				files = append(files, filepath.Join(each, corpus.CaseFile))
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

// load reads a file, or a finding's folder, and passes on the loader's notices. With tryRunLines it leaves out those
// that the build under test cannot run.
func (a *app) load(ctx context.Context, path string, tryRunLines bool) (*input.File, error) {
	if corpus.IsFinding(path) {
		path = filepath.Join(path, corpus.CaseFile)
	}
	loader := input.Loader{Stdin: a.stdin, Release: a.release, Triple: a.config.Triple}
	loader.Clang, loader.ClangOfRunLine = a.clang, a.leftToFile
	file, err := loader.Load(ctx, path)
	if err != nil {
		return file, err
	}
	if tryRunLines && file.Header().Component == "" {
		release, err := a.release()
		if err == nil {
			err = file.DropUnusable(ctx, release)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, notice := range file.Notices {
		a.notice("%s", notice)
	}
	return file, nil
}

// loadTrials is for a command that runs the file on the build under test.
func (a *app) loadTrials(ctx context.Context, path string, request preset.Request) (*input.File, []trial.Trial, error) {
	file, err := a.load(ctx, path, request.Command.Tool == "" && request.Named == nil)
	if err != nil {
		return file, nil, err
	}
	trials, err := file.Trials(request)
	return file, ofTheCPUsTarget(ctx, a, trials, func(t trial.Trial) string { return t.Config.Triple }), err
}

// ofTheCPUsTarget lets --mcpu and --mattr choose among the components' own targets, where no flag names one. If no
// target has them it keeps all, and the first to run says that they are mistyped.
func ofTheCPUsTarget[T any](ctx context.Context, a *app, all []T, triple func(T) string) []T {
	if a.config.CPU+a.config.Attrs == "" || a.config.Triple != "" || len(a.components) > 0 || len(all) < 2 {
		return all
	}
	release, err := a.release()
	if err != nil {
		return all
	}
	fitting := slices.DeleteFunc(slices.Clone(all), func(each T) bool {
		cfg := llvm.Config{Triple: triple(each), CPU: a.config.CPU, Attrs: a.config.Attrs}
		return errors.As(release.Usable(ctx, cfg.Command("llc"), ""), new(*llvm.UnusableError))
	})
	if len(fitting) == 0 {
		return all
	}
	return fitting
}

package input

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
)

// Header returns the header of a stored case, and an empty one for any other file.
func (f *File) Header() *corpus.Case {
	header, err := corpus.Parse(f.Path, f.Text)
	if err != nil {
		return new(corpus.Case)
	}
	return header
}

// Trials returns what there is to judge in the file: at least one trial, with at least one function.
func (f *File) Trials(request preset.Request) ([]trial.Trial, error) {
	var variants []preset.Variant
	for _, v := range f.Variants {
		variants = append(variants, preset.Variant{Module: v.Module, Command: v.Command})
	}
	header := f.Header()
	trials, err := request.Trials(header, variants)
	if f.program != nil && request.Command.Tool == "" && request.Named == nil {
		trials, err = f.program.trials(f.Variants[0].Module, request.Config), nil
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	case len(f.Variants[0].Module.Definitions()) == 0:
		return nil, fmt.Errorf("%s:1: the module defines no function, so there is nothing to check", f.Path)
	case len(trials) == 0:
		return nil, fmt.Errorf("%s: no component applies; name one with --component", f.Path)
	}
	for i := range trials {
		trials[i].Witness, _, _ = strings.Cut(header.Witness, corpus.AfterInput)
	}
	return trials, nil
}

// CaseLoader returns what makes the trial of each of a corpus's cases.
func CaseLoader(c *corpus.Corpus) func(*corpus.Case) (trial.Trial, error) {
	return func(stored *corpus.Case) (trial.Trial, error) {
		location := c.Location(stored)
		if _, err := preset.Select(stored.Component); err != nil && stored.Component != trial.Command {
			return trial.Trial{}, fmt.Errorf("%s:1: %w", location, err)
		}
		file, err := FromText(location, cmp.Or(stored.Source, stored.String()))
		if err != nil {
			return trial.Trial{}, err
		}
		trials, err := file.Trials(preset.Request{})
		if err != nil {
			return trial.Trial{}, err
		}
		return trials[0], nil
	}
}

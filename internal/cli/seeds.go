package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/fuzz/trial"
)

// sow makes the plan mutate the user's files. One that cannot be used is named with its reason, here and in the run.
func (a *app) sow(ctx context.Context, plan *campaign.Plan, paths []string, request preset.Request) error {
	files, used := a.expand(paths), 0
	for i, path := range files {
		if slices.Contains(files[:i], path) {
			continue
		}
		trials, err := a.seedTrials(ctx, path, request)
		if err == nil {
			err = plan.Sow(path, trials)
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			if !strings.HasPrefix(err.Error(), path) {
				err = fmt.Errorf("%s: %w", path, err)
			}
			a.notice("left out a seed: %v", err)
			plan.LeftOut = append(plan.LeftOut, "left out a seed: "+err.Error())
		default:
			used++
		}
	}
	if used == 0 {
		return errors.New("none of the seeds can be used")
	}
	return nil
}

// seedTrials returns what a file's RUN lines ask for, unless the user asks for something else. A file without RUN lines
// goes to the components that apply to it.
func (a *app) seedTrials(ctx context.Context, path string, request preset.Request) ([]trial.Trial, error) {
	file, trials, err := a.loadTrials(ctx, path, request)
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Clone(trials), func(t trial.Trial) bool { return t.Component != trial.Command })
	if len(own) > 0 {
		return own, nil
	}
	if request.Named == nil && file.Header().Component == "" && strings.Contains(file.Text, "RUN:") {
		return nil, errors.New("no RUN line gives a command that can be judged; name one after --")
	}
	return trials, nil
}

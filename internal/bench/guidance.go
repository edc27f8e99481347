package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
	"github.com/lockstep-fuzz/lockstep/internal/input"
)

func guidanceCommand(s *settings) *cobra.Command {
	var limit time.Duration
	cmd := &cobra.Command{
		Use:   "guidance",
		Short: "Compare a campaign without guidance, with swarms, and with mutants too, at equal CPU time",
		Long: `A first campaign from nothing stands for the night before. Each variant then runs on another seed, and
counts only what that night had not met: its corpus is what the mutants are made of.`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			fmt.Println("| Component | Guidance | Cases | New coverage points | New bug causes | New differences |")
			fmt.Println("|---|---|---|---|---|---|")
			for _, c := range s.components {
				if err := s.compareGuidance(cmd.Context(), c, limit); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().DurationVar(&limit, "limit", 30*time.Second, "CPU time for each variant and component")
	return cmd
}

func (s *settings) compareGuidance(ctx context.Context, c *preset.Preset, limit time.Duration) error {
	dir, err := os.MkdirTemp("", "lockstep-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	first := campaign.Options{Release: s.release, Out: filepath.Join(dir, "before")}
	first.Plan = campaign.Plan{Seed: s.seed, Components: []*preset.Preset{c}}
	before, err := measure(ctx, first, after(limit/3))
	if err != nil {
		return err
	}
	grown, err := corpus.Open(filepath.Join(first.Out, corpus.KeptDir))
	if err != nil {
		return err
	}
	for _, f := range before.Findings {
		stored, err := corpus.Parse(f.ID, f.Stored.String())
		if err != nil {
			return err
		}
		grown.Cases = append(grown.Cases, stored)
	}
	for i, variant := range []string{"none", "swarms", "swarms and mutants"} {
		options := campaign.Options{Release: s.release, Corpus: grown, Out: filepath.Join(dir, strconv.Itoa(i))}
		options.Plan = campaign.Plan{Seed: s.seed + 1, Components: []*preset.Preset{c}}
		switch variant {
		case "none":
			options.NoSwarms = true
		case "swarms and mutants":
			options.Breed(grown, input.CaseLoader(grown))
		}
		run, err := measure(ctx, options, after(limit))
		if err != nil {
			return err
		}
		kept, _ := corpus.Open(filepath.Join(options.Out, corpus.KeptDir)) // there is none if nothing was kept
		points, bugs, differences := 0, 0, 0
		if name := c.Name; kept != nil {
			old := grown.Covered(name)
			for point := range kept.Covered(name) {
				if !old[point] {
					points++
				}
			}
		}
		for _, f := range run.Findings {
			if !f.Known && f.Verdict.IsBug() {
				bugs++
			} else if !f.Known {
				differences++
			}
		}
		fmt.Printf("| `%s` | %s | %d | %d | %d | %d |\n", c.Name, variant, run.Cases, points, bugs, differences)
	}
	return nil
}

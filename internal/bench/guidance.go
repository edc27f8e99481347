package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/fuzz/campaign"
	"github.com/lockstep-fuzz/lockstep/fuzz/preset"
)

func guidanceCommand(s *settings) *cobra.Command {
	var limit time.Duration
	cmd := &cobra.Command{
		Use:   "guidance",
		Short: "Count the bugs of the built-in corpus that a campaign hits with and without swarms, at equal CPU time",
		RunE: func(cmd *cobra.Command, _ []string) error {
			builtIn, err := corpus.Open("")
			if err != nil {
				return err
			}
			fmt.Println("| Component | With swarms | Without |\n|---|---|---|")
			for _, c := range s.components {
				var hit [2]int
				for i := range hit {
					plan := campaign.Plan{Seed: s.seed, Components: []*preset.Preset{c}, NoSwarms: i == 1}
					run, err := measure(cmd.Context(), campaign.Options{Plan: plan, Release: s.release, Corpus: builtIn}, after(limit))
					if err != nil {
						return err
					}
					for _, f := range run.Findings {
						if f.Known && f.Verdict.BlamesLLVM() {
							hit[i]++
						}
					}
				}
				fmt.Printf("| `%s` | %d | %d |\n", c.Name, hit[0], hit[1])
			}
			return nil
		},
	}
	cmd.Flags().DurationVar(&limit, "limit", 30*time.Second, "CPU time for each variant and component")
	return cmd
}

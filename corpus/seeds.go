package corpus

import (
	"cmp"
	"slices"
)

// SeedCount says what became of the mutants of one function of a user's file.
type SeedCount struct {
	Path     string `json:"path"`
	Function string `json:"function"`
	Mutants  int    `json:"mutants"`
	// Valid counts those that the pipeline took, Transformed those that it changed, and Executed those whose output
	// was checked on a run free of undefined behaviour.
	Valid       int `json:"valid"`
	Transformed int `json:"transformed"`
	Executed    int `json:"executed"`
}

// Add sums the counts.
func (s *SeedCount) Add(more SeedCount) {
	s.Mutants, s.Valid = s.Mutants+more.Mutants, s.Valid+more.Valid
	s.Transformed, s.Executed = s.Transformed+more.Transformed, s.Executed+more.Executed
}

// CountSeeds adds to the run's table of seeds, which stays sorted.
func (r *Run) CountSeeds(counts ...SeedCount) {
	for _, count := range counts {
		at, found := slices.BinarySearchFunc(r.Seeds, count, func(a, b SeedCount) int {
			return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Function, b.Function))
		})
		if found {
			r.Seeds[at].Add(count)
		} else {
			r.Seeds = slices.Insert(r.Seeds, at, count)
		}
	}
}

package corpus

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"
)

// Night is what history keeps of the campaigns that share a seed and a day.
type Night struct {
	Started    time.Time  `json:"started"`
	Seed       uint64     `json:"seed"`
	Cases      int        `json:"cases"`
	Executed   int        `json:"executed"`
	CPUSeconds float64    `json:"cpu_seconds"`
	Bugs       []Sighting `json:"bugs"`
}

// Sighting is one bug on one build.
type Sighting struct {
	Bug   string `json:"bug"`
	Title string `json:"title"`
	Build string `json:"build"`
}

func (n Night) includes(started time.Time, seed uint64) bool {
	return n.Seed == seed && started.Sub(n.Started).Abs() < 20*time.Hour
}

// nightsOf takes runs in the order in which they started.
func nightsOf(runs []*Run) (nights []Night) {
	for _, r := range runs {
		if nights = joinNights(nights, r.History); len(r.Components) == 0 || r.History != nil {
			continue
		}
		at := slices.IndexFunc(nights, func(n Night) bool { return n.includes(r.Started, r.Seed) })
		if at < 0 {
			at, nights = len(nights), append(nights, Night{Started: r.Started, Seed: r.Seed})
		}
		n := &nights[at]
		n.Cases, n.Executed, n.CPUSeconds = n.Cases+r.Cases, n.Executed+r.Executed(), n.CPUSeconds+r.CPUSeconds
		for _, f := range r.Findings {
			seen := Sighting{f.ID, f.Title(), Build{f.LLVM, f.Build, f.Label}.String()}
			if f.Verdict.IsBug() && !slices.Contains(n.Bugs, seen) {
				n.Bugs = append(n.Bugs, seen)
			}
		}
	}
	return nights
}

// joinNights returns both lists, oldest first. Of a night that both have, the second's account stays.
func joinNights(earlier, later []Night) []Night {
	all := slices.DeleteFunc(slices.Clone(earlier), func(n Night) bool {
		return slices.ContainsFunc(later, func(other Night) bool { return n.includes(other.Started, other.Seed) })
	})
	all = append(all, later...)
	slices.SortStableFunc(all, func(a, b Night) int {
		return cmp.Or(a.Started.Compare(b.Started), cmp.Compare(a.Seed, b.Seed))
	})
	return all
}

// Remember adds the run's nights to a file that holds one night a line, and gives the run all of them.
func (r *Run) Remember(path string) error {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var earlier []Night
	for i, line := range strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n") {
		var night Night
		if strings.TrimSpace(line) == "" {
			continue
		} else if err := json.Unmarshal([]byte(line), &night); err != nil || !strings.Contains(line, `"executed"`) {
			return fmt.Errorf("%s:%d: this is no line of a history that lockstep report wrote", path, i+1)
		}
		earlier = append(earlier, night)
	}
	r.History, data = joinNights(earlier, r.History), nil
	for _, night := range r.History {
		line, _ := json.Marshal(night)
		data = append(append(data, line...), '\n')
	}
	return WriteFile(path, data)
}

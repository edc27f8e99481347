package reports

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/lockstep-fuzz/lockstep/corpus"
)

// seedTable says what became of the mutants, so that "nothing found" has a meaning. Unless it is to be whole, it has
// a row for each function if they are few, else for each file, else for the files that were tested least.
func seedTable(seeds []corpus.SeedCount, whole bool) string {
	const mostRows = 20
	if len(seeds) == 0 {
		return ""
	}
	total, rows := corpus.SeedCount{Path: "all"}, []corpus.SeedCount(nil)
	for _, s := range seeds {
		if total.Add(s); whole || len(seeds) <= mostRows {
			s.Path += " @" + s.Function
		}
		if last := len(rows) - 1; last >= 0 && rows[last].Path == s.Path {
			rows[last].Add(s)
		} else {
			rows = append(rows, s)
		}
	}
	note := ""
	if !whole && len(rows) > mostRows {
		slices.SortStableFunc(rows, func(a, b corpus.SeedCount) int {
			return min(a.Transformed, a.Executed) - min(b.Transformed, b.Executed)
		})
		tried := len(slices.DeleteFunc(slices.Clone(rows), func(s corpus.SeedCount) bool { return s.Mutants == 0 }))
		note = fmt.Sprintf("%d of %d files had a turn. These were tested least; run.json has all.\n", tried, len(rows))
		rows = rows[:mostRows/2]
	}
	if len(rows) > 1 {
		rows = append(rows, total)
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "seed\tmutants\tvalid\ttransformed\texecuted")
	for _, s := range rows {
		fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\n", s.Path, s.Mutants,
			percent(s.Valid, s.Mutants), percent(s.Transformed, s.Mutants), percent(s.Executed, s.Mutants))
	}
	table.Flush()
	return text.String() + note
}

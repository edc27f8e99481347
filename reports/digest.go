package reports

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

// digest sorts a run into what a reader wants to know first. Every form of report tells the same story from it.
type digest struct {
	*corpus.Run
	// New holds the new and the regressed bugs. Known holds the acknowledged ones and those of the built-in corpus.
	New, Stored, Known, Old, Differences []*corpus.Finding
	NewDifferences                       int
	Waiting                              []waiting
	Broken, Fixed                        []corpus.Replayed
	// Trouble is why the run would prove nothing by finding nothing.
	Trouble  []string
	Warnings []string
}

// waiting is an open bug, on all the lines where it is so.
type waiting struct {
	Case, Title, Lines, Age string
}

func digestOf(r *corpus.Run) digest {
	d := digest{Run: r, Trouble: r.Troubles()}
	for _, f := range r.Findings {
		switch {
		case f.State == corpus.StateOld:
			d.Old = append(d.Old, f)
		case !f.Verdict.IsBug():
			if d.Differences = append(d.Differences, f); !f.Known {
				d.NewDifferences++
			}
		case !f.Known:
			d.New = append(d.New, f)
		case f.State == corpus.StateOpen && r.Corpus != "":
			d.Stored = append(d.Stored, f)
		default:
			d.Known = append(d.Known, f)
		}
	}
	for _, each := range r.Replay {
		switch each.Status {
		case corpus.NewlyFailing, corpus.Damaged:
			d.Broken = append(d.Broken, each)
		case corpus.Fixed:
			d.Fixed = append(d.Fixed, each)
		}
	}
	d.Waiting = d.waitingBugs()
	d.Warnings = slices.DeleteFunc(slices.Clone(r.Warnings), func(text string) bool {
		return slices.Contains(r.Gaps, text)
	})
	if fall := fallInShareExecuted(r.History); fall != "" {
		d.Warnings = append(d.Warnings, fall)
	}
	return d
}

// waitingBugs lists the oldest first, and leaves out what this very run shows to be fixed.
func (d digest) waitingBugs() (list []waiting) {
	open := slices.SortedStableFunc(slices.Values(d.Open), func(a, b corpus.OpenBug) int {
		return strings.Compare(a.Since, b.Since)
	})
	for _, bug := range open {
		if slices.ContainsFunc(d.Fixed, func(c corpus.Replayed) bool { return c.Case == bug.Case && c.Line() == bug.Line }) {
			continue
		}
		if at := slices.IndexFunc(list, func(w waiting) bool { return w.Case == bug.Case }); at >= 0 {
			list[at].Lines += ", " + bug.Line
		} else {
			list = append(list, waiting{bug.Case, bug.Title, bug.Line, age(bug.Since, d.Started)})
		}
	}
	return list
}

func age(since string, now time.Time) string {
	stored, err := time.Parse(time.DateOnly, since)
	if err != nil || now.IsZero() {
		return "age unknown"
	}
	return plural(max(0, int(now.Sub(stored).Hours()/24)), "day") + " old"
}

// Red reports whether a person must look at a bug.
func (d digest) Red() bool { return d.Fails(false) }

// Headline is the run in a few words.
func (d digest) Headline() string {
	regressed := 0
	for _, f := range d.New {
		if f.State == corpus.StateRegressed {
			regressed++
		}
	}
	parts := counts(count{len(d.New) - regressed, "new bug", ""}, count{regressed, "bug", " regressed"},
		count{len(d.Broken), "corpus case", " broken"})
	if len(d.Trouble) > 0 || !d.Complete {
		parts = append(parts, "incomplete")
	} else if parts == nil {
		parts = []string{"nothing new"}
	}
	return strings.Join(append(parts, counts(count{len(d.Waiting), "open bug", ""})...), ", ")
}

// Date is the day on which the run started, if it was recorded.
func (d digest) Date() string {
	if d.Started.IsZero() {
		return ""
	}
	return d.Started.UTC().Format("2006-01-02 15:04 UTC")
}

// Against names the builds.
func (d digest) Against() string {
	var names []string
	for _, build := range d.AllBuilds() {
		names = append(names, build.String())
	}
	text := "LLVM " + strings.Join(names, ", ")
	if d.Baseline != nil {
		text += ", with the baseline " + d.Baseline.String()
	}
	return text
}

// Extent says how much was checked.
func (d digest) Extent() string {
	parts := counts(count{len(d.Replay), "corpus case", " replayed"})
	if d.Cases > 0 || parts == nil {
		campaign := fmt.Sprintf("%s (%s executed), seed %d", plural(d.Cases, "case"), percent(d.Executed(), d.Cases), d.Seed)
		if nights := d.nightsMerged(); nights > 1 {
			campaign += fmt.Sprintf(" in the last of %d nights", nights)
		}
		parts = append([]string{campaign}, parts...)
	}
	return strings.Join(parts, "; ")
}

// nightsMerged counts the nights whose cases the run holds. Its history may go further back.
func (d digest) nightsMerged() (n int) {
	for cases := 0; cases < d.Cases && n < len(d.History); n++ {
		cases += d.History[len(d.History)-1-n].Cases
	}
	return n
}

// unchecked gives the reasons for all that was skipped or not run, the commonest first.
func unchecked(s *corpus.Stats) (lines []string) {
	sums := map[string]int{}
	for v, reasons := range map[verdict.Verdict]map[string]int{verdict.Skipped: s.Skips, verdict.NotRun: s.NotRun} {
		for reason, n := range reasons {
			sums[string(v)+", "+reason] = n
		}
	}
	reasons := slices.Sorted(maps.Keys(sums))
	slices.SortStableFunc(reasons, func(a, b string) int { return sums[b] - sums[a] })
	for _, reason := range reasons {
		lines = append(lines, fmt.Sprintf("%s: %d", reason, sums[reason]))
	}
	return lines
}

func agreement(s *corpus.Stats) string {
	var kinds []string
	for _, kind := range s.Kinds {
		kinds = append(kinds, kind+" "+percent(s.Facts[kind].Agreed, s.Facts[kind].Total))
	}
	return strings.Join(kinds, ", ")
}

// status says where the finding stands, and if it is not reduced.
func status(f *corpus.Finding) string {
	status := string(f.State)
	if f.State == corpus.StateAcknowledged {
		status = "known"
	}
	if !f.Reduced {
		status += ", not reduced"
	}
	return status
}

var upstreamReport = regexp.MustCompile(`https?://[^\s<>"]*[^\s<>".,;)]|([\w.-]+/[\w.-]+)#(\d+)`)

// link returns the address in a header's report line, which may be a URL or OWNER/REPOSITORY#N, or "".
func link(report string) string {
	found := upstreamReport.FindStringSubmatch(report)
	if found == nil {
		return ""
	} else if found[1] != "" {
		return "https://github.com/" + found[1] + "/issues/" + found[2]
	}
	return found[0]
}

type count struct {
	n           int
	noun, after string
}

// counts spells those that are not zero.
func counts(all ...count) (parts []string) {
	for _, c := range all {
		if c.n > 0 {
			parts = append(parts, plural(c.n, c.noun)+c.after)
		}
	}
	return parts
}

// percent rounds down, so that 100% means all.
func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", float64(part*1000/whole)/10)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

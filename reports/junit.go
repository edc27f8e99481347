package reports

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus"
	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
)

type junitSuites struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Name     string       `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Time     float64      `xml:"time,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitMessage `xml:"failure"`
	Error   *junitMessage `xml:"error"`
	Skipped *junitMessage `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitMessage struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (s *junitSuite) add(c junitCase) {
	c.Class = "lockstep." + s.Name
	s.Cases = append(s.Cases, c)
	s.Tests++
	if c.Failure != nil {
		s.Failures++
	}
	if c.Error != nil {
		s.Errors++
	}
	if c.Skipped != nil {
		s.Skipped++
	}
}

// JUnit renders the run with one test for each finding. Only what makes the run fail is a failure; a known finding,
// a difference and a skip are skipped tests, so that none looks like a pass. What is missing or damaged is an error.
func JUnit(r *corpus.Run, failOnDiffer bool) string {
	all := junitSuites{Name: "lockstep", Time: r.Seconds}
	components := maps.Clone(r.Components)
	for _, f := range r.Findings { // a hit may be the bug of a component that did not run
		components[f.Component] = cmp.Or(components[f.Component], new(corpus.Stats))
	}
	for _, name := range slices.Sorted(maps.Keys(components)) {
		suite, stats := junitSuite{Name: name}, components[name]
		if n := stats.Verdicts[verdict.Agree]; n > 0 {
			suite.add(junitCase{Name: "agreeing cases", Output: stats.VerdictCounts()})
		}
		for _, v := range []verdict.Verdict{verdict.Skipped, verdict.NotRun} {
			if n := stats.Verdicts[v]; n > 0 {
				reasons := slices.DeleteFunc(unchecked(stats), func(line string) bool {
					return !strings.HasPrefix(line, string(v))
				})
				message := &junitMessage{plural(n, "case"), strings.Join(reasons, "\n")}
				suite.add(junitCase{Name: string(v) + " cases", Skipped: message})
			}
		}
		for _, f := range r.Findings {
			if f.Component != name {
				continue
			}
			message := &junitMessage{
				Message: fmt.Sprintf("%s: %s (%s, %s)", f.Verdict, f.Title(), status(f), plural(f.Hits, "hit")),
				Text:    f.Detail + "\n\n" + f.Stored.String() + "\n" + f.Reproduce,
			}
			if f.Fails(failOnDiffer) {
				suite.add(junitCase{Name: f.ID, Failure: message})
			} else {
				suite.add(junitCase{Name: f.ID, Skipped: message})
			}
		}
		all.Suites = append(all.Suites, suite)
	}
	if len(r.Replay) > 0 {
		all.Suites = append(all.Suites, replaySuite(r.Replay))
	}
	if troubles := r.Troubles(); troubles != nil {
		suite := junitSuite{Name: "run"}
		for _, trouble := range troubles {
			suite.add(junitCase{Name: trouble, Error: &junitMessage{Message: trouble}})
		}
		all.Suites = append(all.Suites, suite)
	}
	for _, suite := range all.Suites {
		all.Tests, all.Failures, all.Errors = all.Tests+suite.Tests, all.Failures+suite.Failures, all.Errors+suite.Errors
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	if err != nil {
		panic("reports: JUnit's types must encode: " + err.Error())
	}
	return xml.Header + string(text) + "\n"
}

func replaySuite(replay []corpus.Replayed) junitSuite {
	suite := junitSuite{Name: "corpus"}
	for _, each := range replay {
		c := junitCase{Name: each.Case + " on " + each.LLVM}
		switch message := (&junitMessage{Message: string(each.Status), Text: each.Detail}); each.Status {
		case corpus.NewlyFailing:
			c.Failure = message
		case corpus.Damaged:
			continue // one of the run's errors
		case corpus.StillFailing, corpus.NotJudged:
			c.Skipped = message
		default:
			c.Output = string(each.Status)
		}
		suite.add(c)
	}
	return suite
}

// Package corpus stores cases, findings and runs. A case is readable IR under a header of "; key: value" comments.
//
// A corpus is a folder of COMPONENT/NAME.ll. The one beside this package is built into the program.
package corpus

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lockstep-fuzz/lockstep/corpus/verdict"
	"github.com/lockstep-fuzz/lockstep/oracle/llvm"
)

// Format is the version of a header, finding.json and run.json that is written. Every earlier one is still read.
const Format = 1

// Kind says why a case is kept.
type Kind string

// The kinds of case.
const (
	Wrong     Kind = "wrong"
	Crash     Kind = "crash"
	ImplWrong Kind = "impl-wrong"
	Differ    Kind = "differ"   // a reviewed difference
	Coverage  Kind = "coverage" // reaches rules that the others do not
	Probes    Kind = "probes"   // written by hand, one function for each rule
)

var verdictOfKind = map[Kind]verdict.Verdict{
	Wrong: verdict.LLVMWrong, Crash: verdict.LLVMCrash, ImplWrong: verdict.ImplWrong, Differ: verdict.Differ,
	Coverage: verdict.Agree, Probes: verdict.Agree,
}

// KindOf returns the kind of a case that is kept for a verdict.
func KindOf(v verdict.Verdict) Kind {
	for kind, each := range verdictOfKind {
		if each == v && v != verdict.Agree {
			return kind
		}
	}
	return Coverage
}

// Verdict returns what the case gives on its bad releases.
func (k Kind) Verdict() verdict.Verdict { return verdictOfKind[k] }

// Identity is what makes two findings the same one.
type Identity struct {
	Component string
	Verdict   verdict.Verdict
	Cause     string
	Shape     string // tells apart the ids of bugs with one cause
}

// IdentityOf returns the identity of a result. The shape counts only for a bug whose case is reduced.
func IdentityOf(r *verdict.Result, reduced bool) Identity {
	id := Identity{Component: r.Component, Verdict: r.Verdict, Cause: oneLine(r.Cause)}
	if reduced && r.Verdict.IsBug() {
		id.Shape = oneLine(r.Shape)
	}
	return id
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Slug returns a name that is readable, safe as a file name and unique within the component.
func (id Identity) Slug() string {
	words := strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(id.Cause), "-"), "-")
	const longest = 48
	if len(words) > longest {
		words = words[:max(1, strings.LastIndexByte(words[:longest], '-'))]
	}
	sum := sha256.Sum256([]byte(string(id.Verdict) + "\n" + id.Cause + "\n" + id.Shape))
	return strings.TrimPrefix(fmt.Sprintf("%s-%x", words, sum[:3]), "-")
}

// String returns the finding's id.
func (id Identity) String() string { return id.Component + "-" + id.Slug() }

// AfterInput parts the input of a case's witness from what was expected of it.
const AfterInput = " -> expected "

// Case is one stored case. docs/corpus.md describes each key of the header.
type Case struct {
	Path string // within its corpus

	Run       string
	Component string
	Kind      Kind
	Function  string // the one that matters, if there are several
	Flags     []string
	Passes    string
	Level     string // of llc, where the RUN line cannot say

	Bad, Good []string            // major releases, and labels of builds
	Failing   map[string][]string // of probes: the functions that show a bug, with their releases
	Findings  []Identity
	Covers    []string
	Pass      string   // the guilty one
	Defuse    []string // how to keep the bug from firing in another program
	Bug       string   // the Name of the case whose bug this is a further case of

	Since        string   // the day on which it was stored
	Acknowledged string   // a person's note; a bug with neither that nor a Report is open
	Reopened     []string // the lines on which it is open all the same

	Witness   string
	Cause     string // in prose
	Report    string
	Found     string
	Confirmed string
	Notes     []string

	Body   string // all that follows the header
	Source string // the whole file, as it was read
}

var (
	headerLine    = regexp.MustCompile(`^; ?(RUN|[a-z]+): ?(.*)$`)
	componentName = regexp.MustCompile(`^[a-z][a-z0-9-]*$`) // it becomes a folder's name
)

// Parse reads a case's header. It does not look at the IR.
func Parse(path, text string) (*Case, error) {
	c := &Case{Path: path, Source: text}
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	versioned := false
	for number := 1; ; number++ {
		line, rest, _ := strings.Cut(text, "\n")
		field := headerLine.FindStringSubmatch(line)
		if field == nil {
			break
		}
		if err := c.set(field[1], strings.TrimSpace(field[2])); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, number, err)
		}
		text, versioned = rest, versioned || field[1] == "format"
	}
	c.Body = strings.TrimLeft(text, "\n")
	for i := range c.Findings {
		c.Findings[i].Component = c.Component
	}
	if c.Component == "" || c.Kind == "" {
		return nil, fmt.Errorf("%s:1: the header needs a component and a kind; lockstep corpus add writes one", path)
	}
	if !componentName.MatchString(c.Component) {
		return nil, fmt.Errorf("%s:1: %q is no component's name", path, c.Component)
	}
	if versioned && strings.TrimSpace(c.Body) == "" {
		return nil, fmt.Errorf("%s:1: the case has a header but no IR", path)
	}
	return c, nil
}

func (c *Case) set(key, value string) (err error) {
	if text := c.textField(key); text != nil {
		*text = value
		return nil
	}
	switch key {
	case "format":
		if n, err := strconv.Atoi(value); err != nil || n < 1 || n > Format {
			return fmt.Errorf("format %s is not one that this lockstep reads (1 to %d)", value, Format)
		}
	case "kind":
		if c.Kind = Kind(value); c.Kind.Verdict() == "" {
			return fmt.Errorf("unknown kind %q", value)
		}
	case "flags":
		c.Flags = strings.Fields(value)
	case "covers":
		c.Covers = append(c.Covers, strings.Fields(value)...)
	case "bad":
		c.Bad, err = parseLines(value)
	case "reopened":
		c.Reopened, err = parseLines(value)
	case "good":
		c.Good, err = parseLines(value)
	case "failing":
		name, releases, _ := strings.Cut(value, " ")
		if c.Failing == nil {
			c.Failing = map[string][]string{}
		}
		c.Failing[strings.TrimPrefix(name, "@")], err = parseLines(releases)
	case "finding":
		name, rest, _ := strings.Cut(value, ": ")
		cause, shape, _ := strings.Cut(rest, shapeSeparator)
		if !verdict.Verdict(name).IsMismatch() {
			return fmt.Errorf("a finding starts with its verdict, not %q", name)
		}
		c.Findings = append(c.Findings, Identity{Verdict: verdict.Verdict(name), Cause: cause, Shape: shape})
	case "defuse":
		c.Defuse = append(c.Defuse, value)
	case "note":
		c.Notes = append(c.Notes, value)
	default:
		c.Notes = append(c.Notes, key+": "+value)
	}
	return err
}

const shapeSeparator = " ;; "

func (c *Case) textField(key string) *string {
	return map[string]*string{
		"RUN": &c.Run, "component": &c.Component, "function": &c.Function, "passes": &c.Passes, "level": &c.Level,
		"witness": &c.Witness, "cause": &c.Cause, "report": &c.Report, "found": &c.Found, "confirmed": &c.Confirmed,
		"pass": &c.Pass, "bug": &c.Bug, "since": &c.Since, "acknowledged": &c.Acknowledged,
	}[key]
}

func parseLines(text string) ([]string, error) {
	lines := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return word == "none" })
	for _, line := range lines {
		if majorOf(line) <= 0 && !llvm.IsLabel(line) {
			return nil, fmt.Errorf("%q is neither a major release nor a build's label", line)
		}
	}
	return lines, nil
}

// Releases spells a list of release lines as a header does.
func Releases(lines []string) string { return strings.Join(lines, " ") }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// String returns the case as it is stored.
func (c *Case) String() string {
	var out strings.Builder
	put := func(key, value string) {
		if value = oneLine(value); value != "" {
			fmt.Fprintf(&out, "; %s: %s\n", key, value)
		}
	}
	putText := func(keys ...string) {
		for _, key := range keys {
			put(key, *c.textField(key))
		}
	}
	put("format", strconv.Itoa(Format))
	putText("RUN", "component", "function", "passes", "level")
	put("flags", strings.Join(c.Flags, " "))
	put("kind", string(c.Kind))
	put("bad", Releases(c.Bad))
	put("good", Releases(c.Good))
	var failing []string
	for name, lines := range c.Failing {
		failing = append(failing, "@"+name+" "+Releases(lines))
	}
	slices.Sort(failing)
	for _, line := range failing {
		put("failing", line)
	}
	for _, id := range c.Findings {
		put("finding", strings.TrimSuffix(string(id.Verdict)+": "+id.Cause+shapeSeparator+id.Shape, shapeSeparator))
	}
	putText("pass", "bug")
	for _, line := range c.Defuse {
		put("defuse", line)
	}
	putText("witness", "cause", "report", "found", "confirmed", "since", "acknowledged")
	put("reopened", Releases(c.Reopened))
	for _, note := range c.Notes {
		put("note", note)
	}
	for line := range slices.Chunk(c.Covers, 6) {
		put("covers", strings.Join(line, " "))
	}
	return out.String() + "\n" + c.Body
}

// Inherit takes over what the header of text, if it has one, says about the same IR: the prose, and the releases.
func (c *Case) Inherit(text string) {
	if given, err := Parse("", text); err == nil && given.Kind == c.Kind {
		c.Cause, c.Report, c.Found = cmp.Or(given.Cause, c.Cause), given.Report, given.Found
		c.Confirmed, c.Notes, c.Bad, c.Good = given.Confirmed, given.Notes, given.Bad, given.Good
		c.Since, c.Acknowledged, c.Reopened = given.Since, given.Acknowledged, given.Reopened
	}
}

package corpus

import "slices"

// Impact says what it takes to meet a bug.
type Impact string

// The impacts, from the most serious.
const (
	ImpactDefault  Impact = "default"
	ImpactOption   Impact = "option"
	ImpactFlag     Impact = "flag"
	ImpactUndef    Impact = "undef"
	ImpactFastMath Impact = "fast-math"
)

// Words spells the impact as a clause, or returns "" where it was not tried.
func (i Impact) Words() string {
	return map[Impact]string{
		ImpactDefault:  "it fails under a default pipeline",
		ImpactOption:   "it fails only under one pass, option or data layout",
		ImpactFlag:     "only a flag or a claim is wrong",
		ImpactUndef:    "it needs undef",
		ImpactFastMath: "it needs fast-math flags",
	}[i]
}

// FirstBad returns the oldest major release that fails, or 0, and whether an older one is known to work.
func (c *Case) FirstBad() (major int, regression bool) {
	if bad := Majors(c.Bad); bad != nil {
		major = slices.Min(bad)
	}
	return major, slices.ContainsFunc(Majors(c.Good), func(good int) bool { return good < major })
}

// isRegression reports whether the bug has come back, or an older release is known to be free of it.
func (f *Finding) isRegression() bool {
	if f.State == StateRegressed || f.Stored == nil {
		return f.State == StateRegressed
	}
	_, regression := f.Stored.FirstBad()
	return regression
}

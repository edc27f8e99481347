package scevdiff

// The tests that build campaigns live outside the package, which campaigns import.
const (
	MarkEntersLoop   = markEntersLoop
	MarkBothWrong    = markBothWrong
	MarkSecondTested = markSecondTested
)

package llvm

import (
	"bytes"
	"regexp"
	"strconv"
)

// WithPassLimit returns the same release, but each process runs only its first n optional passes. A process that
// gets as far as the nth reports its name.
func (r *Release) WithPassLimit(n int, reached func(cmd Command, pass string)) *Release {
	changed := *r
	changed.passLimit = &passLimit{n, reached}
	return &changed
}

type passLimit struct {
	n       int
	reached func(Command, string)
}

func (l *passLimit) args() []string {
	if l == nil {
		return nil
	}
	return []string{"-opt-bisect-limit=" + strconv.Itoa(l.n)}
}

var bisectLine = regexp.MustCompile(`^BISECT: running pass \((\d+)\) (.*?) on `)

// read takes LLVM's lines about the limit out of its log, where no reader expects them.
func (l *passLimit) read(cmd Command, log []byte) []byte {
	if l == nil {
		return log
	}
	var rest []byte
	for line := range bytes.Lines(log) {
		if !bytes.HasPrefix(line, []byte("BISECT: ")) {
			rest = append(rest, line...)
		} else if found := bisectLine.FindSubmatch(line); found != nil && string(found[1]) == strconv.Itoa(l.n) {
			l.reached(cmd, string(found[2]))
		}
	}
	return rest
}

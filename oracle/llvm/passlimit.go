package llvm

import (
	"bytes"
	"regexp"
	"strconv"
)

// WithPassLimit returns the same release, but each process runs only its first n optional passes. If seen is not nil,
// it is told the number and the name of each, whether it runs or not.
func (r *Release) WithPassLimit(n int, seen func(number int, pass string)) *Release {
	changed := *r
	changed.passLimit = &passLimit{"-opt-bisect-limit=" + strconv.Itoa(n), seen}
	return &changed
}

// WithoutPass returns the same release, but an optional pass never runs. The name is one that WithPassLimit reports.
func (r *Release) WithoutPass(name string) *Release {
	changed := *r
	changed.passLimit = &passLimit{option: "-opt-disable=" + name}
	return &changed
}

type passLimit struct {
	option string
	seen   func(int, string)
}

func (l *passLimit) args() []string {
	if l == nil {
		return nil
	}
	return []string{l.option}
}

var bisectLine = regexp.MustCompile(`^BISECT: (?:NOT )?running pass \((\d+)\) (.*?) on `)

// read takes LLVM's lines about the limit out of its log, where no reader expects them.
func (l *passLimit) read(log []byte) []byte {
	if l == nil {
		return log
	}
	var rest []byte
	for line := range bytes.Lines(log) {
		if !bytes.HasPrefix(line, []byte("BISECT: ")) {
			rest = append(rest, line...)
		} else if l.seen != nil {
			if found := bisectLine.FindSubmatch(line); found != nil {
				number, _ := strconv.Atoi(string(found[1]))
				l.seen(number, string(found[2]))
			}
		}
	}
	return rest
}

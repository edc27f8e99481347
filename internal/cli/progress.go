package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// progress is one line that is redrawn on a terminal, and a plain line now and then in a log.
type progress struct {
	out      io.Writer
	live     bool
	started  time.Time
	lastLine time.Time
}

func newProgress(out io.Writer) *progress {
	return &progress{out: out, live: isTerminal(out), started: time.Now(), lastLine: time.Now()}
}

func (p *progress) show(status string) {
	if p.live {
		// A line that wraps cannot be redrawn.
		if width, _, err := term.GetSize(int(p.out.(*os.File).Fd())); err == nil && width > 1 {
			status = status[:min(len(status), width-1)]
		}
		fmt.Fprint(p.out, "\r\x1b[K"+status)
	} else if time.Since(p.lastLine) >= min(time.Minute, max(5*time.Second, time.Since(p.started)/4)) {
		fmt.Fprintln(p.out, status)
		p.lastLine = time.Now()
	}
}

func (p *progress) clear() {
	if p.live {
		fmt.Fprint(p.out, "\r\x1b[K")
	}
}

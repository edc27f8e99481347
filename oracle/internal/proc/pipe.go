package proc

import (
	"os"
	"syscall"
)

// lazyPipe takes a program's standard error, and is emptied only now and then. LLVM writes there unbuffered, so an
// ordinary pipe would wake us for each word.
type lazyPipe struct {
	reader int
	writer *os.File
}

// newLazyPipe returns nil where there is none to be had, and for a script, whose children may write after its end.
func newLazyPipe(program string) *lazyPipe {
	var magic [4]byte
	if file, err := os.Open(program); err == nil {
		_, _ = file.Read(magic[:])
		file.Close()
	}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	var ends [2]int
	if string(magic[:]) != "\x7fELF" || syscall.Pipe(ends[:]) != nil {
		return nil
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	p := &lazyPipe{ends[0], os.NewFile(uintptr(ends[1]), "stderr")}
	if !enlarge(p.reader, 1<<20) || syscall.SetNonblock(p.reader, true) != nil {
		p.close()
		return nil
	}
	return p
}

func (p *lazyPipe) drain(to *cappedBuffer) {
	var chunk [16 << 10]byte
	for p != nil {
		n, _ := syscall.Read(p.reader, chunk[:])
		if n <= 0 {
			return
		}
		if _, err := to.Write(chunk[:n]); err != nil {
			return
		}
	}
}

func (p *lazyPipe) close() {
	if p != nil {
		p.writer.Close()
		syscall.Close(p.reader)
	}
}

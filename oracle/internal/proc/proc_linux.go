package proc

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// restrict forbids core files, and sets a CPU limit that ends a wrapper's children even if we are killed first.
func restrict(pid int, limit time.Duration) {
	_ = unix.Prlimit(pid, unix.RLIMIT_CORE, &unix.Rlimit{}, nil)
	if limit != 0 {
		seconds := uint64(2*limit/time.Second) + 10
		_ = unix.Prlimit(pid, unix.RLIMIT_CPU, &unix.Rlimit{Cur: seconds, Max: seconds}, nil)
	}
}

func measure(pid int) usage {
	// Places in /proc/PID/stat, counted from the field after the command's name.
	const state, firstTime, lastTime, residentPages = 0, 11, 14, 21
	const tick = 10 * time.Millisecond
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return usage{}
	}
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(fields) <= residentPages {
		return usage{}
	}
	total := usage{busy: fields[state] == "R" || fields[state] == "D" || fields[state] == "T"}
	for _, field := range fields[firstTime : lastTime+1] {
		ticks, _ := strconv.Atoi(field)
		total.cpu += time.Duration(ticks) * tick
	}
	pages, _ := strconv.ParseUint(fields[residentPages], 10, 64)
	total.resident = pages * uint64(os.Getpagesize())

	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%d/children", pid, pid))
	for child := range strings.FieldsSeq(string(children)) {
		id, _ := strconv.Atoi(child)
		each := measure(id)
		total = usage{total.cpu + each.cpu, total.resident + each.resident, total.busy || each.busy}
	}
	return total
}

// enlarge makes a pipe hold so many bytes, and reports whether it could.
func enlarge(pipe, size int) bool {
	_, err := unix.FcntlInt(uintptr(pipe), unix.F_SETPIPE_SZ, size)
	return err == nil
}

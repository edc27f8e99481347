//go:build !linux

package proc

import (
	"syscall"
	"time"
)

func groupAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

func restrict(int, time.Duration) {}

// Without /proc a child always looks asleep, so its time limit is on the clock and memory is not watched.
func measure(int) usage { return usage{} }

func enlarge(int, int) bool { return false }

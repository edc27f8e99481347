package machine

import "golang.org/x/sys/unix"

const hostArchitecture = unix.AUDIT_ARCH_X86_64

var hostPermits = append(
	always(unix.SYS_ARCH_PRCTL, unix.SYS_ACCESS, unix.SYS_READLINK, unix.SYS_STAT, unix.SYS_LSTAT, unix.SYS_POLL,
		unix.SYS_DUP2, unix.SYS_EPOLL_WAIT),
	permit{unix.SYS_OPEN, 1, writesFile, 0})

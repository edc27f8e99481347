package machine

import "golang.org/x/sys/unix"

const hostArchitecture = unix.AUDIT_ARCH_AARCH64

var hostPermits []permit

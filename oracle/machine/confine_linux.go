//go:build amd64 || arm64

package machine

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sys/cpu"
	"golang.org/x/sys/unix"

	"github.com/lockstep-fuzz/lockstep/oracle/internal/proc"
)

// A processor that is too old would not trap on lzcnt and tzcnt, but run them as other instructions.
var hostRunsX86 = runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasFMA

// permit allows a system call, if the bits of one argument under a mask have a value.
type permit struct{ call, argument, mask, value uint32 }

func always(calls ...uint32) []permit {
	permits := make([]permit, len(calls))
	for i, call := range calls {
		permits[i].call = call
	}
	return permits
}

const (
	allBits    = ^uint32(0)
	writesFile = unix.O_ACCMODE | unix.O_CREAT | unix.O_TRUNC
)

// driverFilter leaves native code the driver's own calls. Any other raises SIGSYS, which ends the run as a trap.
var driverFilter = compileFilter(unix.SECCOMP_RET_TRAP, append(
	always(unix.SYS_SETITIMER, unix.SYS_RT_SIGRETURN, unix.SYS_EXIT_GROUP), permit{unix.SYS_WRITE, 0, allBits, 1}))

// emulatorFilter lets QEMU start and run. It has threads but no processes, no sockets, no signals to others, and no
// way to change a file. The driver takes away the opening of files too, once QEMU has read its libraries.
var emulatorFilter = compileFilter(unix.SECCOMP_RET_ERRNO|uint32(unix.ENOSYS), slices.Concat(hostPermits, always(
	unix.SYS_WRITE, unix.SYS_FUTEX, unix.SYS_MPROTECT, unix.SYS_RT_SIGPROCMASK, unix.SYS_MMAP, unix.SYS_MUNMAP,
	unix.SYS_MREMAP, unix.SYS_MADVISE, unix.SYS_BRK, unix.SYS_MEMBARRIER, unix.SYS_READ, unix.SYS_PREAD64,
	unix.SYS_WRITEV, unix.SYS_LSEEK, unix.SYS_CLOSE, unix.SYS_DUP3, unix.SYS_FSTAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX,
	unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINKAT, unix.SYS_GETCWD, unix.SYS_GETDENTS64,
	unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGRETURN, unix.SYS_SIGALTSTACK, unix.SYS_SETITIMER, unix.SYS_CLOCK_GETTIME,
	unix.SYS_GETTIMEOFDAY, unix.SYS_CLOCK_NANOSLEEP, unix.SYS_NANOSLEEP, unix.SYS_PPOLL, unix.SYS_EPOLL_CREATE1,
	unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT, unix.SYS_EVENTFD2, unix.SYS_SIGNALFD4, unix.SYS_PIPE2, unix.SYS_GETPID,
	unix.SYS_GETTID, unix.SYS_GETPPID, unix.SYS_GETUID, unix.SYS_GETEUID, unix.SYS_GETGID, unix.SYS_GETEGID,
	unix.SYS_GETRANDOM, unix.SYS_UNAME, unix.SYS_SYSINFO, unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST,
	unix.SYS_RSEQ, unix.SYS_SCHED_GETAFFINITY, unix.SYS_SCHED_YIELD, unix.SYS_EXECVE, unix.SYS_EXIT, unix.SYS_EXIT_GROUP,
), []permit{
	{unix.SYS_OPENAT, 2, writesFile, 0},
	{unix.SYS_CLONE, 0, unix.CLONE_THREAD, unix.CLONE_THREAD},
	{unix.SYS_PRLIMIT64, 0, allBits, 0}, // of itself
	{unix.SYS_FCNTL, 1, ^uint32(3), 0},  // F_DUPFD to F_GETFL
	{unix.SYS_FCNTL, 1, allBits, unix.F_SETFL},
}))

// compileFilter returns a seccomp program, which does otherwise with each call that has no permit.
func compileFilter(otherwise uint32, permits []permit) []byte {
	const callAt, architectureAt, argumentsAt = 0, 4, 16 // in struct seccomp_data
	load := func(at uint32) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_ABS, K: at} }
	end := func(action uint32) unix.SockFilter { return unix.SockFilter{Code: unix.BPF_RET, K: action} }
	ifEqual := func(value uint32, elseSkip uint8) unix.SockFilter {
		return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ, K: value, Jf: elseSkip}
	}
	allow := end(unix.SECCOMP_RET_ALLOW)
	program := []unix.SockFilter{
		load(architectureAt), {Code: unix.BPF_JMP | unix.BPF_JEQ, K: hostArchitecture, Jt: 1}, end(otherwise), load(callAt),
	}
	for _, p := range permits {
		if p.mask == 0 {
			program = append(program, ifEqual(p.call, 1), allow)
			continue
		}
		program = append(program, ifEqual(p.call, 5), load(argumentsAt+8*p.argument),
			unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND, K: p.mask}, ifEqual(p.value, 1), allow, load(callAt))
	}
	return appendRecord(nil, binary.NativeEndian, append(program, end(otherwise)))
}

// memoryProgram returns a nameless file, and the path by which a child can execute it. A file on disk could be on a
// mount without execution, or busy because a concurrent fork still holds the descriptor that wrote it.
func memoryProgram() (*os.File, string, error) {
	fd, err := unix.MemfdCreate("lockstep", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, "", &ToolError{"the kernel", "gives no file in memory: " + err.Error(), kernelCure}
	}
	return os.NewFile(uintptr(fd), "guest"), fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), fd), nil
}

// confinerFile keeps the program of guest/confine.c open for good.
var confinerFile *os.File

var confiner = sync.OnceValues(func() (path string, err error) {
	program, err := guestObjects.ReadFile("guest/obj/confine-" + runtime.GOARCH)
	if err == nil {
		confinerFile, path, err = memoryProgram()
	}
	if err == nil {
		_, err = confinerFile.Write(program)
	}
	return path, err
})

// confined returns a run of the same emulator under its filter.
func confined(_ *Machine, spec proc.Spec) (proc.Spec, error) {
	path, err := confiner()
	spec.Path, spec.Args = path, append([]string{hex.EncodeToString(emulatorFilter), spec.Path}, spec.Args...)
	return spec, err
}

// The platform under Linux or QEMU's user mode: system calls, and signals for faults and the time limit.
#include "guest.h"
#include "syscall.h"

// The word of a ucontext that holds the program counter.
#if defined __x86_64__
enum { CONTEXT_PC = 21 };
#elif defined __aarch64__
enum { CONTEXT_PC = 55 };
#elif defined __arm__
enum { CONTEXT_PC = 23 };
#else
enum { CONTEXT_PC = sizeof(word) == 8 ? 22 : 40 };
#endif

enum { SIGILL = 4, SIGTRAP = 5, SIGBUS = 7, SIGFPE = 8, SIGSEGV = 11, SIGVTALRM = 26, SIGSYS = 31 };
enum { SA_SIGINFO = 4, SA_ONSTACK = 0x08000000, SA_RESTART = 0x10000000, SA_NODEFER = 0x40000000 };
enum { ITIMER_VIRTUAL = 1, RLIMIT_NOFILE = 7 };

struct siginfo {
  int number, error, code;
  word addr;
};

// Nonzero while a function is running.
extern volatile word __lockstep_saved_sp;

static void on_signal(int number, const struct siginfo *info, const word *context) {
  if (!__lockstep_saved_sp) {
    if (number == SIGVTALRM)
      return;
    leave(3);
  }
  __lockstep_outcome.pc = context[CONTEXT_PC];
  if (number == SIGSEGV || number == SIGBUS) // an address above 4 GiB must not pass for one below
    __lockstep_outcome.addr = (u64)info->addr >> 32 ? -1 : info->addr;
  // No signal is blocked here, so the handler need not return.
  __lockstep_abandon(number == SIGVTALRM ? TIMED_OUT
                     : number == SIGSEGV ? FAULTED
                     : number == SIGBUS  ? MISALIGNED
                                         : ILLEGAL);
}

// The timer counts the emulator's own processor time, so a busy machine cannot make a run time out.
void __lockstep_set_timer(u32 millis) {
  word timer[4] = {millis / 1000, millis % 1000 * 1000, millis / 1000, millis % 1000 * 1000};
  if (syscall4(SETITIMER, ITIMER_VIRTUAL, (word)timer, 0, 0))
    leave(4);
}

void __lockstep_write(const void *bytes, word size) {
  for (const u8 *next = bytes; size;) {
    long done = syscall4(WRITE, 1, (word)next, size, 0);
    if (done <= 0)
      leave(5);
    next += done;
    size -= done;
  }
}

#ifdef __x86_64__
enum { RESTORER_FLAG = 0x04000000 };
__attribute__((naked)) static void restorer(void) { __asm__("mov $15, %eax; syscall"); }
#else
enum { RESTORER_FLAG = 0 };
#define restorer 0
#endif

static void set_thread_pointer(word tp) {
#if defined __x86_64__
  enum { ARCH_PRCTL = 158, ARCH_SET_FS = 0x1002 };
  syscall4(ARCH_PRCTL, ARCH_SET_FS, tp, 0, 0);
#elif defined __aarch64__
  __asm__ volatile("msr tpidr_el0, %0" : : "r"(tp));
#elif defined __arm__
  enum { SET_TLS = 0xf0005 };
  syscall4(SET_TLS, tp, 0, 0, 0);
#else
  __asm__ volatile("mv tp, %0" : : "r"(tp));
#endif
}

ENTRY _Noreturn void __lockstep_start(void) {
  static u64 signal_stack[8192];
  static const word stack[3] = {(word)signal_stack, 0, sizeof signal_stack};
  static const word action[5] = {
      (word)on_signal, SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER | RESTORER_FLAG, (word)restorer};
  static const u8 caught[] = {SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV, SIGVTALRM, SIGSYS};
  static const u64 no_files[2];
  if (syscall4(SIGALTSTACK, (word)stack, 0, 0, 0))
    leave(6);
  for (word i = 0; i < sizeof caught; i++)
    if (syscall4(SIGACTION, caught[i], (word)action, 0, 8))
      leave(7);
  set_thread_pointer(__lockstep_thread_pointer());
  // QEMU had to read files to start. From here on it cannot open any.
  if (syscall4(PRLIMIT, 0, RLIMIT_NOFILE, (word)no_files, 0))
    leave(8);
  if (__lockstep_job.filter_length)
    install_filter(__lockstep_job.filter, __lockstep_job.filter_length);
  __lockstep_drive();
  leave(0);
}

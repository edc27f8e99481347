// The platform under QEMU's user mode: Linux system calls, and signals for faults and the time limit.
#include "guest.h"

#ifdef __arm__
enum { EXIT = 1, WRITE = 4, SETITIMER = 104, SIGACTION = 174, SIGALTSTACK = 186 };
enum { CONTEXT_PC = 23 }; // the word of a ucontext that holds the program counter

static word syscall4(word number, word a, word b, word c, word d) {
  register word r0 __asm__("r0") = a, r1 __asm__("r1") = b, r2 __asm__("r2") = c, r3 __asm__("r3") = d;
  register word r7 __asm__("r7") = number;
  __asm__ volatile("svc 0" : "+r"(r0) : "r"(r1), "r"(r2), "r"(r3), "r"(r7) : "memory");
  return r0;
}
#else
enum { EXIT = 93, WRITE = 64, SETITIMER = 103, SIGACTION = 134, SIGALTSTACK = 132 };
enum { CONTEXT_PC = sizeof(word) == 8 ? 22 : 40 };

static word syscall4(word number, word a, word b, word c, word d) {
  register word a0 __asm__("a0") = a, a1 __asm__("a1") = b, a2 __asm__("a2") = c, a3 __asm__("a3") = d;
  register word a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a3), "r"(a7) : "memory");
  return a0;
}
#endif

enum { SIGILL = 4, SIGTRAP = 5, SIGBUS = 7, SIGFPE = 8, SIGSEGV = 11, SIGVTALRM = 26 };
enum { SA_SIGINFO = 4, SA_ONSTACK = 0x08000000, SA_RESTART = 0x10000000, SA_NODEFER = 0x40000000 };
enum { ITIMER_VIRTUAL = 1 };

struct siginfo {
  int number, error, code;
  word addr;
};

// Nonzero while a function is running.
extern volatile word __lockstep_saved_sp;

static _Noreturn void leave(word code) {
  for (;;)
    syscall4(EXIT, code, 0, 0, 0);
}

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

_Noreturn void __lockstep_start(void) {
  static u64 signal_stack[4096];
  static const word stack[3] = {(word)signal_stack, 0, sizeof signal_stack};
  static const word action[5] = {(word)on_signal, SA_SIGINFO | SA_ONSTACK | SA_RESTART | SA_NODEFER};
  static const u8 caught[] = {SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV, SIGVTALRM};
  if (syscall4(SIGALTSTACK, (word)stack, 0, 0, 0))
    leave(6);
  for (word i = 0; i < sizeof caught; i++)
    if (syscall4(SIGACTION, caught[i], (word)action, 0, 8))
      leave(7);
  __lockstep_drive();
  leave(0);
}

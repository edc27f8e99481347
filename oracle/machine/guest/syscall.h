// Linux system calls, for the driver and for the program that confines an emulator.
#pragma once
#include "guest.h"

#if defined __x86_64__
enum { EXIT = 231, WRITE = 1, SETITIMER = 38, SIGACTION = 13, SIGALTSTACK = 131, PRLIMIT = 302, PRCTL = 157 };
enum { EXECVE = 59, CAPGET = 125, CAPSET = 126 };
#define ENTRY __attribute__((force_align_arg_pointer)) // the kernel pushes no return address
#define REGISTERS(each) each(rax, rdi, rsi, rdx, r10, r8, rax)
#define TRAP "syscall"
#define TRAP_CLOBBERS "rcx", "r11",
#elif defined __arm__
enum { EXIT = 248, WRITE = 4, SETITIMER = 104, SIGACTION = 174, SIGALTSTACK = 186, PRLIMIT = 369, PRCTL = 172 };
#define REGISTERS(each) each(r7, r0, r1, r2, r3, r4, r0)
#define TRAP "svc 0"
#else
enum { EXIT = 94, WRITE = 64, SETITIMER = 103, SIGACTION = 134, SIGALTSTACK = 132, PRLIMIT = 261, PRCTL = 167 };
enum { EXECVE = 221, CAPGET = 90, CAPSET = 91 };
#ifdef __aarch64__
#define REGISTERS(each) each(x8, x0, x1, x2, x3, x4, x0)
#define TRAP "svc 0"
#else
#define REGISTERS(each) each(a7, a0, a1, a2, a3, a4, a0)
#define TRAP "ecall"
#endif
#endif

#ifndef __x86_64__
#define ENTRY
#define TRAP_CLOBBERS
#endif

#define BIND(n, r0, r1, r2, r3, r4, out)                                                                               \
  register word in_n __asm__(#n) = number, in_a __asm__(#r0) = a, in_b __asm__(#r1) = b, in_c __asm__(#r2) = c,        \
                     in_d __asm__(#r3) = d, in_e __asm__(#r4) = 0, result __asm__(#out)

static inline word syscall4(word number, word a, word b, word c, word d) {
  REGISTERS(BIND);
  __asm__ volatile(TRAP
                   : "=r"(result)
                   : "r"(in_n), "r"(in_a), "r"(in_b), "r"(in_c), "r"(in_d), "r"(in_e)
                   : TRAP_CLOBBERS "memory");
  return result;
}

static inline _Noreturn void leave(word code) {
  for (;;)
    syscall4(EXIT, code, 0, 0, 0);
}

static inline _Noreturn void fail(const char *why, word length) {
  syscall4(WRITE, 2, (word)why, length, 0);
  leave(126);
}

#define FAIL(why) fail(why "\n", sizeof why)

// Puts the process under a seccomp filter for good.
static inline void install_filter(const u64 *filter, u16 length) {
  enum { PR_SET_SECCOMP = 22, PR_SET_NO_NEW_PRIVS = 38, SECCOMP_MODE_FILTER = 2 };
  struct {
    u16 length;
    const u64 *filter;
  } program = {length, filter};
  if (syscall4(PRCTL, PR_SET_NO_NEW_PRIVS, 1, 0, 0) ||
      syscall4(PRCTL, PR_SET_SECCOMP, SECCOMP_MODE_FILTER, (word)&program, 0))
    FAIL("the kernel refuses a seccomp filter");
}

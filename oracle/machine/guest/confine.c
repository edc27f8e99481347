// A program for the host: `confine FILTER PROGRAM ARGS...` starts an emulator under a seccomp filter, which is given
// in hexadecimal. QEMU does not let its guest install one, and Go cannot run code between fork and exec.
#include "syscall.h"

static u8 digit(char c) { return c <= '9' ? c - '0' : c - 'a' + 10; }

// Without this, root could take back the limit on open files that the driver sets.
static void drop_resource_capability(void) {
  enum { VERSION = 0x20080522, CAP_SYS_RESOURCE = 24 };
  static u32 header[2] = {VERSION}, sets[6];
  word failed = syscall4(CAPGET, (word)header, (word)sets, 0, 0);
  for (int i = 0; i < 3; i++)
    sets[i] &= ~(1u << CAP_SYS_RESOURCE);
  if (failed || syscall4(CAPSET, (word)header, (word)sets, 0, 0))
    FAIL("the kernel refuses to drop a capability");
}

__attribute__((used)) static _Noreturn void confine(const word *stack) {
  static u64 filter[512];
  char *const *args = (char *const *)stack + 1;
  word size = 0;
  for (const char *text = args[1]; *text && size < sizeof filter; text += 2)
    ((u8 *)filter)[size++] = digit(text[0]) << 4 | digit(text[1]);
  drop_resource_capability();
  // QEMU asks for huge pages, and clearing them costs more than a short run gains.
  enum { PR_SET_THP_DISABLE = 41 };
  syscall4(PRCTL, PR_SET_THP_DISABLE, 1, 0, 0);
  install_filter(filter, size / sizeof *filter);
  syscall4(EXECVE, (word)args[2], (word)(args + 2), (word)(args + stack[0] + 1), 0);
  FAIL("it is no program that this host can start");
}

__attribute__((naked)) void _start(void) {
#ifdef __x86_64__
  __asm__("mov %rsp, %rdi; call confine");
#else
  __asm__("mov x0, sp; b confine");
#endif
}

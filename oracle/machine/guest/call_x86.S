// __lockstep_call and __lockstep_abandon (see guest.h) for x86-64.
  .intel_syntax noprefix

// Registers hold junk, so that code which relies on one that it never set shows.
#define JUNK(n) (0x5151515151515151 + 0x0101010101010101 * n)

  .macro each_saved do
  \do rbx, 0
  \do rbp, 1
  \do r12, 2
  \do r13, 3
  \do r14, 4
  \do r15, 5
  .endm
  .macro save reg, n
  mov [rsp + 8 * \n], \reg
  movabs \reg, JUNK(\n)
  .endm
  .macro check reg, n
  movabs rsi, JUNK(\n)
  cmp \reg, rsi
  jne 1f
  .endm
  .macro restore reg, n
  mov \reg, [rsp + 8 * \n]
  .endm

  .text
  .globl __lockstep_call
__lockstep_call:
  sub rsp, 64
  each_saved save
  mov [rsp + 48], rcx
  mov [rsp + 56], rdx
  mov [rip + __lockstep_saved_sp], rsp
  mov rsp, rdx
  mov r11, rdi
  mov r10, rsi
  // Empty the x87 stack, and fill all the vector and mask registers that the processor has.
  xor ecx, ecx
  xgetbv
  and eax, 0xe6
  mov [rip + vector_state + 512], eax
  or eax, 1
  xor edx, edx
  xrstor [rip + vector_state]
  mov rdi, [r10]
  mov rsi, [r10 + 8]
  mov rdx, [r10 + 16]
  mov rcx, [r10 + 24]
  mov r8, [r10 + 32]
  mov r9, [r10 + 40]
  movabs rax, JUNK(6)
  call r11

  mov rcx, [rip + __lockstep_saved_sp]
  mov rsi, [rcx + 48]
  mov [rsi], rax
  mov [rsi + 8], rdx
  fnstsw ax
  test ax, 0x3800 // the top of the x87 stack
  mov eax, 5      // CLOBBERED
  jnz 1f
  each_saved check
  cmp rsp, [rcx + 56]
  jne 1f
  xor eax, eax // RETURNED
  jmp 1f

  .globl __lockstep_abandon
__lockstep_abandon:
  mov eax, edi
1:
  mov rsp, [rip + __lockstep_saved_sp]
  mov qword ptr [rip + __lockstep_saved_sp], 0
  cld
  each_saved restore
  add rsp, 64
  ret

  .data
  .balign 64
vector_state: // as xsave writes it
  .zero 24
  .long 0x1f80 // MXCSR
  .fill 484, 1, 0x57
  .zero 64 // the header, which says what to load
  .fill 3520, 1, 0x57

  .bss
  .balign 8
  .globl __lockstep_saved_sp
__lockstep_saved_sp:
  .zero 8

// __lockstep_call and __lockstep_abandon (see guest.h) for AArch64. The driver keeps nothing in vector registers.
  .arch armv8-a+sve

// Registers hold junk, so that code which relies on one that it never set shows.
#define JUNK 0x5757575757575757
#define SAVED 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29

  .macro saved_sp reg
  adrp \reg, __lockstep_saved_sp
  add \reg, \reg, :lo12:__lockstep_saved_sp
  .endm

  .text
  .globl __lockstep_call
  .type __lockstep_call, %function
__lockstep_call:
  sub sp, sp, #112
  ldr x8, =JUNK
  .irp n, SAVED
  str x\n, [sp, #8 * (\n - 19)]
  add x\n, x8, #\n
  .endr
  str x30, [sp, #88]
  stp x3, x2, [sp, #96]
  saved_sp x9
  mov x10, sp
  str x10, [x9]
  mov sp, x2
  msr fpcr, xzr
  .irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
  mov z\n\().d, x8
  .endr
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
  ptrue p\n\().h, vl3
  .endr
  mov x16, x0
  ldp x6, x7, [x1, #48]
  ldp x4, x5, [x1, #32]
  ldp x2, x3, [x1, #16]
  ldp x0, x1, [x1]
  blr x16

  saved_sp x9
  ldr x9, [x9]
  ldp x3, x2, [x9, #96]
  stp x0, x1, [x3]
  mov w0, #5 // CLOBBERED
  ldr x8, =JUNK
  .irp n, SAVED
  sub x9, x\n, #\n
  cmp x9, x8
  b.ne 1f
  .endr
  .irp n, 8, 9, 10, 11, 12, 13, 14, 15
  fmov x9, d\n
  cmp x9, x8
  b.ne 1f
  .endr
  cmp sp, x2
  b.ne 1f
  mov w0, #0 // RETURNED

  .globl __lockstep_abandon
  .type __lockstep_abandon, %function
__lockstep_abandon:
1:
  saved_sp x9
  ldr x10, [x9]
  str xzr, [x9]
  mov sp, x10
  .irp n, SAVED, 30
  ldr x\n, [sp, #8 * (\n - 19)]
  .endr
  add sp, sp, #112
  ret

  .bss
  .balign 8
  .globl __lockstep_saved_sp
__lockstep_saved_sp:
  .zero 8

// __lockstep_call and __lockstep_abandon (see guest.h) in Thumb-2, which every emulated ARM core runs.
  .syntax unified
  .thumb
  .fpu vfpv3-d16

  .macro address reg, symbol
  movw \reg, :lower16:\symbol
  movt \reg, :upper16:\symbol
  .endm

// Registers hold junk, so that code which relies on one that it never set shows.
#define JUNK(n) (0x51515151 + 0x11111111 * (n - 4))

  .text
  .globl __lockstep_call
  .type __lockstep_call, %function
__lockstep_call:
  push {r3-r11, lr}
  address r4, __lockstep_saved_sp
  str r2, [r4, #4]
  mov r5, sp
  str r5, [r4]
  mov sp, r2
  mov r12, r0
#ifdef __ARM_ARCH_8_1M_MAIN__
  // An earlier run may have left a predicate or a tail-predicated loop behind.
  movs r0, #0
  .inst.w 0xeeed0a10 // vmsr p0, r0
  mov r0, #0x40000
#else
  movs r0, #0
#endif
  vmsr fpscr, r0
  mov r0, #JUNK(5)
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
  vmov d\n, r0, r0
  .endr
  ldm r1, {r0-r3}
  .irp n, 4, 5, 6, 7, 8, 9, 10, 11
  mov r\n, #JUNK(\n)
  .endr
  blx r12

  address r2, __lockstep_saved_sp
  ldr r3, [r2]
  ldr r3, [r3]
  str r0, [r3]
  str r1, [r3, #4]
  movs r0, #5 // CLOBBERED
  .irp n, 4, 5, 6, 7, 8, 9, 10, 11
  cmp r\n, #JUNK(\n)
  bne 1f
  .endr
  .irp n, 8, 9, 10, 11, 12, 13, 14, 15
  vmov r1, r3, d\n
  cmp r1, #JUNK(5)
  it eq
  cmpeq r3, #JUNK(5)
  bne 1f
  .endr
  ldr r3, [r2, #4]
  cmp sp, r3
  bne 1f
  movs r0, #0 // RETURNED

  .globl __lockstep_abandon
  .type __lockstep_abandon, %function
__lockstep_abandon:
1:
  address r2, __lockstep_saved_sp
  ldr r3, [r2]
  mov sp, r3
  movs r3, #0
  str r3, [r2]
  pop {r3-r11, pc}

// It may change no register but r0.
  .globl __aeabi_read_tp
  .type __aeabi_read_tp, %function
__aeabi_read_tp:
  address r0, __lockstep_tls_start
  sub r0, #256
  bx lr

  .bss
  .balign 8
  .globl __lockstep_saved_sp
__lockstep_saved_sp: // the driver's stack pointer, then the function's
  .zero 8

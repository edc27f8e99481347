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
  // A run that was abandoned may have left a predicate or a tail-predicated loop behind.
  movs r0, #0
  .inst.w 0xeeec0a10 // vmsr vpr, r0
  mov r0, #0x40000
#else
  movs r0, #0
#endif
  vmsr fpscr, r0
  ldr r0, [r1]
  ldr r2, [r1, #16]
  ldr r3, [r1, #24]
  ldr r1, [r1, #8]
  .irp n, 4, 5, 6, 7, 8, 9, 10, 11
  mov r\n, #JUNK(\n)
  .endr
  blx r12

  address r2, __lockstep_saved_sp
  ldr r3, [r2]
  ldr r3, [r3]
  str r0, [r3]
  str r1, [r3, #8]
  movs r0, #5 // CLOBBERED
  .irp n, 4, 5, 6, 7, 8, 9, 10, 11
  cmp r\n, #JUNK(\n)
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

  .bss
  .balign 8
  .globl __lockstep_saved_sp
__lockstep_saved_sp: // the driver's stack pointer, then the function's
  .zero 8

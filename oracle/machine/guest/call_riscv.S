// __lockstep_call and __lockstep_abandon (see guest.h) for RV32 and RV64.
  .option arch, +v

#if __riscv_xlen == 64
#define LOAD ld
#define STORE sd
#else
#define LOAD lw
#define STORE sw
#endif

// Registers hold junk, so that code which relies on one that it never set shows.
#define JUNK(n) (0x51515151 + 0x01010101 * n)
#define SAVED 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11

  .text
  .globl __lockstep_call
__lockstep_call:
  addi sp, sp, -128
  .irp n, SAVED
  STORE s\n, 8 * \n(sp)
  li s\n, JUNK(\n)
  .endr
  STORE ra, 96(sp)
  STORE a3, 104(sp)
  STORE a2, 112(sp)
  lla t0, __lockstep_saved_sp
  STORE sp, 0(t0)
  mv sp, a2
  mv t1, a0
  mv t2, a1
  csrwi fcsr, 0
  csrwi vstart, 0
  vsetvli t0, zero, e8, m8, ta, ma
  .irp n, 0, 8, 16, 24
  vmv.v.x v\n, s9
  .endr
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
  LOAD a\n, __riscv_xlen / 8 * \n(t2)
  .endr
  jalr t1

  LOAD t0, __lockstep_saved_sp
  LOAD t1, 104(t0)
  STORE a0, 0(t1)
  STORE a1, __riscv_xlen / 8(t1)
  li a0, 5 // CLOBBERED
  .irp n, SAVED
  li t1, JUNK(\n)
  bne s\n, t1, 1f
  .endr
  LOAD t1, 112(t0)
  bne sp, t1, 1f
  li a0, 0 // RETURNED

  .globl __lockstep_abandon
__lockstep_abandon:
1:
  lla t0, __lockstep_saved_sp
  LOAD sp, 0(t0)
  STORE zero, 0(t0)
  .irp n, SAVED
  LOAD s\n, 8 * \n(sp)
  .endr
  LOAD ra, 96(sp)
  addi sp, sp, 128
  ret

  .bss
  .balign 8
  .globl __lockstep_saved_sp
__lockstep_saved_sp:
  .zero 8

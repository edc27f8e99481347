// The platform on a bare Cortex-M55: semihosting for output, the MPU for guard zones, SysTick for the time limit.
// Semihosting reaches the host's files, so only the handlers may use it: all else runs without privilege.
#include "guest.h"

#define REG(address) (*(volatile u32 *)(address))
#define SYST_CSR REG(0xE000E010)
#define SYST_RVR REG(0xE000E014)
#define SYST_CVR REG(0xE000E018)
#define VTOR REG(0xE000ED08)
#define CFSR REG(0xE000ED28)
#define MMFAR REG(0xE000ED34)
#define CPACR REG(0xE000ED88)
#define MPU_CTRL REG(0xE000ED94)
#define MPU_RNR REG(0xE000ED98)
#define MPU_RBAR REG(0xE000ED9C)
#define MPU_RLAR REG(0xE000EDA0)
#define MPU_MAIR0 REG(0xE000EDC0)
#define FPCCR REG(0xE000EF34)

enum { SYS_OPEN = 1, SYS_WRITE = 5, SYS_EXIT = 0x18, EXIT_NORMALLY = 0x20026 };
enum { CFSR_NO_EXECUTE = 1, CFSR_MMFAR_VALID = 1 << 7, CFSR_UNALIGNED = 1 << 24, CFSR_MEMORY_OR_BUS = 0xFFFF };
enum { SUPERVISOR_CALL = 11, SYSTICK_EXCEPTION = 15, TICKS_PER_MILLI = 32000, MAX_TICKS = 0xFFFFFF };
enum { FRAME_R0 = 0, FRAME_PC = 6, FRAME_XPSR = 7, FRAME_WORDS = 8, XPSR_THUMB = 1 << 24 };

extern volatile word __lockstep_saved_sp;

static word console;
static u64 handler_stack[128], driver_stack[128];

static word semihost(word operation, const void *argument) {
  register word r0 __asm__("r0") = operation;
  register const void *r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

static _Noreturn void leave(word reason) {
  for (;;)
    semihost(SYS_EXIT, (const void *)reason);
}

static void write(const void *bytes, word size) {
  while (size) {
    word request[3] = {console, (word)bytes, size};
    word left = semihost(SYS_WRITE, request);
    if (left >= size)
      leave(0);
    bytes = (const u8 *)bytes + size - left;
    size = left;
  }
}

// The emulated clock advances with each instruction, so the limit does not depend on the host.
static void set_timer(u32 millis) {
  static u32 armed;
  if (millis != armed) {
    SYST_RVR = millis < MAX_TICKS / TICKS_PER_MILLI ? millis * TICKS_PER_MILLI : MAX_TICKS;
    SYST_CSR = millis ? 7 : 0; // enabled, interrupting, on the processor's clock
    armed = millis;
  }
  SYST_CVR = 0;
}

enum service { WRITE, SET_TIMER, LEAVE };

static void request(enum service service, word first, word second) {
  register word r0 __asm__("r0") = service, r1 __asm__("r1") = first, r2 __asm__("r2") = second;
  __asm__ volatile("svc 0" : : "r"(r0), "r"(r1), "r"(r2) : "memory");
}

void __lockstep_write(const void *bytes, word size) { request(WRITE, (word)bytes, size); }
void __lockstep_set_timer(u32 millis) { request(SET_TIMER, millis, 0); }

// Returns the exception frame from which thread mode goes on.
__attribute__((used)) static const word *on_exception(const word *frame, u32 exception) {
  static _Alignas(8) word resume[FRAME_WORDS];
  if (!__lockstep_saved_sp) {
    if (exception == SUPERVISOR_CALL && frame[0] == WRITE)
      write((const void *)frame[1], frame[2]);
    else if (exception == SUPERVISOR_CALL && frame[0] == SET_TIMER)
      set_timer(frame[1]);
    else if (exception != SYSTICK_EXCEPTION)
      leave(exception == SUPERVISOR_CALL ? EXIT_NORMALLY : 0);
    return frame;
  }
  __asm__ volatile("movs r0, #0; .inst.w 0xeeec0a10" ::: "r0", "cc"); // vmsr vpr, r0 ends any predicated block
  u32 cause = CFSR;
  u32 top = __lockstep_job.stack_top;
  // A stack pointer that has gone wild cannot be read.
  __lockstep_outcome.pc = (word)frame < top && (word)frame > top - (1 << 24) ? frame[FRAME_PC] : 0;
  __lockstep_outcome.addr = cause & CFSR_MMFAR_VALID ? MMFAR : cause & CFSR_NO_EXECUTE ? __lockstep_outcome.pc : 0;
  CFSR = cause;
  resume[FRAME_R0] = exception == SYSTICK_EXCEPTION ? TIMED_OUT
                     : cause & CFSR_MEMORY_OR_BUS   ? FAULTED
                     : cause & CFSR_UNALIGNED       ? MISALIGNED
                                                    : ILLEGAL;
  resume[FRAME_PC] = (word)__lockstep_abandon & ~1;
  resume[FRAME_XPSR] = XPSR_THUMB;
  return resume;
}

__attribute__((naked)) static void exception_entry(void) {
  __asm__("mrs r0, psp; mrs r1, ipsr; push {r4, lr}; bl on_exception; msr psp, r0; pop {r4, pc}");
}

static const _Alignas(1024) word vectors[16] = {[2 ... 15] = (word)exception_entry};

static void protect_memory(void) {
  enum { READ_WRITE_NO_EXECUTE = 3, READ_ONLY = 6, ENABLE = 1 };
  MPU_MAIR0 = 0xFF; // normal memory, where unaligned accesses are allowed
  for (u32 i = 0; i < __lockstep_job.area_count; i++) {
    const struct area *area = &__lockstep_job.areas[i];
    MPU_RNR = i;
    MPU_RBAR = area->start | (area->writable ? READ_WRITE_NO_EXECUTE : READ_ONLY);
    MPU_RLAR = (area->end - 32) | ENABLE;
  }
  MPU_CTRL = ENABLE;
}

__attribute__((used)) static _Noreturn void boot(void) {
  static const word standard_output[3] = {(word) ":tt", 4, 3};
  VTOR = (word)vectors;
  CPACR = 0xF << 20; // the vector unit
  FPCCR = 0;         // exceptions do not save its registers
  protect_memory();
  __asm__ volatile("dsb; isb" ::: "memory");
  console = semihost(SYS_OPEN, standard_output);
  __asm__ volatile("msr control, %0; isb" : : "r"(3) : "memory"); // gives up privilege
  __lockstep_drive();
  for (;;)
    request(LEAVE, 0, 0);
}

// Handlers keep the main stack for themselves, so they work whatever a function did to its own.
_Noreturn void __lockstep_start(void) {
  __asm__ volatile("msr msp, %0; msr psp, %1; msr control, %2; isb; b boot"
                   :
                   : "r"(handler_stack + 128), "r"(driver_stack + 128), "r"(2));
  __builtin_unreachable();
}

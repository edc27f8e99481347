// The contract between the driver, the platform under it and the host. job.go writes and reads these records.
#pragma once

typedef __UINT8_TYPE__ u8;
typedef __UINT32_TYPE__ u32;
typedef __INT32_TYPE__ i32;
typedef __UINT64_TYPE__ u64;
typedef __INT64_TYPE__ i64;
typedef __UINTPTR_TYPE__ word;

enum status { RETURNED, FAULTED, MISALIGNED, ILLEGAL, TIMED_OUT, CLOBBERED, NOT_RUN };

// A range of memory that the function may touch; both ends are multiples of the page size.
struct area {
  u32 start, end, writable;
};

enum { MAX_AREAS = 16 };

struct job {
  u32 runs;   // how many struct run follow
  u32 millis; // processor time for one run
  u32 stack_top;
  u32 area_count;
  u32 careful; // report on each function before starting the next
  u32 unused;
  struct area areas[MAX_AREAS];
};

// Memory that is set from `image` before a run and compared with it afterwards. All three are multiples of 32.
struct span {
  u32 addr, size, image, unused;
};

// Followed by u64 stack[stack_words] and struct span spans[span_count].
struct run {
  u32 entry;
  u32 stack_words;
  u32 span_count;
  u32 function; // the same for consecutive runs of one function
  u64 regs[8];
};

// Followed in the output by one {addr, low, high} for each 8 bytes that changed, and then a zero.
struct outcome {
  u32 status, pc, addr, unused;
  u64 regs[2];
};

// The linker script places the job.
extern const struct job __lockstep_job;
extern struct outcome __lockstep_outcome;

// Runs the whole job.
void __lockstep_drive(void);

// Calls entry on the given stack and stores the two result registers. It returns CLOBBERED if a register that
// the callee must preserve changed, otherwise RETURNED.
u32 __lockstep_call(word entry, const u64 *regs, word sp, u64 *results);

// Abandons the running function: the pending __lockstep_call returns the given status.
_Noreturn void __lockstep_abandon(u32 status);

// What a platform provides.
void __lockstep_write(const void *bytes, word size);
void __lockstep_set_timer(u32 millis); // it repeats; 0 stops it

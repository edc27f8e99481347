// The contract between the driver, the platform under it and the host. job.go writes and reads these records.
#pragma once

typedef __UINT8_TYPE__ u8;
typedef __UINT16_TYPE__ u16;
typedef __UINT32_TYPE__ u32;
typedef __INT32_TYPE__ i32;
typedef __UINT64_TYPE__ u64;
typedef __INT64_TYPE__ i64;
typedef __UINTPTR_TYPE__ word;

enum status { RETURNED, FAULTED, MISALIGNED, ILLEGAL, TIMED_OUT, CLOBBERED, WRONG_CALL, OUT_OF_HEAP, NOT_RUN };

// A range of memory that the function may touch; both ends are multiples of the page size.
struct area {
  u32 start, end, writable;
};

enum { MAX_AREAS = 16, MAX_FILTER = 32, GREETING = 0x10c857e9 };

struct job {
  u32 runs;   // how many struct run follow
  u32 millis; // processor time for one run
  u32 stack_top;
  u32 area_count;
  u32 careful;       // report on each function before starting the next
  u32 filter_length; // of the seccomp filter; 0 under an emulator, which was confined before it started
  u64 filter[MAX_FILTER];
  struct area areas[MAX_AREAS];
};

// Memory that is set from `image` before a run and compared with it afterwards. All three are multiples of 32.
struct span {
  u32 addr, size, image, unused;
};

// Followed by u64 stack[stack_words], struct span spans[span_count] and the answers.
struct run {
  u32 entry;
  u32 stack_words;
  u32 span_count;
  u32 function; // the same for consecutive runs of one function
  u32 answer_bytes, unused;
  u64 regs[8];
};

// A call that a stub expects, and what it then does. It is followed by the arguments, the mask of their bits that
// count, the result and the writes. All sizes are multiples of 8.
struct answer {
  u32 size; // with all that follows
  u32 callee;
  u32 optional; // the call may come at any time, and any number of times
  u32 argument_bytes, result_bytes, write_count;
};

// Followed by the bytes, and padding up to a multiple of 8.
struct write {
  u32 base; // the place among the arguments of a pointer that addr is added to, or NO_BASE
  i32 addr;
  u32 size, unused;
};

enum { NO_BASE = 0xffffffff, MAX_ARGUMENT_BYTES = 4096 };

// Followed in the output by the arguments of a wrong call, one {addr, 8 bytes} for each 8 bytes that changed, and a zero.
struct outcome {
  u32 status, pc, addr;
  u32 answered;       // how many answers the stubs got through
  u32 callee;         // of a wrong call; 0 for one that never came
  u32 argument_bytes; // likewise
  u64 regs[2];
};

// The linker script places the job.
extern const struct job __lockstep_job;
extern struct outcome __lockstep_outcome;

// Runs the whole job.
void __lockstep_drive(void);

// Calls entry on the given stack and stores the two result registers. It returns CLOBBERED if a register that
// the callee must preserve changed, otherwise RETURNED.
u32 __lockstep_call(word entry, const word *regs, word sp, word *results);

// The end of the watched memory that holds an address, or the address itself.
word __lockstep_span_end(word addr);

// Frees all that malloc gave out.
void __lockstep_empty_heap(void);

// The value of the thread pointer that puts the thread-local variables where the linker left their first values.
word __lockstep_thread_pointer(void);

// Abandons the running function: the pending __lockstep_call returns the given status.
_Noreturn void __lockstep_abandon(u32 status);

// What a platform provides.
void __lockstep_write(const void *bytes, word size);
void __lockstep_set_timer(u32 millis); // it repeats; 0 stops it

#define ALIAS(name, target) __typeof__(target) name __attribute__((alias(#target)))

// The driver: sets up memory for each run of the job, calls the function and reports what changed.
#include "guest.h"

struct outcome __lockstep_outcome;

enum { OUTPUT_WORDS = 16384, CALLS_PER_TIMER = 64 };
static u32 output[OUTPUT_WORDS];
static u32 pending;

static void flush(void) {
  if (pending)
    __lockstep_write(output, pending * sizeof(u32));
  pending = 0;
}

static void emit(u32 value) {
  if (pending == OUTPUT_WORDS)
    flush();
  output[pending++] = value;
}

static void emit_wide(u64 value) {
  emit(value);
  emit(value >> 32);
}

static void fill(const struct span *span) {
  u64 *to = (u64 *)(word)span->addr, *end = to + span->size / 8;
  for (const u64 *from = (const u64 *)(word)span->image; to != end; to += 4, from += 4) {
    to[0] = from[0];
    to[1] = from[1];
    to[2] = from[2];
    to[3] = from[3];
  }
}

// Reports the changes to a span and undoes them, so that no later run sees them.
static void report_changes(const struct span *span) {
  u64 *now = (u64 *)(word)span->addr, *end = now + span->size / 8;
  for (const u64 *was = (const u64 *)(word)span->image; now != end; now += 4, was += 4) {
    if (!((now[0] ^ was[0]) | (now[1] ^ was[1]) | (now[2] ^ was[2]) | (now[3] ^ was[3])))
      continue;
    for (int i = 0; i < 4; i++) {
      if (now[i] == was[i])
        continue;
      emit((word)&now[i]);
      emit_wide(now[i]);
      now[i] = was[i];
    }
  }
}

static u32 call(const struct run *run, const u64 *stack, const struct span *spans) {
  for (u32 i = 0; i < run->span_count; i++)
    fill(&spans[i]);
  // The slack above the arguments keeps a harmless overread of them inside the stack.
  word *sp = (word *)((__lockstep_job.stack_top - 256 - run->stack_words * sizeof(word)) & ~(word)15);
  for (u32 i = 0; i < run->stack_words; i++)
    sp[i] = stack[i];
  return __lockstep_call(run->entry, run->regs, (word)sp, __lockstep_outcome.regs);
}

static void report(u32 status) {
  struct outcome *outcome = &__lockstep_outcome;
  emit(status);
  emit(outcome->pc);
  emit(outcome->addr);
  emit(0);
  emit_wide(outcome->regs[0]);
  emit_wide(outcome->regs[1]);
  outcome->pc = outcome->addr = 0;
  outcome->regs[0] = outcome->regs[1] = 0;
}

void __lockstep_drive(void) {
  const struct run *run = (const struct run *)(&__lockstep_job + 1);
  u32 last_function = 0;
  int hung = 0;
  u32 shared = __lockstep_job.millis / 8 + 1;
  __lockstep_set_timer(shared);
  for (u32 n = 0; n < __lockstep_job.runs; n++) {
    const u64 *stack = (const u64 *)(run + 1);
    const struct span *spans = (const struct span *)(stack + run->stack_words);
    if (run->function != last_function) {
      if (__lockstep_job.careful)
        flush(); // if the emulator itself dies, the host can tell in which function
      last_function = run->function;
      hung = 0;
    }
    if (hung) {
      report(NOT_RUN); // one wait for each function is enough
    } else {
      // Setting the timer costs more than most calls, so they share a short one. One that it stops goes again alone.
      if (n % CALLS_PER_TIMER == CALLS_PER_TIMER - 1)
        __lockstep_set_timer(shared);
      u32 status = call(run, stack, spans);
      if (status == TIMED_OUT) {
        __lockstep_outcome.pc = 0;
        __lockstep_set_timer(__lockstep_job.millis);
        status = call(run, stack, spans);
        __lockstep_set_timer(shared);
      }
      hung = status == TIMED_OUT;
      report(status);
      for (u32 i = 0; i < run->span_count; i++)
        report_changes(&spans[i]);
    }
    emit(0);
    run = (const struct run *)(spans + run->span_count);
  }
  __lockstep_set_timer(0);
  flush();
}

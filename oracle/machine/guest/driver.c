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

static void emit_bytes(const void *bytes, word size) {
  for (const u32 *next = bytes; size; size -= sizeof *next)
    emit(*next++);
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
      emit_bytes(&now[i], sizeof *now);
      now[i] = was[i];
    }
  }
}

static const struct run *run;

static const u64 *stack_of(const struct run *r) { return (const u64 *)(r + 1); }
static const struct span *spans_of(const struct run *r) { return (const struct span *)(stack_of(r) + r->stack_words); }
static const struct answer *answers_of(const struct run *r) { return (const void *)(spans_of(r) + r->span_count); }
static const void *end_of(const struct run *r) { return (const u8 *)answers_of(r) + r->answer_bytes; }
static const struct answer *after(const struct answer *a) { return (const void *)((const u8 *)a + a->size); }

word __lockstep_span_end(word addr) {
  for (const struct span *s = spans_of(run); s != spans_of(run) + run->span_count; s++)
    if (addr - s->addr < s->size)
      return s->addr + s->size;
  return addr;
}

static const struct answer *due; // the next call that must come
static u32 wrong_arguments[MAX_ARGUMENT_BYTES / sizeof(u32)];

static void advance_to(const struct answer *a) {
  for (due = a; due != end_of(run) && due->optional; due = after(due))
    __lockstep_outcome.answered++;
}

static int matches(const struct answer *a, u32 callee, const u8 *arguments) {
  const u8 *expected = (const u8 *)(a + 1), *mask = expected + a->argument_bytes;
  for (u32 i = 0; a->callee == callee && i < a->argument_bytes; i++)
    if ((arguments[i] ^ expected[i]) & mask[i])
      return 0;
  return a->callee == callee;
}

static void play(const struct answer *a, u8 *frame) {
  const u8 *next = (const u8 *)(a + 1) + 2 * a->argument_bytes;
  __builtin_memcpy(frame + a->argument_bytes, next, a->result_bytes);
  next += a->result_bytes;
  for (u32 i = 0; i < a->write_count; i++) {
    const struct write *w = (const struct write *)next;
    word base = w->base == NO_BASE ? 0 : *(const word *)(frame + w->base);
    __builtin_memcpy((void *)(base + w->addr), w + 1, w->size);
    next = (const u8 *)(w + 1) + (w->size + 7) / 8 * 8;
  }
}

// What a stub calls, with its arguments at the start of the frame. Its result goes after them.
void __lockstep_answer(word callee, u8 *frame, word argument_bytes) {
  if (due != end_of(run) && matches(due, callee, frame)) {
    play(due, frame);
    __lockstep_outcome.answered++;
    advance_to(after(due));
    return;
  }
  for (const struct answer *a = answers_of(run); a != end_of(run); a = after(a))
    if (a->optional && matches(a, callee, frame))
      return play(a, frame);
  __lockstep_outcome.callee = callee;
  __lockstep_outcome.argument_bytes = argument_bytes < MAX_ARGUMENT_BYTES ? argument_bytes : MAX_ARGUMENT_BYTES;
  __builtin_memcpy(wrong_arguments, frame, __lockstep_outcome.argument_bytes);
  __lockstep_abandon(WRONG_CALL);
}

// It gives the thread-local block an alignment that is known, and so a known distance from the thread pointer.
enum { TLS_ALIGN = 256 };
__attribute__((used, aligned(TLS_ALIGN))) static __thread u8 first_thread_local = 1;
extern u8 __lockstep_tls_start[], __lockstep_tls_end[];

word __lockstep_thread_pointer(void) {
#if defined __x86_64__
  return (word)__lockstep_tls_end;
#elif defined __riscv
  return (word)__lockstep_tls_start;
#else
  return (word)__lockstep_tls_start - TLS_ALIGN;
#endif
}

static u32 call(void) {
  // The words above the arguments are the caller's. Those below get junk, so that no run sees what another left.
  enum { CALLER_WORDS = 16, JUNK_WORDS = 64, SLACK = 256 };
  const word junk = (word)0xd5c3a9b7e1f48d6b;
  __lockstep_outcome = (struct outcome){};
  __lockstep_empty_heap();
  advance_to(answers_of(run));
  for (u32 i = 0; i < run->span_count; i++)
    fill(&spans_of(run)[i]);
  // No ABI promises more alignment than 16 bytes, so it gets no more.
  word *sp = (word *)(((__lockstep_job.stack_top - SLACK - run->stack_words * sizeof(word)) & ~(word)63) - 16);
  word *callers = sp + run->stack_words, regs[8], results[2] = {};
  for (word *each = sp - JUNK_WORDS; each != callers + CALLER_WORDS; each++)
    *each = junk;
  for (u32 i = 0; i < run->stack_words; i++)
    sp[i] = stack_of(run)[i];
  for (u32 i = 0; i < 8; i++)
    regs[i] = run->regs[i];

  u32 status = __lockstep_call(run->entry, regs, (word)sp, results);
  __lockstep_outcome.regs[0] = results[0];
  __lockstep_outcome.regs[1] = results[1];
  for (u32 i = 0; status == RETURNED && i < CALLER_WORDS; i++)
    if (callers[i] != junk)
      return CLOBBERED;
  return status == RETURNED && due != end_of(run) ? WRONG_CALL : status;
}

static void report(u32 status) {
  __lockstep_outcome.status = status;
  emit_bytes(&__lockstep_outcome, sizeof __lockstep_outcome);
  emit_bytes(wrong_arguments, __lockstep_outcome.argument_bytes);
  __lockstep_outcome = (struct outcome){};
}

void __lockstep_drive(void) {
  emit(GREETING); // which tells a broken emulator from one that a function kills
  flush();
  run = (const struct run *)(&__lockstep_job + 1);
  u32 last_function = 0;
  int hung = 0;
  u32 shared = __lockstep_job.millis / 8 + 1;
  __lockstep_set_timer(shared);
  for (u32 n = 0; n < __lockstep_job.runs; n++) {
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
      u32 status = call();
      if (status == TIMED_OUT) {
        __lockstep_set_timer(__lockstep_job.millis);
        status = call();
        __lockstep_set_timer(shared);
      }
      hung = status == TIMED_OUT;
      report(status);
      for (u32 i = 0; i < run->span_count; i++)
        report_changes(&spans_of(run)[i]);
    }
    emit(0);
    run = end_of(run);
  }
  __lockstep_set_timer(0);
  flush();
}

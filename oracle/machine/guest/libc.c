// The heap and the string functions of the C library. integer.c has those that llc calls of its own accord.
#include "guest.h"

extern u8 __lockstep_heap_start[], __lockstep_heap_end[];
static word used;

enum { ALIGN = 16 };

void __lockstep_empty_heap(void) { used = 0; }

// A block follows its size, and is never used again.
void *aligned_alloc(word align, word size) {
  word room = __lockstep_heap_end - __lockstep_heap_start;
  align = align < ALIGN ? ALIGN : align;
  word start = (used + sizeof(word) + align - 1) & -align;
  if (align > room || size > room || start + size > room)
    __lockstep_abandon(OUT_OF_HEAP);
  used = start + size;
  word *block = (word *)(__lockstep_heap_start + start);
  block[-1] = size;
  return block;
}

void *malloc(word size) { return aligned_alloc(ALIGN, size); }
void free(void *) {}

void *calloc(word count, word size) {
  word bytes;
  return __builtin_mul_overflow(count, size, &bytes) ? 0 : __builtin_memset(malloc(bytes), 0, bytes);
}

// A buffer of the input counts as a block too.
void *realloc(void *old, word size) {
  int ours = (word)old - (word)__lockstep_heap_start <= used;
  word had = ours ? ((word *)old)[-1] : __lockstep_span_end((word)old) - (word)old;
  return __builtin_memcpy(malloc(size), old, had < size ? had : size);
}

// C++'s operators new and delete.
ALIAS(_Znwm, malloc);
ALIAS(_Znam, malloc);
ALIAS(_Znwj, malloc);
ALIAS(_Znaj, malloc);
ALIAS(_ZdlPv, free);
ALIAS(_ZdaPv, free);
ALIAS(_ZdlPvm, free);
ALIAS(_ZdaPvm, free);
ALIAS(_ZdlPvj, free);
ALIAS(_ZdaPvj, free);

void *memchr(const void *bytes, int byte, word size) {
  for (const u8 *next = bytes; size--; next++)
    if (*next == (u8)byte)
      return (void *)next;
  return 0;
}

word strnlen(const char *text, word limit) {
  const char *end = memchr(text, 0, limit);
  return end ? (word)(end - text) : limit;
}

word strlen(const char *text) { return strnlen(text, -1); }
char *strchr(const char *text, int c) {
  for (; *text != (char)c; text++)
    if (!*text)
      return 0;
  return (char *)text;
}

char *strrchr(const char *text, int c) {
  for (word i = strlen(text) + 1; i--;)
    if (text[i] == (char)c)
      return (char *)text + i;
  return 0;
}

int strncmp(const char *left, const char *right, word limit) {
  for (; limit--; left++, right++)
    if (*left != *right || !*left)
      return (u8)*left - (u8)*right;
  return 0;
}

int strcmp(const char *left, const char *right) { return strncmp(left, right, -1); }
void *mempcpy(void *to, const void *from, word size) { return (u8 *)__builtin_memcpy(to, from, size) + size; }
char *stpcpy(char *to, const char *from) { return (char *)mempcpy(to, from, strlen(from) + 1) - 1; }
char *strcpy(char *to, const char *from) { return stpcpy(to, from), to; }
char *strcat(char *to, const char *from) { return stpcpy(to + strlen(to), from), to; }

char *strncpy(char *to, const char *from, word size) {
  word length = strnlen(from, size);
  __builtin_memset(mempcpy(to, from, length), 0, size - length);
  return to;
}

int abs(int x) { return x < 0 ? -(u32)x : (u32)x; }
long labs(long x) { return x < 0 ? -(word)x : (word)x; }
i64 llabs(i64 x) { return x < 0 ? -(u64)x : (u64)x; }

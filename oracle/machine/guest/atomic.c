// The routines for atomic operations that have no instruction. There is only one thread.
#include "guest.h"

// The compiler knows these names, and would not let them be defined.
#define NAMED(result, name, ...)                                                                                       \
  result name##_(__VA_ARGS__) __asm__(#name);                                                                          \
  result name##_(__VA_ARGS__)

// An operand comes in a whole register, whose upper bits may be junk.
#define UPDATE(name, type, passed, value)                                                                              \
  NAMED(type, name, type *p, passed operand) {                                                                         \
    type old = *p, x = operand;                                                                                        \
    *p = value;                                                                                                        \
    return old;                                                                                                        \
  }

#define BOTH(name, size, type, passed, value)                                                                          \
  UPDATE(__atomic_fetch_##name##_##size, type, passed, value)                                                          \
  UPDATE(__sync_fetch_and_##name##_##size, type, passed, value)

#define SIZED(size, type, signed_type, passed)                                                                         \
  BOTH(add, size, type, passed, old + x)                                                                               \
  BOTH(sub, size, type, passed, old - x)                                                                               \
  BOTH(and, size, type, passed, old & x)                                                                               \
  BOTH(or, size, type, passed, old | x)                                                                                \
  BOTH(xor, size, type, passed, old ^ x)                                                                               \
  BOTH(nand, size, type, passed, ~(old & x))                                                                           \
  UPDATE(__sync_fetch_and_umin_##size, type, passed, x < old ? x : old)                                                \
  UPDATE(__sync_fetch_and_umax_##size, type, passed, x > old ? x : old)                                                \
  UPDATE(__sync_fetch_and_min_##size, type, passed, (signed_type)x < (signed_type)old ? x : old)                       \
  UPDATE(__sync_fetch_and_max_##size, type, passed, (signed_type)x > (signed_type)old ? x : old)                       \
  UPDATE(__atomic_exchange_##size, type, passed, x)                                                                    \
  UPDATE(__atomic_store_##size, type, passed, x)                                                                       \
  UPDATE(__sync_lock_test_and_set_##size, type, passed, x)                                                             \
  NAMED(type, __atomic_load_##size, const type *p) { return *p; }                                                      \
  NAMED(type, __sync_val_compare_and_swap_##size, type *p, passed expected, passed desired) {                          \
    type old = *p;                                                                                                     \
    if (old == (type)expected)                                                                                         \
      *p = desired;                                                                                                    \
    return old;                                                                                                        \
  }                                                                                                                    \
  NAMED(int, __atomic_compare_exchange_##size, type *p, type *expected, passed desired) {                              \
    type wanted = *expected;                                                                                           \
    *expected = __sync_val_compare_and_swap_##size##_(p, wanted, desired);                                             \
    return *expected == wanted;                                                                                        \
  }

SIZED(1, u8, signed char, word)
SIZED(2, u16, short, word)
SIZED(4, u32, i32, word)
SIZED(8, u64, i64, u64)
#if __SIZEOF_POINTER__ == 8
SIZED(16, unsigned __int128, __int128, unsigned __int128)
#endif

NAMED(void, __sync_synchronize, void) {}
NAMED(void, __atomic_load, word size, const void *p, void *result) { __builtin_memcpy(result, p, size); }
NAMED(void, __atomic_store, word size, void *p, const void *value) { __builtin_memcpy(p, value, size); }

NAMED(void, __atomic_exchange, word size, u8 *p, const u8 *value, u8 *result) {
  for (word i = 0; i < size; i++) {
    u8 old = p[i];
    p[i] = value[i];
    result[i] = old;
  }
}

NAMED(int, __atomic_compare_exchange, word size, void *p, void *expected, const void *desired) {
  int equal = !__builtin_memcmp(p, expected, size);
  __builtin_memcpy(equal ? p : expected, equal ? desired : p, size);
  return equal;
}

#ifdef __aarch64__
// With +outline-atomics the address comes last, and each ordering has a name of its own.
#define ORDERINGS(name)                                                                                                \
  ALIAS(name##_acq, name##_relax);                                                                                     \
  ALIAS(name##_rel, name##_relax);                                                                                     \
  ALIAS(name##_acq_rel, name##_relax);
#define OUTLINE(name, size, type, update, operand)                                                                     \
  type __aarch64_##name##size##_relax(word x, type *p) { return update##_##size##_(p, operand); }                      \
  ORDERINGS(__aarch64_##name##size)
#define SWAP(size, type, passed)                                                                                       \
  type __aarch64_cas##size##_relax(passed expected, passed desired, type *p) {                                         \
    return __sync_val_compare_and_swap_##size##_(p, expected, desired);                                                \
  }                                                                                                                    \
  ORDERINGS(__aarch64_cas##size)
#define OUTLINES(size, type)                                                                                           \
  OUTLINE(swp, size, type, __atomic_exchange, x)                                                                       \
  OUTLINE(ldadd, size, type, __atomic_fetch_add, x)                                                                    \
  OUTLINE(ldclr, size, type, __atomic_fetch_and, ~x)                                                                   \
  OUTLINE(ldeor, size, type, __atomic_fetch_xor, x)                                                                    \
  OUTLINE(ldset, size, type, __atomic_fetch_or, x)                                                                     \
  SWAP(size, type, word)

OUTLINES(1, u8)
OUTLINES(2, u16)
OUTLINES(4, u32)
OUTLINES(8, u64)
SWAP(16, unsigned __int128, unsigned __int128)
#endif

// The integer and memory routines that llc's code calls. They are written to be plainly right, not fast.
#include "guest.h"

// `wide` is two registers. The compiler expands its additions and constant shifts inline, and nothing else is used.
#if __SIZEOF_POINTER__ == 8
typedef unsigned __int128 wide;
typedef __int128 signed_wide;
#define WIDE(name, operands) __##name##ti##operands
#else
typedef u64 wide;
typedef i64 signed_wide;
#define WIDE(name, operands) __##name##di##operands
#endif
enum { WIDE_BITS = 8 * sizeof(wide) };

const word __stack_chk_guard = 0x5AFE57AC;

static wide divide(wide dividend, wide divisor, wide *remainder) {
  wide rest = 0;
  for (int i = 0; i < WIDE_BITS; i++) {
    int carry = rest >> (WIDE_BITS - 1);
    rest = rest << 1 | dividend >> (WIDE_BITS - 1);
    dividend <<= 1;
    if (carry || rest >= divisor) {
      rest -= divisor;
      dividend |= 1;
    }
  }
  *remainder = rest;
  return dividend;
}

static wide negate_if(wide value, int negate) { return negate ? -value : value; }

static wide divide_signed(signed_wide dividend, signed_wide divisor, wide *remainder) {
  wide quotient = divide(negate_if(dividend, dividend < 0), negate_if(divisor, divisor < 0), remainder);
  *remainder = negate_if(*remainder, dividend < 0);
  return negate_if(quotient, (dividend < 0) != (divisor < 0));
}

wide WIDE(udiv, 3)(wide a, wide b) { return divide(a, b, &a); }
wide WIDE(div, 3)(wide a, wide b) { return divide_signed(a, b, &a); }
wide WIDE(umod, 3)(wide a, wide b) { return divide(a, b, &a), a; }
wide WIDE(mod, 3)(wide a, wide b) { return divide_signed(a, b, &a), a; }
wide WIDE(mul, 3)(wide a, wide b) { return a * b; }

signed_wide WIDE(mulo, 4)(signed_wide a, signed_wide b, int *overflow) {
  wide product = (wide)a * (wide)b, rest;
  wide least = (wide)1 << (WIDE_BITS - 1);
  *overflow = b == -1 ? (wide)a == least : b != 0 && (divide_signed(product, b, &rest) != (wide)a || rest != 0);
  return product;
}

wide WIDE(ashl, 3)(wide a, int amount) {
  for (amount &= WIDE_BITS - 1; amount; amount--)
    a <<= 1;
  return a;
}

wide WIDE(lshr, 3)(wide a, int amount) {
  for (amount &= WIDE_BITS - 1; amount; amount--)
    a >>= 1;
  return a;
}

signed_wide WIDE(ashr, 3)(signed_wide a, int amount) {
  for (amount &= WIDE_BITS - 1; amount; amount--)
    a >>= 1;
  return a;
}

// For code built without the instructions, which the emulated cores all have.
u32 __mulsi3(u32 a, u32 b) { return a * b; }
u32 __udivsi3(u32 a, u32 b) { return a / b; }
i32 __divsi3(i32 a, i32 b) { return a / b; }
u32 __umodsi3(u32 a, u32 b) { return a % b; }
i32 __modsi3(i32 a, i32 b) { return a % b; }
int __clzsi2(u32 a) { return __builtin_clzg(a, 32); }
int __clzdi2(u64 a) { return __builtin_clzg(a, 64); }

int __popcountdi2(u64 a) {
  int count = 0;
  for (; a; a >>= 1)
    count += a & 1;
  return count;
}

int __popcountsi2(u32 a) { return __popcountdi2(a); }

#if __SIZEOF_POINTER__ == 8
u64 __muldi3(u64 a, u64 b) { return a * b; }
u64 __udivdi3(u64 a, u64 b) { return a / b; }
i64 __divdi3(i64 a, i64 b) { return a / b; }
u64 __umoddi3(u64 a, u64 b) { return a % b; }
i64 __moddi3(i64 a, i64 b) { return a % b; }
#endif

void *memmove(void *to, const void *from, word size) {
  u8 *t = to;
  const u8 *f = from;
  if ((word)to < (word)from)
    for (word i = 0; i < size; i++)
      t[i] = f[i];
  else
    while (size--)
      t[size] = f[size];
  return to;
}

void *memset(void *to, int byte, word size) {
  for (u8 *t = to; size--;)
    *t++ = byte;
  return to;
}

int memcmp(const void *left, const void *right, word size) {
  for (const u8 *l = left, *r = right; size--; l++, r++)
    if (*l != *r)
      return *l - *r;
  return 0;
}

ALIAS(memcpy, memmove);
ALIAS(bcmp, memcmp);

#ifdef __arm__
// The run-time ABI for ARM has its own names, and returns a quotient and a remainder in consecutive registers.
typedef u64 four_registers __attribute__((vector_size(16)));
#define IN_INTEGER_REGISTERS __attribute__((pcs("aapcs")))

static u64 two_registers(u32 first, u32 second) {
  return __builtin_bit_cast(u64, ((struct { u32 r0, r1; }){first, second}));
}

u64 __aeabi_uidivmod(u32 a, u32 b) { return two_registers(a / b, a % b); }
u64 __aeabi_idivmod(i32 a, i32 b) { return two_registers(a / b, a % b); }

IN_INTEGER_REGISTERS four_registers __aeabi_uldivmod(u64 a, u64 b) {
  u64 quotient = divide(a, b, &a);
  return (four_registers){quotient, a};
}

IN_INTEGER_REGISTERS four_registers __aeabi_ldivmod(u64 a, u64 b) {
  u64 quotient = divide_signed(a, b, &a);
  return (four_registers){quotient, a};
}

void __aeabi_memset(void *to, word size, int byte) { memset(to, byte, size); }
void __aeabi_memclr(void *to, word size) { memset(to, 0, size); }

ALIAS(__aeabi_uidiv, __udivsi3);
ALIAS(__aeabi_idiv, __divsi3);
ALIAS(__aeabi_lmul, __muldi3);
ALIAS(__aeabi_llsl, __ashldi3);
ALIAS(__aeabi_llsr, __lshrdi3);
ALIAS(__aeabi_lasr, __ashrdi3);

#define ALIGNED_ALIASES(name, target) ALIAS(name##4, target); ALIAS(name##8, target)
ALIAS(__aeabi_memcpy, memmove);
ALIAS(__aeabi_memmove, memmove);
ALIGNED_ALIASES(__aeabi_memcpy, memmove);
ALIGNED_ALIASES(__aeabi_memmove, memmove);
ALIGNED_ALIASES(__aeabi_memset, __aeabi_memset);
ALIGNED_ALIASES(__aeabi_memclr, __aeabi_memclr);
#endif

// See number.h. It is written to be plainly right, not fast.
#include "number.h"

typedef unsigned _BitInt(256) u256; // holds the exact product of two fp128

enum kind { FINITE, ZERO, INFINITE, NOT_A_NUMBER };

// A finite number is digits * 2^exponent. Bit 0 of digits is sticky: it is set if anything nonzero lies below it.
// The digits of a NaN are its payload. A conversion keeps that as compiler-rt does, and llc's code may rely on it.
struct number {
  enum kind kind;
  int negative, exponent;
  u256 digits;
};

static const u8 fraction_bits[] = {10, 7, 23, 52, 63, 112}, exponent_bits[] = {5, 8, 8, 11, 15, 15};
static const struct number NAN = {NOT_A_NUMBER};

enum { TOP = 254 }; // where the leading one of a normalised number is; one bit is spare for a carry

// Each wide shift is a lot of code.
__attribute__((noinline)) static u256 left(u256 digits, int amount) { return digits << amount; }
__attribute__((noinline)) static u256 right(u256 digits, int amount) { return digits >> amount; }

static u256 right_sticky(u256 digits, int amount) {
  if (amount > TOP + 1)
    return digits != 0;
  u256 kept = right(digits, amount);
  return kept | (left(kept, amount) != digits);
}

static struct number finite(int negative, u256 digits, int exponent) {
  if (!digits)
    return (struct number){ZERO, negative};
  int excess = 255 - __builtin_clzg(digits) - TOP;
  digits = excess > 0 ? right_sticky(digits, excess) : left(digits, -excess);
  return (struct number){FINITE, negative, exponent + excess, digits};
}

static int bias(format f) { return (1 << (exponent_bits[f] - 1)) - 1; }

static struct number unpack(u128 bits, format f) {
  if (f == xf) // it stores the leading one
    bits = bits >> 64 << 63 | ((u64)bits & ~(u64)0 >> 1);
  int all_ones = (1 << exponent_bits[f]) - 1, top = right(bits, fraction_bits[f]);
  int field = top & all_ones, negative = top >> exponent_bits[f] & 1;
  u128 one = left(1, fraction_bits[f]), fraction = bits & (one - 1);
  if (field == all_ones)
    return (struct number){fraction ? NOT_A_NUMBER : INFINITE, negative, 0, left(fraction, TOP - fraction_bits[f])};
  return finite(negative, field ? one | fraction : fraction, (field ? field : 1) - bias(f) - fraction_bits[f]);
}

static u128 pack_magnitude(struct number n, format f) {
  u128 infinity = left((1 << exponent_bits[f]) - 1, fraction_bits[f]);
  int field = n.exponent + TOP + bias(f);
  if (n.kind == NOT_A_NUMBER)
    return infinity | left(1, fraction_bits[f] - 1) | right(n.digits, TOP - fraction_bits[f]);
  if (n.kind == ZERO)
    return 0;
  if (n.kind == INFINITE || field > 2 * bias(f))
    return infinity;
  int subnormal_shift = field < 1 ? 1 - field : 0;
  u128 digits = right_sticky(n.digits, TOP - fraction_bits[f] - 2 + subnormal_shift);
  digits = (digits + 1 + (digits >> 2 & 1)) >> 2;
  // The leading one, or a carry out of the rounding, adds to the exponent field.
  return left(field + subnormal_shift - 1, fraction_bits[f]) + digits;
}

static u128 pack(struct number n, format f) {
  u128 magnitude = pack_magnitude(n, f), bits = left(n.negative, fraction_bits[f] + exponent_bits[f]) | magnitude;
  return f != xf ? bits : bits >> 63 << 64 | (u64)(magnitude >> 63 != 0) << 63 | ((u64)bits & ~(u64)0 >> 1);
}

static int larger_magnitude(struct number a, struct number b) {
  if (a.kind != FINITE || b.kind != FINITE)
    return a.kind != b.kind && (a.kind == INFINITE || b.kind == ZERO);
  return a.exponent != b.exponent ? a.exponent > b.exponent : a.digits > b.digits;
}

static struct number add(struct number a, struct number b) {
  if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER)
    return NAN;
  if (larger_magnitude(b, a))
    return add(b, a);
  int opposite = a.negative != b.negative;
  if (opposite && !larger_magnitude(a, b))
    return a.kind == INFINITE ? NAN : (struct number){ZERO};
  if (a.kind != FINITE || b.kind != FINITE)
    return a;
  u256 aligned = right_sticky(b.digits, a.exponent - b.exponent);
  return finite(a.negative, opposite ? a.digits - aligned : a.digits + aligned, a.exponent);
}

static struct number subtract(struct number a, struct number b) {
  b.negative = !b.negative;
  return add(a, b);
}

static struct number multiply(struct number a, struct number b) {
  int negative = a.negative != b.negative;
  int zero = a.kind == ZERO || b.kind == ZERO, infinite = a.kind == INFINITE || b.kind == INFINITE;
  if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER || (zero && infinite))
    return NAN;
  if (zero || infinite)
    return (struct number){zero ? ZERO : INFINITE, negative};
  return finite(negative, (a.digits >> 128) * (b.digits >> 128), a.exponent + b.exponent + 256);
}

static struct number divide(struct number a, struct number b, int bits) {
  if (a.kind != FINITE || b.kind != FINITE) { // only the kind and sign of the reciprocal matter
    b.kind = b.kind == ZERO ? INFINITE : b.kind == INFINITE ? ZERO : b.kind;
    return multiply(a, b);
  }
  u128 quotient = 0, rest = a.digits >> 128, divisor = b.digits >> 128;
  for (int i = 0; i <= bits; i++, rest <<= 1) {
    quotient = quotient << 1 | (rest >= divisor);
    rest -= quotient & 1 ? divisor : 0;
  }
  return finite(a.negative != b.negative, quotient | (rest != 0), a.exponent - b.exponent - bits);
}

static struct number modulo(struct number a, struct number b) {
  if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER || a.kind == INFINITE || b.kind == ZERO)
    return NAN;
  if (larger_magnitude(b, a))
    return a;
  u128 rest = a.digits >> 128, divisor = b.digits >> 128;
  for (int i = b.exponent; i <= a.exponent; i++, rest <<= 1)
    rest -= rest >= divisor ? divisor : 0;
  return finite(a.negative, rest, b.exponent + 127);
}

static struct number square_root(struct number a) {
  if (a.kind != FINITE || a.negative)
    return a.negative && a.kind != ZERO ? NAN : a;
  int odd = a.exponent & 1;
  u256 rest = right(a.digits, odd), root = 0;
  for (u256 bit = (u256)1 << TOP; bit; bit >>= 2) {
    int fits = rest >= root + bit;
    rest -= fits ? root + bit : 0;
    root = (root >> 1) + (fits ? bit : 0);
  }
  return finite(0, root | (rest != 0), (a.exponent + odd) / 2);
}

static struct number to_whole(struct number a, enum operation how) {
  if (a.kind != FINITE || a.exponent >= -2)
    return a;
  u256 quarters = right_sticky(a.digits, -a.exponent - 2);
  int rest = quarters & 3, odd = quarters >> 2 & 1;
  int up = how == ROUND        ? rest >= 2
           : how == ROUND_EVEN ? rest + odd > 2
                               : rest && how == (a.negative ? FLOOR : CEILING);
  return finite(a.negative, (quarters >> 2) + up, 0);
}

static int compare(struct number a, struct number b, int if_unordered) {
  struct number difference = subtract(a, b);
  if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER)
    return if_unordered;
  if (difference.kind == ZERO || difference.kind == NOT_A_NUMBER) // equal infinities have no difference
    return 0;
  return difference.negative ? -1 : 1;
}

static struct number extreme(struct number a, struct number b, int greatest) {
  if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER)
    return a.kind == NOT_A_NUMBER ? b : a;
  int less = a.negative != b.negative ? a.negative : compare(a, b, 0) < 0;
  return less == greatest ? b : a;
}

static struct number operate(enum operation how, format f, struct number a, struct number b) {
  switch (how) {
  case ADD: return add(a, b);
  case SUBTRACT: return subtract(a, b);
  case MULTIPLY: return multiply(a, b);
  case DIVIDE: return divide(a, b, fraction_bits[f] + 4);
  case MODULO: return modulo(a, b);
  case MINIMUM: case MAXIMUM: return extreme(a, b, how == MAXIMUM);
  case SQUARE_ROOT: return square_root(a);
  default: return to_whole(a, how);
  }
}

u128 __lockstep_operate(enum operation how, format f, u128 a, u128 b) {
  if (how == ABSOLUTE || how == COPY_SIGN) { // they keep the bits of a NaN
    u128 sign = left(1, fraction_bits[f] + exponent_bits[f] + (f == xf));
    return (a & ~sign) | (how == COPY_SIGN ? b & sign : 0);
  }
  return pack(operate(how, f, unpack(a, f), unpack(b, f)), f);
}

u128 __lockstep_multiply_add(format f, u128 a, u128 b, u128 c) {
  return pack(add(multiply(unpack(a, f), unpack(b, f)), unpack(c, f)), f);
}

u128 __lockstep_convert(format to, format from, u128 a) { return pack(unpack(a, from), to); }

u128 __lockstep_scale(format f, u128 a, int exponent) {
  enum { PAST_EVERY_RANGE = 1 << 16 };
  struct number n = unpack(a, f);
  n.exponent += exponent > PAST_EVERY_RANGE    ? PAST_EVERY_RANGE
                : exponent < -PAST_EVERY_RANGE ? -PAST_EVERY_RANGE
                                               : exponent;
  return pack(n, f);
}

u128 __lockstep_fraction(format f, u128 a, int *exponent) {
  struct number n = unpack(a, f);
  *exponent = n.kind == FINITE ? n.exponent + TOP + 1 : 0;
  n.exponent -= *exponent;
  return pack(n, f);
}

int __lockstep_compare(format f, u128 a, u128 b, int if_unordered) {
  return compare(unpack(a, f), unpack(b, f), if_unordered);
}

u128 __lockstep_from_integer(format f, u128 a, int is_signed) {
  int negative = is_signed && (i128)a < 0;
  return pack(finite(negative, negative ? -a : a, 0), f);
}

u128 __lockstep_to_integer(format f, u128 a) {
  struct number n = unpack(a, f);
  if (n.kind != FINITE || n.exponent < -TOP || n.exponent > 0)
    return 0;
  u128 magnitude = right(n.digits, -n.exponent);
  return n.negative ? -magnitude : magnitude;
}

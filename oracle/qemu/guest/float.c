// IEEE 754 single and double precision in software, rounding to nearest even, for cores that lack the hardware.
#include "guest.h"

enum kind { FINITE, ZERO, INFINITE, NOT_A_NUMBER };

// A finite number is digits * 2^exponent. Bit 0 of digits is sticky: it is set if anything nonzero lies below it.
struct number {
  enum kind kind;
  int negative, exponent;
  u64 digits;
};

struct format {
  int fraction_bits, exponent_bits;
};

static const struct format SINGLE = {23, 8}, DOUBLE = {52, 11};
static const struct number NAN = {NOT_A_NUMBER};

enum { TOP = 62 }; // where the leading one of a normalised number is; one bit is spare for a carry

static u64 shift_right_sticky(u64 digits, int amount) {
  if (amount >= 64)
    return digits != 0;
  return digits >> amount | ((digits & (((u64)1 << amount) - 1)) != 0);
}

static struct number finite(int negative, u64 digits, int exponent) {
  if (!digits)
    return (struct number){ZERO, negative};
  int excess = 63 - __builtin_clzll(digits) - TOP;
  digits = excess > 0 ? shift_right_sticky(digits, excess) : digits << -excess;
  return (struct number){FINITE, negative, exponent + excess, digits};
}

static int bias(struct format f) { return (1 << (f.exponent_bits - 1)) - 1; }

static struct number unpack(u64 bits, struct format f) {
  int all_ones = (1 << f.exponent_bits) - 1, field = bits >> f.fraction_bits & all_ones;
  int negative = bits >> (f.fraction_bits + f.exponent_bits) & 1;
  u64 one = (u64)1 << f.fraction_bits, fraction = bits & (one - 1);
  if (field == all_ones)
    return (struct number){fraction ? NOT_A_NUMBER : INFINITE, negative};
  return finite(negative, field ? one | fraction : fraction, (field ? field : 1) - bias(f) - f.fraction_bits);
}

static u64 pack(struct number n, struct format f) {
  u64 sign = (u64)n.negative << (f.fraction_bits + f.exponent_bits);
  u64 infinity = (((u64)1 << f.exponent_bits) - 1) << f.fraction_bits;
  int field = n.exponent + TOP + bias(f);
  if (n.kind == NOT_A_NUMBER)
    return infinity | (u64)1 << (f.fraction_bits - 1);
  if (n.kind == ZERO)
    return sign;
  if (n.kind == INFINITE || field > 2 * bias(f))
    return sign | infinity;
  int subnormal_shift = field < 1 ? 1 - field : 0;
  u64 digits = shift_right_sticky(n.digits, TOP - f.fraction_bits - 2 + subnormal_shift);
  digits = (digits + 1 + (digits >> 2 & 1)) >> 2;
  // The leading one, or a carry out of the rounding, adds to the exponent field.
  return sign | (((u64)(field + subnormal_shift - 1) << f.fraction_bits) + digits);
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
  u64 aligned = shift_right_sticky(b.digits, a.exponent - b.exponent);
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
  u64 a_high = a.digits >> 32, a_low = (u32)a.digits, b_high = b.digits >> 32, b_low = (u32)b.digits;
  u64 low = a_low * b_low, middle = a_high * b_low + a_low * b_high + (low >> 32);
  u64 high = a_high * b_high + (middle >> 32);
  return finite(negative, high | ((u32)middle || (u32)low), a.exponent + b.exponent + 64);
}

static struct number divide(struct number a, struct number b) {
  if (a.kind != FINITE || b.kind != FINITE) { // only the kind and sign of the reciprocal matter
    b.kind = b.kind == ZERO ? INFINITE : b.kind == INFINITE ? ZERO : b.kind;
    return multiply(a, b);
  }
  u64 quotient = 0, rest = a.digits;
  for (int i = 0; i <= TOP; i++, rest <<= 1) {
    quotient = quotient << 1 | (rest >= b.digits);
    rest -= quotient & 1 ? b.digits : 0;
  }
  return finite(a.negative != b.negative, quotient | (rest != 0), a.exponent - b.exponent - TOP);
}

static int compare(struct number a, struct number b, int if_unordered) {
  struct number difference = subtract(a, b);
  if (a.kind == NOT_A_NUMBER || b.kind == NOT_A_NUMBER)
    return if_unordered;
  if (difference.kind == ZERO || difference.kind == NOT_A_NUMBER) // equal infinities have no difference
    return 0;
  return difference.negative ? -1 : 1;
}

// Out of range, the conversion is poison and any result will do.
static u64 to_integer(struct number n) {
  if (n.kind != FINITE || n.exponent <= -64 || n.exponent > 1)
    return 0;
  u64 magnitude = n.exponent < 0 ? n.digits >> -n.exponent : n.digits << n.exponent;
  return n.negative ? -magnitude : magnitude;
}

static struct number from_signed(i64 value) { return finite(value < 0, value < 0 ? -(u64)value : value, 0); }

static struct number from_float(float x) { return unpack(__builtin_bit_cast(u32, x), SINGLE); }
static struct number from_double(double x) { return unpack(__builtin_bit_cast(u64, x), DOUBLE); }
static float to_float(struct number n) { return __builtin_bit_cast(float, (u32)pack(n, SINGLE)); }
static double to_double(struct number n) { return __builtin_bit_cast(double, pack(n, DOUBLE)); }

// Each routine has one name on ARM and another on RISC-V.
#ifdef __arm__
#define NAME(arm, other) __aeabi_##arm
#define ORDER(type, letter, mode, name, unordered, test)                                                               \
  int __aeabi_##letter##cmp##name(type a, type b) { return compare(from_##type(a), from_##type(b), unordered) test; }
#define UNEQUAL(type, mode)
#else
#define NAME(arm, other) __##other
#define ORDER(type, letter, mode, name, unordered, test)                                                               \
  long __##name##mode##2(type a, type b) { return compare(from_##type(a), from_##type(b), unordered); }
#define UNEQUAL(type, mode) ORDER(type, , mode, ne, 1, != 0)
#endif

#define ROUTINES(type, letter, mode)                                                                                   \
  type NAME(letter##add, add##mode##3)(type a, type b) { return to_##type(add(from_##type(a), from_##type(b))); }      \
  type NAME(letter##sub, sub##mode##3)(type a, type b) { return to_##type(subtract(from_##type(a), from_##type(b))); } \
  type NAME(letter##mul, mul##mode##3)(type a, type b) { return to_##type(multiply(from_##type(a), from_##type(b))); } \
  type NAME(letter##div, div##mode##3)(type a, type b) { return to_##type(divide(from_##type(a), from_##type(b))); }   \
  ORDER(type, letter, mode, eq, 1, == 0)                                                                               \
  ORDER(type, letter, mode, lt, 1, < 0)                                                                                \
  ORDER(type, letter, mode, le, 1, <= 0)                                                                               \
  ORDER(type, letter, mode, gt, -1, > 0)                                                                               \
  ORDER(type, letter, mode, ge, -1, >= 0)                                                                              \
  UNEQUAL(type, mode)                                                                                                  \
  long NAME(letter##cmpun, unord##mode##2)(type a, type b) { return compare(from_##type(a), from_##type(b), 2) == 2; } \
  i32 NAME(letter##2iz, fix##mode##si)(type a) { return to_integer(from_##type(a)); }                                  \
  u32 NAME(letter##2uiz, fixuns##mode##si)(type a) { return to_integer(from_##type(a)); }                              \
  i64 NAME(letter##2lz, fix##mode##di)(type a) { return to_integer(from_##type(a)); }                                  \
  u64 NAME(letter##2ulz, fixuns##mode##di)(type a) { return to_integer(from_##type(a)); }                              \
  type NAME(i2##letter, floatsi##mode)(word a) { return to_##type(from_signed((i32)a)); }                              \
  type NAME(ui2##letter, floatunsi##mode)(word a) { return to_##type(from_signed((u32)a)); }                           \
  type NAME(l2##letter, floatdi##mode)(i64 a) { return to_##type(from_signed(a)); }                                    \
  type NAME(ul2##letter, floatundi##mode)(u64 a) { return to_##type(finite(0, a, 0)); }

ROUTINES(float, f, sf)
ROUTINES(double, d, df)

double NAME(f2d, extendsfdf2)(float a) { return to_double(from_float(a)); }
float NAME(d2f, truncdfsf2)(double a) { return to_float(from_double(a)); }

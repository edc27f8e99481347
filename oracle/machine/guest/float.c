// The floating-point routines that llc's code calls, and the functions of libm whose results are exact.
//
// A section tells the linker's side which group a routine is in. Code that passes floats, or halves, in other
// registers than these expect does not get the group.
#include "number.h"

#pragma clang section text = ".text.float"
#define TAKES_HALF __attribute__((section(".text.half")))

// Each format has a type for arguments and one for results, and conversions between those and its bits.
#define CARRIER(f, type, bits)                                                                                         \
  typedef type f##_in, f##_out;                                                                                        \
  static inline u128 f##_bits(type x) { return __builtin_bit_cast(bits, x); }                                          \
  static inline type f##_value(u128 x) { return __builtin_bit_cast(type, (bits)x); }

CARRIER(sf, float, u32)
CARRIER(df, double, u64)
#if defined __x86_64__
CARRIER(tf, __float128, u128)
typedef long double xf_in, xf_out;
static inline u128 xf_bits(long double x) { return (union { long double x; u128 bits; }){x}.bits << 48 >> 48; }
static inline long double xf_value(u128 x) { return (union { u128 bits; long double x; }){x}.x; }
#elif !defined __arm__
CARRIER(tf, long double, u128)
#endif

// A half travels in the low bits of a float's register. Releases disagree on whether a result does, so it goes there
// and in an integer register too.
typedef float hf_in;
static inline u128 hf_bits(float x) { return (u16)sf_bits(x); }
#if defined __x86_64__ || defined __riscv
typedef struct {
  word integer;
  float boxed;
} hf_out, bf_out;
static inline hf_out hf_value(u128 x) { return (hf_out){x, sf_value(x | 0xffff0000)}; }
#else
typedef float hf_out, bf_out;
static inline hf_out hf_value(u128 x) { return sf_value(x); }
#endif
#define bf_value hf_value

#define UNARY(name, f, how)                                                                                            \
  f##_out name(f##_in a) { return f##_value(__lockstep_operate(how, f, f##_bits(a), 0)); }
#define BINARY(name, f, how)                                                                                           \
  f##_out name(f##_in a, f##_in b) { return f##_value(__lockstep_operate(how, f, f##_bits(a), f##_bits(b))); }
#define ORDER(name, f, unordered, test)                                                                                \
  long name(f##_in a, f##_in b) { return __lockstep_compare(f, f##_bits(a), f##_bits(b), unordered) test; }
#define CONVERT(name, from, to)                                                                                        \
  to##_out name(from##_in a) { return to##_value(__lockstep_convert(to, from, from##_bits(a))); }
#define FIX(name, f, type)                                                                                             \
  type name(f##_in a) { return __lockstep_to_integer(f, f##_bits(a)); }
#define FLOAT(name, f, passed, type)                                                                                   \
  f##_out name(passed a) { return f##_value(__lockstep_from_integer(f, (type)a, (type)-1 < 0)); }
#define NEAREST(name, f, type, how)                                                                                    \
  type name(f##_in a) { return __lockstep_to_integer(f, __lockstep_operate(how, f, f##_bits(a), 0)); }

#define LIBM(f, suffix)                                                                                                \
  UNARY(sqrt##suffix, f, SQUARE_ROOT)                                                                                  \
  UNARY(fabs##suffix, f, ABSOLUTE)                                                                                     \
  UNARY(floor##suffix, f, FLOOR)                                                                                       \
  UNARY(ceil##suffix, f, CEILING)                                                                                      \
  UNARY(trunc##suffix, f, TRUNCATE)                                                                                    \
  UNARY(round##suffix, f, ROUND)                                                                                       \
  UNARY(roundeven##suffix, f, ROUND_EVEN)                                                                              \
  BINARY(fmod##suffix, f, MODULO)                                                                                      \
  BINARY(fmin##suffix, f, MINIMUM)                                                                                     \
  BINARY(fmax##suffix, f, MAXIMUM)                                                                                     \
  BINARY(copysign##suffix, f, COPY_SIGN)                                                                               \
  NEAREST(lround##suffix, f, long, ROUND)                                                                              \
  NEAREST(llround##suffix, f, i64, ROUND)                                                                              \
  NEAREST(lrint##suffix, f, long, ROUND_EVEN)                                                                          \
  NEAREST(llrint##suffix, f, i64, ROUND_EVEN)                                                                          \
  f##_out fma##suffix(f##_in a, f##_in b, f##_in c) {                                                                  \
    return f##_value(__lockstep_multiply_add(f, f##_bits(a), f##_bits(b), f##_bits(c)));                               \
  }                                                                                                                    \
  f##_out ldexp##suffix(f##_in a, word n) { return f##_value(__lockstep_scale(f, f##_bits(a), n)); }                   \
  f##_out frexp##suffix(f##_in a, int *n) { return f##_value(__lockstep_fraction(f, f##_bits(a), n)); }                \
  ALIAS(rint##suffix, roundeven##suffix);                                                                              \
  ALIAS(nearbyint##suffix, roundeven##suffix);                                                                         \
  ALIAS(scalbn##suffix, ldexp##suffix);                                                                                \
  ALIAS(fminimum_num##suffix, fmin##suffix);                                                                           \
  ALIAS(fmaximum_num##suffix, fmax##suffix);

LIBM(sf, f)
LIBM(df, )

#ifdef __arm__
// These take their operands in integer registers under every ABI, and so belong to no group.
#pragma clang section text = ""
enum { soft_hf = hf, soft_sf = sf, soft_df = df };
CARRIER(soft_sf, u32, u32)
CARRIER(soft_df, u64, u64)
typedef u32 soft_hf_in, soft_hf_out;
static inline u128 soft_hf_bits(u32 x) { return (u16)x; }
static inline u32 soft_hf_value(u128 x) { return x; }

#define AEABI(x, f)                                                                                                    \
  BINARY(__aeabi_##x##add, f, ADD)                                                                                     \
  BINARY(__aeabi_##x##sub, f, SUBTRACT)                                                                                \
  BINARY(__aeabi_##x##mul, f, MULTIPLY)                                                                                \
  BINARY(__aeabi_##x##div, f, DIVIDE)                                                                                  \
  ORDER(__aeabi_##x##cmpeq, f, 1, == 0)                                                                                \
  ORDER(__aeabi_##x##cmplt, f, 1, < 0)                                                                                 \
  ORDER(__aeabi_##x##cmple, f, 1, <= 0)                                                                                \
  ORDER(__aeabi_##x##cmpgt, f, -1, > 0)                                                                                \
  ORDER(__aeabi_##x##cmpge, f, -1, >= 0)                                                                               \
  ORDER(__aeabi_##x##cmpun, f, 2, == 2)                                                                                \
  FIX(__aeabi_##x##2iz, f, i32)                                                                                        \
  FIX(__aeabi_##x##2uiz, f, u32)                                                                                       \
  FIX(__aeabi_##x##2lz, f, i64)                                                                                        \
  FIX(__aeabi_##x##2ulz, f, u64)                                                                                       \
  FLOAT(__aeabi_i2##x, f, word, i32)                                                                                   \
  FLOAT(__aeabi_ui2##x, f, word, u32)                                                                                  \
  FLOAT(__aeabi_l2##x, f, u64, i64)                                                                                    \
  FLOAT(__aeabi_ul2##x, f, u64, u64)                                                                                   \
  CONVERT(__aeabi_##x##2h, f, soft_hf)

AEABI(f, soft_sf)
AEABI(d, soft_df)
CONVERT(__aeabi_f2d, soft_sf, soft_df)
CONVERT(__aeabi_d2f, soft_df, soft_sf)
CONVERT(__aeabi_h2f, soft_hf, soft_sf)
ALIAS(__gnu_h2f_ieee, __aeabi_h2f);
ALIAS(__gnu_f2h_ieee, __aeabi_f2h);
#else

#if __SIZEOF_POINTER__ == 8
#define WIDEST(f, group)                                                                                               \
  group FIX(__fix##f##ti, f, __int128)                                                                                 \
  group FIX(__fixuns##f##ti, f, unsigned __int128)                                                                     \
  FLOAT(__floatti##f, f, __int128, i128)                                                                               \
  FLOAT(__floatunti##f, f, __int128, u128)
#else
#define WIDEST(f, group)
#endif

#define INTEGERS(f, group)                                                                                             \
  group FIX(__fix##f##si, f, i32)                                                                                      \
  group FIX(__fixuns##f##si, f, u32)                                                                                   \
  group FIX(__fix##f##di, f, i64)                                                                                      \
  group FIX(__fixuns##f##di, f, u64)                                                                                   \
  FLOAT(__floatsi##f, f, word, i32)                                                                                    \
  FLOAT(__floatunsi##f, f, word, u32)                                                                                  \
  FLOAT(__floatdi##f, f, u64, i64)                                                                                     \
  FLOAT(__floatundi##f, f, u64, u64)                                                                                   \
  WIDEST(f, group)

#define CONVERSIONS(f)                                                                                                 \
  INTEGERS(f, )                                                                                                        \
  TAKES_HALF CONVERT(__extendhf##f##2, hf, f)                                                                          \
  CONVERT(__trunc##f##hf2, f, hf)                                                                                      \
  CONVERT(__trunc##f##bf2, f, bf)

#define ARITHMETIC(f)                                                                                                  \
  CONVERSIONS(f)                                                                                                       \
  BINARY(__add##f##3, f, ADD)                                                                                          \
  BINARY(__sub##f##3, f, SUBTRACT)                                                                                     \
  BINARY(__mul##f##3, f, MULTIPLY)                                                                                     \
  BINARY(__div##f##3, f, DIVIDE)                                                                                       \
  ORDER(__le##f##2, f, 1, )                                                                                            \
  ORDER(__ge##f##2, f, -1, )                                                                                           \
  ORDER(__unord##f##2, f, 2, == 2)                                                                                     \
  ALIAS(__eq##f##2, __le##f##2);                                                                                       \
  ALIAS(__ne##f##2, __le##f##2);                                                                                       \
  ALIAS(__lt##f##2, __le##f##2);                                                                                       \
  ALIAS(__gt##f##2, __ge##f##2);

#define WIDER(narrow, wide) CONVERT(__extend##narrow##wide##2, narrow, wide) CONVERT(__trunc##wide##narrow##2, wide, narrow)

ARITHMETIC(sf)
ARITHMETIC(df)
ARITHMETIC(tf)
INTEGERS(hf, TAKES_HALF)
WIDER(sf, df)
WIDER(sf, tf)
WIDER(df, tf)
float __gnu_h2f_ieee(word a) { return sf_value(__lockstep_convert(sf, hf, (u16)a)); }
u16 __gnu_f2h_ieee(float a) { return __lockstep_convert(hf, sf, sf_bits(a)); }

#ifdef __x86_64__
CONVERSIONS(xf)
WIDER(xf, tf)
LIBM(xf, l)
LIBM(tf, f128)
#else
LIBM(tf, l)
#endif
#endif

// IEEE 754 arithmetic in software for every format, rounding to nearest even. Operands are bit patterns.
#pragma once
#include "guest.h"

typedef unsigned _BitInt(128) u128;
typedef signed _BitInt(128) i128;

// The formats, by the names that the run-time routines give them: half, bfloat, float, double, x86_fp80 and fp128.
enum { hf, bf, sf, df, xf, tf };
typedef int format;

enum operation {
  ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO, MINIMUM, MAXIMUM, COPY_SIGN, // of two operands
  SQUARE_ROOT, ABSOLUTE, FLOOR, CEILING, TRUNCATE, ROUND, ROUND_EVEN,   // of one
};

u128 __lockstep_operate(enum operation, format, u128 a, u128 b);
u128 __lockstep_multiply_add(format, u128 a, u128 b, u128 c);
u128 __lockstep_convert(format to, format from, u128 a);
u128 __lockstep_scale(format, u128 a, int exponent);
u128 __lockstep_fraction(format, u128 a, int *exponent);
int __lockstep_compare(format, u128 a, u128 b, int if_unordered);
u128 __lockstep_from_integer(format, u128 a, int is_signed);
// Out of range, the conversion is poison and any result will do.
u128 __lockstep_to_integer(format, u128 a);

package dag

import "math/bits"

// Integers are held zero-extended in a uint64, with their width beside them.

func lowBits(n int) uint64 {
	if n <= 0 {
		return 0
	}
	return ^uint64(0) >> (64 - min(n, 64))
}

// highBits returns the top n bits of an integer of the given width.
func highBits(n, width int) uint64 { return lowBits(width) &^ lowBits(width-n) }

func signExtend(v uint64, width int) int64 { return int64(v<<(64-width)) >> (64 - width) }

func leadingZeros(v uint64, width int) int { return width - bits.Len64(v) }

func leadingOnes(v uint64, width int) int { return leadingZeros(^v&lowBits(width), width) }

func trailingZeros(v uint64, width int) int { return min(bits.TrailingZeros64(v), width) }

func isPow2(v uint64) bool { return v != 0 && v&(v-1) == 0 }

func isMask(v uint64) bool { return v != 0 && v&(v+1) == 0 }

func isShiftedMask(v uint64) bool { return v != 0 && isMask(v|(v-1)) }

func subset(a, b uint64) bool { return a&^b == 0 }

func log2(v uint64) int { return bits.Len64(v) - 1 }

func rotateLeft(v uint64, amount, width int) uint64 {
	amount %= width
	return (v<<amount | v>>(width-amount)) & lowBits(width)
}

// Cond is an integer comparison.
type Cond uint8

// The comparisons. Those without U are signed.
const (
	EQ Cond = iota + 1
	NE
	LT
	GE
	GT
	LE
	ULT
	UGE
	UGT
	ULE
)

func (c Cond) String() string {
	return [...]string{"", "eq", "ne", "lt", "ge", "gt", "le", "ult", "uge", "ugt", "ule"}[c]
}

// Inverse holds exactly when c does not.
func (c Cond) Inverse() Cond { return ((c - 1) ^ 1) + 1 }

// Swapped is the same comparison with its operands exchanged.
func (c Cond) Swapped() Cond { return [...]Cond{0, EQ, NE, GT, LE, LT, GE, UGT, ULE, ULT, UGE}[c] }

// IsEquality reports whether c is EQ or NE.
func (c Cond) IsEquality() bool { return c == EQ || c == NE }

func (c Cond) isSigned() bool { return c >= LT && c <= LE }

func (c Cond) unsigned() Cond {
	if c.isSigned() {
		return c + ULT - LT
	}
	return c
}

func (c Cond) holds(x, y uint64, width int) bool {
	if c.isSigned() {
		x, y = x^1<<(width-1), y^1<<(width-1)
	}
	switch c.unsigned() {
	case EQ:
		return x == y
	case NE:
		return x != y
	case ULT:
		return x < y
	case UGE:
		return x >= y
	case UGT:
		return x > y
	}
	return x <= y
}

// foldBinary computes x op y. It fails where the result is undefined or op is not binary arithmetic.
func foldBinary(op Op, x, y uint64, width int) (v uint64, ok bool) {
	sx, sy := signExtend(x, width), signExtend(y, width)
	if op.isShift() && y >= uint64(width) || op >= SDiv && op <= URem && y == 0 {
		return 0, false
	}
	switch op {
	case Add:
		v = x + y
	case Sub:
		v = x - y
	case Mul:
		v = x * y
	case MulHiU, MulHiS:
		hi, lo := bits.Mul64(x, y)
		v = hi<<(64-width) | lo>>width
		if op == MulHiS {
			v -= uint64(sx>>63)&y + uint64(sy>>63)&x
		}
	case SDiv:
		v = uint64(sx / sy)
	case UDiv:
		v = x / y
	case SRem:
		v = uint64(sx % sy)
	case URem:
		v = x % y
	case And:
		v = x & y
	case Or:
		v = x | y
	case Xor:
		v = x ^ y
	case Shl:
		v = x << y
	case Srl:
		v = x >> y
	case Sra:
		v = uint64(sx >> y)
	case Rotl:
		v = rotateLeft(x, int(y%uint64(width)), width)
	case Rotr:
		v = rotateLeft(x, width-int(y%uint64(width)), width)
	case SMin:
		v = uint64(min(sx, sy))
	case SMax:
		v = uint64(max(sx, sy))
	case UMin:
		v = min(x, y)
	case UMax:
		v = max(x, y)
	default:
		return 0, false
	}
	return v & lowBits(width), true
}

// foldUnary computes op on x, which has the given width. The caller cuts the result to its own width.
func foldUnary(op Op, x uint64, width int) (v uint64, ok bool) {
	switch op {
	case ZExt, AnyExt, Trunc, Freeze:
		return x, true
	case SExt:
		return uint64(signExtend(x, width)), true
	case Abs:
		s := signExtend(x, width)
		return uint64(max(s, -s)), true
	case Bswap:
		return bits.ReverseBytes64(x) >> (64 - width), true
	case BitReverse:
		return bits.Reverse64(x) >> (64 - width), true
	case Ctlz:
		return uint64(leadingZeros(x, width)), true
	case Cttz:
		return uint64(trailingZeros(x, width)), true
	}
	return 0, false
}

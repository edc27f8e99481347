package ir

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// parseFloat returns the bit pattern of a literal, if the type holds it exactly.
func parseFloat(text string, t *Type) (Int, bool) {
	digits, isHex := strings.CutPrefix(text, "0x")
	if isHex && digits != "" && digits[0] == hexLetter(t) {
		return parseOwnHex(digits[1:], t)
	}
	var bits uint64
	if isHex {
		var err error
		if bits, err = strconv.ParseUint(digits, 16, 64); err != nil {
			return Int{}, false
		}
	} else {
		x, err := strconv.ParseFloat(text, 64)
		if err != nil && !math.IsInf(x, 0) || !strings.Contains(text, ".") || strings.ContainsAny(text, "_xX") {
			return Int{}, false
		}
		bits = math.Float64bits(x)
	}
	switch t {
	case Double:
		return NewUint(64, bits), true
	case Float:
		return narrowFloat(bits, 8, 23)
	case Half:
		return narrowFloat(bits, 5, 10)
	case BFloat:
		return narrowFloat(bits, 8, 7)
	}
	return Int{}, false
}

// hexLetter returns the letter after 0x for a type that is written in its own format, not as a double.
func hexLetter(t *Type) byte {
	switch t {
	case Half:
		return 'H'
	case BFloat:
		return 'R'
	case X86FP80:
		return 'K'
	case FP128:
		return 'L'
	case PPCFP128:
		return 'M'
	}
	return 0
}

func parseOwnHex(digits string, t *Type) (Int, bool) {
	if t.Bits == 128 && len(digits) >= 16 { // the low word is written first
		digits = digits[16:] + digits[:16]
	} else if t.Bits == 128 {
		digits += "0000000000000000"
	}
	n, ok := new(big.Int).SetString(digits, 16)
	if !ok || n.Sign() < 0 || n.BitLen() > t.Bits {
		return Int{}, false
	}
	return wrap(t.Bits, n), true
}

// narrowFloat converts a double's bits to a smaller format, keeping a NaN's payload, and reports whether that is exact.
func narrowFloat(bits uint64, exponentBits, fractionBits int) (Int, bool) {
	exponent, fraction := int(bits>>52&0x7FF), bits&(1<<52-1)
	top, dropped := 1<<exponentBits-1, 52-fractionBits
	switch {
	case exponent == 0x7FF:
		exponent = top
	case exponent == 0:
		dropped = 63
	default:
		if exponent += top/2 - 1023; exponent >= top {
			return Int{}, false
		}
		if exponent <= 0 {
			fraction, dropped, exponent = fraction|1<<52, min(63, dropped+1-exponent), 0
		}
	}
	pattern := bits>>63<<(exponentBits+fractionBits) | uint64(exponent)<<fractionBits | fraction>>dropped
	return NewUint(1+exponentBits+fractionBits, pattern), fraction&(1<<dropped-1) == 0
}

func appendFloat(out []byte, t *Type, pattern Int) []byte {
	bits := pattern.Uint64()
	switch t.Bits {
	case 16:
		return fmt.Appendf(out, "0x%c%04X", hexLetter(t), bits)
	case 80:
		return fmt.Appendf(out, "0xK%04X%016X", pattern.LShr(64).Uint64(), bits)
	case 128:
		return fmt.Appendf(out, "0x%c%016X%016X", hexLetter(t), bits, pattern.LShr(64).Uint64())
	case 32:
		if bits>>23&0xFF == 0xFF { // the processor would quiet a signalling NaN
			bits = bits>>31<<63 | 0x7FF<<52 | bits&(1<<23-1)<<29
		} else {
			bits = math.Float64bits(float64(math.Float32frombits(uint32(bits))))
		}
	}
	if x := math.Float64frombits(bits); !math.IsInf(x, 0) && !math.IsNaN(x) {
		decimal := strconv.FormatFloat(x, 'e', 6, 64)
		if back, _ := strconv.ParseFloat(decimal, 64); back == x {
			return append(out, decimal...)
		}
	}
	return fmt.Appendf(out, "0x%X", bits)
}

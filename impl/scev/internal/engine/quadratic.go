package engine

import (
	"math/big"
	"slices"

	"github.com/lockstep-fuzz/lockstep/impl/analysis"
	"github.com/lockstep-fuzz/lockstep/impl/ir"
)

// parabola is a*n*n + b*n + c over the integers.
type parabola struct{ a, b, c *big.Int }

// doubled returns twice the recurrence {c,+,m,+,n} of constants, modulo 2^(width+1).
func doubled(rec *Node) parabola {
	wide := rec.Width + 1
	c, m, n := rec.Ops[0].Int.SExt(wide), rec.Ops[1].Int.SExt(wide), rec.Ops[2].Int.SExt(wide)
	return parabola{n.Signed(), m.Shl(1).Sub(n).Signed(), c.Shl(1).Signed()}
}

func (p parabola) at(n *big.Int) *big.Int {
	v := new(big.Int).Mul(p.a, n)
	return v.Add(v.Mul(v.Add(v, p.b), n), p.c)
}

// turn returns the last n before the vertex; it is negative if the vertex is.
func (p parabola) turn() *big.Int {
	return new(big.Int).Div(new(big.Int).Neg(p.b), new(big.Int).Lsh(p.a, 1))
}

// firstCrossing returns the least n at which the parabola meets or has passed a multiple of 2^bits. It returns nil
// if that happens only between two integers.
func (p parabola) firstCrossing(bits int) *big.Int {
	if p.a.Sign() < 0 {
		p = parabola{new(big.Int).Neg(p.a), new(big.Int).Neg(p.b), new(big.Int).Neg(p.c)}
	}
	period := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	if p.c = new(big.Int).Mod(p.c, period); p.c.Sign() == 0 {
		return p.c
	}
	square, product := new(big.Int).Mul(p.b, p.b), new(big.Int).Mul(p.a, p.c)
	if p.b.Sign() < 0 && square.Cmp(product.Lsh(product, 2)) >= 0 { // it dips to zero
		end := p.turn()
		n := search(end.Add(end, big.NewInt(1)), func(n *big.Int) bool { return p.at(n).Sign() <= 0 })
		return pick(p.at(n).Sign() <= 0, n, nil)
	}
	return search(new(big.Int).Lsh(period, 2), func(n *big.Int) bool { return p.at(n).Cmp(period) >= 0 })
}

// search returns the least n below end from which on reached holds, or else end.
func search(end *big.Int, reached func(*big.Int) bool) *big.Int {
	low, high, middle := new(big.Int), new(big.Int).Set(end), new(big.Int)
	for low.Cmp(high) < 0 {
		if middle.Rsh(middle.Add(low, high), 1); reached(middle) {
			high.Set(middle)
		} else {
			low.Add(middle, big.NewInt(1))
		}
	}
	return low
}

func (p parabola) value(n *big.Int, width int) ir.Int {
	v := p.at(n)
	return ir.BigInt(width, v.Rsh(v, 1))
}

// quadraticCount gives the count the recurrence's width, or three times the coefficients' if it needs more.
func (e *Engine) quadraticCount(n *big.Int, width int) *Node {
	if !e.trace.Record(ruleQuadraticCount, n != nil) {
		return nil
	}
	return e.constant(ir.BigInt(pick(width > 1 && n.BitLen() <= width, width, 3*(width+1)), n))
}

// quadraticZero finds the first zero of a quadratic recurrence, if it has not wrapped past zero before.
func (e *Engine) quadraticZero(rec *Node) *Node {
	if len(rec.Ops) != 3 || !allConstant(rec.Ops) {
		return nil
	}
	p := doubled(rec)
	n := p.firstCrossing(rec.Width + 1)
	return e.quadraticCount(pick(n != nil && p.value(n, rec.Width).IsZero(), n, nil), rec.Width)
}

// quadraticEscape finds when a quadratic recurrence that starts at zero first leaves a range.
func (e *Engine) quadraticEscape(rec *Node, stay analysis.Range) *Node {
	width := rec.Width
	if len(rec.Ops) != 3 || width == 1 {
		return nil
	}
	p := doubled(rec)
	inside := func(n *big.Int) bool { return stay.Contains(p.value(n, width)) }
	var exits []*big.Int
	for _, edge := range [...]ir.Int{stay.First().AddInt(-1), stay.Last().AddInt(1)} {
		shifted := parabola{p.a, p.b, new(big.Int).Lsh(edge.Neg().Signed(), 1)}
		for _, bits := range [...]int{width, width + 1} {
			n := shifted.firstCrossing(bits)
			if n == nil {
				return e.quadraticCount(nil, width)
			}
			if !inside(n) && inside(new(big.Int).Sub(n, big.NewInt(1))) {
				exits = append(exits, n)
			}
		}
	}
	if len(exits) == 0 {
		return e.quadraticCount(nil, width)
	}
	n := slices.MinFunc(exits, (*big.Int).Cmp)
	return e.quadraticCount(pick(p.staysBefore(n, stay), n, nil), width)
}

// staysBefore checks that the value is in the range in all iterations before n: one by one if they are few, and
// otherwise at the extremes, without any wrapping.
func (p parabola) staysBefore(n *big.Int, stay analysis.Range) bool {
	const fewBits = 10
	if n.BitLen() <= fewBits {
		for i := range n.Int64() {
			if !stay.Contains(p.value(big.NewInt(i), stay.Width())) {
				return false
			}
		}
		return true
	}
	low, high := new(big.Int).Neg(stay.First().Neg().Unsigned()), stay.Last().Unsigned()
	turn, one := p.turn(), big.NewInt(1)
	last, after, ahead := new(big.Int).Sub(n, one), new(big.Int).Add(turn, one), new(big.Int).Sub(turn, one)
	for _, i := range [...]*big.Int{last, ahead, turn, after} {
		v := p.at(i)
		if v.Rsh(v, 1); i.Sign() >= 0 && i.Cmp(n) < 0 && (v.Cmp(low) < 0 || v.Cmp(high) > 0) {
			return false
		}
	}
	return true
}

package dag

// amountOf returns the amount of a shift, if known bits fix it and it is in range.
func (d *demand) amountOf(n *Node, depth int) (amount int, ok bool) {
	k := d.Known(n.Y(), depth)
	return int(k.One), k.Zero|k.One == n.Y().ones() && k.One < uint64(n.Bits())
}

// onlySignCopies reports whether all the given bits of x, after a left shift, are copies of its sign.
func (d *demand) onlySignCopies(x *Node, bits uint64, shifted, depth int) bool {
	return d.signBits(x, depth)-shifted >= x.Bits()-trailingZeros(bits, x.Bits())
}

func (d *demand) shiftLeft(n *Node, bits uint64, below int) Known {
	x := n.X()
	amount, ok := d.amountOf(n, below)
	if !ok {
		if low := lowBits(log2(bits) + 1); low != n.ones() {
			d.visit(x, low, below)
		}
		if most := d.Known(n.Y(), below).max(n.Y().Bits()); most < uint64(n.Bits()) &&
			d.onlySignCopies(x, bits, int(most), below) {
			d.rewrite(n, x)
		}
		return Known{}
	}
	if amount == 0 {
		return d.rewrite(n, x)
	}
	if v, inner, ok := x.shiftBy(Srl); ok && bits&lowBits(amount) == 0 {
		return d.rewrite(n, d.move(v, amount-inner))
	}
	if x.Op == AnyExt {
		narrow := x.X()
		if narrow.Type == d.register() && amount < narrow.Bits() && subset(bits, narrow.ones()) {
			return d.rewrite(n, d.Unary(AnyExt, n.Type, d.shift(Shl, narrow, amount)))
		}
		v, inner, ok := narrow.shiftBy(Srl)
		if ok && x.OneUse() && narrow.OneUse() && inner < amount && bits&lowBits(amount) == 0 &&
			log2(bits) < narrow.Bits()-inner+amount {
			return d.rewrite(n, d.shift(Shl, d.Unary(AnyExt, n.Type, v), amount-inner))
		}
	}
	k := d.visit(x, bits>>amount, below)
	d.bypassOperands(n, below, bits>>amount)
	if !d.found() && d.onlySignCopies(x, bits, amount, below) {
		return d.rewrite(n, x)
	}
	return knownShift(n, k, exactly(uint64(amount), n.Y().Bits()))
}

// shiftedOut returns the bits that a right shift needs of its operand.
func shiftedOut(n *Node, bits uint64, amount int) uint64 {
	if n.has(Exact) {
		return bits<<amount | lowBits(amount)
	}
	return bits << amount
}

func (d *demand) shiftRight(n *Node, bits uint64, below int) Known {
	x, width := n.X(), n.Bits()
	amount, ok := d.amountOf(n, below)
	if !ok {
		return d.Known(n, below-1)
	}
	if amount == 0 {
		return d.rewrite(n, x)
	}
	topIgnored := leadingZeros(bits, width) >= amount
	if v, inner, ok := x.shiftBy(Shl); ok && topIgnored {
		return d.rewrite(n, d.move(v, inner-amount))
	}
	if v, inner, ok := x.shiftBy(Sra); ok && topIgnored && x.OneUse() {
		return d.rewrite(n, d.shift(Sra, v, min(inner+amount, width-1)))
	}
	needed := shiftedOut(n, bits, amount)
	k := d.visit(x, needed, below)
	d.bypassOperands(n, below, needed)
	if !d.found() && topIgnored && d.onlySignCopies(x, bits, 0, below) {
		return d.rewrite(n, x)
	}
	return k.shift(Srl, amount, width)
}

func (d *demand) shiftSigned(n *Node, bits uint64, below int) Known {
	x, width := n.X(), n.Bits()
	if d.onlySignCopies(x, bits, 0, below) {
		return d.rewrite(n, x)
	}
	if bits == 1 {
		return d.rewrite(n, d.Binary(Srl, x, n.Y()))
	}
	amount, ok := d.amountOf(n, below)
	if !ok {
		return Known{}
	}
	if amount == 0 {
		return d.rewrite(n, x)
	}
	if v, inner, ok := x.shiftBy(Shl); ok && inner == amount {
		if d.Phase < AfterOps || isRound(width-amount) {
			return d.rewrite(n, d.InReg(SExtInReg, v, width-amount))
		}
		if d.SignBits(v) > amount {
			return d.rewrite(n, v)
		}
	}
	needed, topIgnored := shiftedOut(n, bits, amount), leadingZeros(bits, width) >= amount
	if !topIgnored {
		needed |= n.signBit()
	}
	k := d.visit(x, needed, below)
	switch {
	case d.found():
	case topIgnored || k.Zero&n.signBit() != 0:
		d.rewrite(n, d.Flagged(Srl, x, n.Y(), n.Flags&Exact))
	case isPow2(bits):
		d.rewrite(n, d.shift(Srl, x, width-1-log2(bits)))
	}
	d.bypassOperands(n, below, needed)
	return k.shift(Sra, amount, width)
}

func (d *demand) rotate(n *Node, bits uint64, below int) Known {
	x, width := n.X(), n.Bits()
	if d.signBits(x, below) == width {
		return d.rewrite(n, x)
	}
	if n.Y().IsConst() {
		left := int(n.Y().Imm % uint64(width))
		if n.Op == Rotr {
			left = (width - left) % width
		}
		d.visit(x, rotateLeft(bits, width-left, width), below)
		switch {
		case d.found():
		case trailingZeros(bits, width) >= left:
			d.rewrite(n, d.shift(Shl, x, left))
		case leadingZeros(bits, width) >= width-left:
			d.rewrite(n, d.shift(Srl, x, width-left))
		}
	}
	if isPow2(uint64(width)) {
		d.visit(n.Y(), uint64(width-1), below)
	}
	return Known{}
}

func (d *demand) funnel(n *Node, bits uint64, below int) (k Known) {
	width := n.Bits()
	if left, ok := funnelAmount(n); ok && left != 0 {
		ofX, ofY := bits>>left, bits<<(width-left)
		x, y := d.visit(n.X(), ofX, below), d.visit(n.Y(), ofY, below)
		k = knownLogic(Or, x.shift(Shl, left, width), y.shift(Srl, width-left, width))
		d.bypassOperands(n, below, ofX, ofY)
	}
	if isPow2(uint64(width)) {
		d.visit(n.Args[2], uint64(width-1), below)
	}
	return k
}

package armgen

// An idiom is an expression that some combine or instruction pattern looks for, written in prefix form. Equal parts
// of one idiom are one value, and operations on constants are folded.
//
//	x y z   any operands                   c d   any conditions            load   a loaded value
//	a b     constant shift amounts         B     one of whole bytes        n      a variable amount
//	k l     immediates                     s t   small numbers             f      a multiplier
//	m M     fields of contiguous bits      L     a field from bit 0        P      one bit
//	W       the width                      T     the width less one        H      the upper half's bits
//	S       the scale of an index
//
// Operations are spelt as in IR, or name one of the [families]. The operand of trunc is wider and that of zext and sext
// is narrower; zlow and slow extend a value's low bits, z16 and s16 its low halfword. A test stands for 0 or 1, or -1.
// "oddly" works at a width that no register has, "narrowly" at a small one, and "recast" passes through other widths.
var valueIdioms = []idiomGroup{
	{"operand idioms", 14, parseIdioms(`
		(alu (shift y b) (and (lshr x a) (shl L S)))
		(add (mul y f) (and (lshr x a) (shl L S)))
		(plus (mul y f) (shl (and (lshr x a) L) S))
		(alu y (mul x f))
		(alu (mul x f) (mul y f))
		(mul (logic y (not (mul x f))) (not (mul x f)))
		(alu (logic y (not (shift x a))) (not (shift x a)))
		(select (equal y (neg (mul x f))) z (neg (mul x f)))
		(select (test y (mul x f)) z (mul x f))`)},
	{"odd width idioms", 4, parseIdioms(`
		(oddly (rotl (rotr x a) b))
		(oddly (funnel x y z))
		(oddly (overflows x s))
		(oddly (saturating x s))
		(oddly (divide x s))
		(oddly (less k (plus l s)))
		(oddly (less (plus x s) k))
		(narrowly (test (recast x) s))`)},
	{"rotation idioms", 11, parseIdioms(`
		(join (shl x a) (lshr x (sub W a)))
		(join (and (shl x a) m) (and (lshr x (sub W a)) M))
		(or (shl (or x y) a) (lshr x (sub W a)))
		(join (shl x a) (lshr y (sub W a)))
		(join (shl x n) (lshr x (sub W n)))
		(join (shl x n) (lshr x (and (neg n) T)))
		(or (shl x n) (lshr (lshr y 1) (xor n T)))
		(or (mul x (shl f a)) (lshr (mul x f) (sub W a)))
		(or (add x x) (lshr x T))
		(or (shl (shl x b) a) (lshr (shl x b) (sub W a)))
		(rotate (rotate x a) b)
		(rotate x k)
		(and (rotate x a) m)
		(funnel x y k)
		(funnel x k y)
		(or (funnel x y a) (shift x a))
		(rotr (rotl x a) b)
		(ext (funnel x y z))
		(trunc (rotate x a))`)},
	{"byte idioms", 8, parseIdioms(`
		(half (join (shl x 8) (shr x 8)))
		(half (join (shl x B) (shr x B)))
		(join (and (shl x 8) 0xff00) (and (shr x 8) 0xff))
		(half (or (shl (and x 0xff) 8) (lshr (and x 0xff00) 8)))
		(or (and (shl x 8) 0xff00ff00) (and (lshr x 8) 0x00ff00ff))
		(or (or (and (shl x 8) 0xff00) (and (lshr x 8) 0xff)) (or (and (shl x 8) 0xff000000) (and (lshr x 8) 0xff0000)))
		(or (ashr (shl x 24) 16) (and (lshr x 8) 0xff))
		(shift (reverse x) B)
		(reverse (shift x B))
		(rotate (bswap x) 16)
		(reverse (shift (reverse x) a))
		(reverse (logic (reverse x) y))
		(and (reverse x) m)
		(ext (bswap x))`)},
	{"halfword idioms", 14, parseIdioms(`
		(or (and x H) (shr y a))
		(or (and x H) (shr y (or a 16)))
		(or (and x H) (and (shr y a) (not H)))
		(or (and x (not H)) (shl y (or a 16)))
		(or (and x (not H)) (and (shl y a) H))
		(or (shl x 16) (shr y (or a 16)))
		(or (and x (not H)) (and k H))
		(add x (low (rotate y B)))
		(add x (low (shr y B)))
		(low (rotate x B))
		(and (shr x B) 0x00ff00ff)
		(and (rotate x B) 0x00ff00ff)
		(add z (mul (s16 x) (ashr y 16)))
		(mul (ashr x 16) (shr y 16))`)},
	{"field idioms", 12, parseIdioms(`
		(join (and x (not m)) (and (shift y a) m))
		(or (and (or (and x (not m)) (and (shl y a) m)) (not M)) (and (shl y b) M))
		(or (and (or (and x (not P)) (and y P)) (not (shl P 1))) (and y (shl P 1)))
		(or (and x (not (shl L a))) (shl (and y L) a))
		(or (and x (not L)) (and (and y k) L))
		(or (and x (not m)) (and k m))
		(select (equal (and x P) 0) (and y (not m)) (or (and y (not m)) (and m k)))
		(or (and x z) (and y (not z)))
		(xor (and (xor x y) z) y)
		(shr (and x m) a)
		(slow (shr (shl x a) b))
		(and (shl x a) m)
		(and x (shift -1 n))
		(and (lshr x n) (sub (shl 1 n) 1))
		(shr (shl x n) n)
		(low (logic load (logic load x)))
		(ext (logic load k))
		(low (shr load B))
		(and (shr load a) m)`)},
	{"shift idioms", 11, parseIdioms(`
		(logic (logic (shift x a) y) (shift z a))
		(logic (shift x n) (shift y n))
		(shift (logic (shift x a) y) b)
		(alu y (alu (shl x a) (shl s a)))
		(shl (ext (shift x a)) b)
		(shl (zext (lshr x S)) S)
		(zext (shift (zext x) a))
		(shr (trunc (shr x a)) b)
		(ashr (add (shl x a) (shl k a)) a)
		(ashr (sub (shl k a) (shl x a)) a)
		(shift k n)
		(shift x (sub T n))
		(shift x (and y P))
		(shift x (and (shift y a) s))
		(shift x (select c a b))
		(trunc (shift (ext x) n))
		(shift x (or (and y (lshr T 1)) (lshr W 1)))
		(lshr (ctlz (and x P)) 5)
		(lshr (count x) a)
		(plus k (lshr (not x) T))
		(sub k (lshr (not x) T))
		(mul x (shl 1 n))
		(udiv x (shl P n))`)},
	{"sum idioms", 7, parseIdioms(`
		(add (mul (add x s) f) t)
		(add (mul (add x s) t) k)
		(add (not x) 1)
		(add (add (not x) y) 1)
		(add (sub x y) -1)
		(plus (plus x k) (plus y l))
		(sub (plus x y) (plus x z))
		(sub x (and x y))
		(xor (and x y) y)
		(logic (logic x y) (logic x (not y)))
		(plus x (shl (neg y) a))
		(sub z (mul x y))
		(plus z (ult (add x y) x))
		(plus (plus x y) c)
		(plus (sub x y) (ult x y))
		(add (and x y) (shr (xor x y) 1))
		(trunc (shr (add (add (ext x) (ext y)) (and s 1)) 1))
		(sub x (mul (divide x k) k))`)},
	{"product idioms", 4, parseIdioms(`
		(trunc (shr (mul (sext x) (sext y)) (lshr W 1)))
		(trunc (shr (mul (ext x) (ext y)) a))
		(plus z (trunc (shr (mul (sext x) (sext y)) (lshr W 1))))
		(trunc (shr (add (mul (sext x) (sext y)) 0x80000000) (lshr W 1)))
		(trunc (shr (mul (sext x) (sext (ashr y 16))) 16))
		(trunc (shr (mul (sext x) (sext (s16 y))) 16))
		(trunc (rotate (plus z (mul (ext x) (ext y))) a))
		(trunc (rotate (add (add (mul (zext x) (zext y)) (zext z)) (zext load)) a))
		(trunc (rotate (add z (sext (mul (s16 x) (s16 y)))) a))`)},
	{"clamp idioms", 7, parseIdioms(`
		(smin (smax x (not L)) L)
		(smax (smin (shift x a) L) (not L))
		(min (smax x 0) L)
		(select (sgt x L) L (select (slt x (not L)) (not L) x))
		(select (slt (select (sgt x 0) x 0) L) (select (sgt x 0) x 0) L)
		(select (less x k) k x)
		(select (less x y) x y)
		(extreme (extreme x k) l)
		(extreme x s)
		(sub (xor x (ashr x T)) (ashr x T))
		(xor (add x (ashr x T)) (ashr x T))
		(select (less x s) (neg x) x)
		(neg (abs x))
		(select (less x y) (sub y x) (sub x y))
		(abs (sub (ext x) (ext y)))
		(select (ugt x y) (sub x y) 0)
		(saturating x y)
		(saturating x k)
		(ext (saturating (plus x s) y))
		(saturating x (shl y s))
		(saturating-shift x n)`)},
	{"select idioms", 11, parseIdioms(`
		(select c (alu x y) x)
		(select c (alu x (shift y a)) x)
		(select c (shift x a) y)
		(alu x (select c y s))
		(alu k (select c l s))
		(select (unless c) x y)
		(select (both c d) x y)
		(select c (select d x y) y)
		(select c (alu x z) (alu y z))
		(select (bit z) (shift x n) (shift y n))
		(select (bit z) (alu x k) (alu y k))
		(select (slt x 0) k 0)
		(select (less x s) y 0)
		(select (sgt x -1) k (not k))
		(select c P 0)
		(select c k (plus k 1))
		(select c x (not x))
		(select c load load)
		(select (equal x 0) W (count x))
		(select (equal x y) x z)
		(select (equal x k) k y)
		(select (equal x y) 0 P)
		(select (equal (and x P) 0) 0 y)
		(select (test (sub x y) 0) (sub x y) z)
		(select (test x y) (sub x y) z)
		(plus (select (less x y) z 0) (test y x))
		(select (overflows x y) k (checked x y))
		(plus (checked x k) (overflows x k))
		(freeze (alu x y))`)},
}

// testIdioms are conditions. "both" joins two with and, or or xor, and "guarded" with a select.
var testIdioms = parseIdioms(`
		(equal (and x P) 0)
		(equal (and x P) P)
		(equal (and x m) (and k m))
		(equal (and (shift x a) m) 0)
		(equal (and x (shift k n)) 0)
		(equal (and load m) 0)
		(equal (logic x y) y)
		(equal (logic x (shift y a)) 0)
		(equal (rotate x y) (ashr s T))
		(equal (lshr x a) (and x (lshr -1 a)))
		(equal (low x) x)
		(equal (neg (shift x a)) y)
		(equal (plus x y) (plus x z))
		(equal (remainder x s) 0)
		(equal (remainder x k) 0)
		(equal (and x (sub x 1)) 0)
		(test (ctpop x) s)
		(test (plus x k) l)
		(test (plus x s) k)
		(test k (sub l x))
		(test (alu x y) 0)
		(test (shift x a) k)
		(test (low x) k)
		(test (ext x) (ext y))
		(test (select c k l) k)
		(test c s)
		(ult (add x P) (shl P 1))
		(ult (add x y) x)
		(narrowly (less (plus load s) k))
		(narrowly (less (plus x s) k))
		(narrowly (less k (plus l s)))
		(narrowly (test (alu (lshr x a) y) (low z)))
		(narrowly (test (recast x) s))
		(narrowly (test (zext (trunc (trunc (zext x)))) s))
		(bit x)
		(bit (shr x a))
		(both (equal x 0) (equal y 0))
		(both (less x 0) (less y 0))
		(both (equal x k) (equal x l))
		(both (test x y) (less x z))
		(guarded c d)
		(guarded (test x s) (test (plus y x) k))
		(unless c)
		(overflows x y)
		(overflows x s)
		(narrowly (overflows x s))`)

// families are the operations that stand for one of several. An idiom makes one choice for all its uses of a family.
var families = map[string][]string{
	"shift": {"shl", "shl", "lshr", "lshr", "ashr"}, "shr": {"lshr", "ashr"}, "plus": {"add", "sub"},
	"alu": {"add", "sub", "and", "or", "xor"}, "logic": {"and", "or", "xor"}, "join": {"or", "or", "or", "add", "xor"},
	"divide": {"udiv", "sdiv"}, "remainder": {"urem", "srem"},
	"ext": {"zext", "sext"}, "low": {"zlow", "slow"}, "half": {"z16", "s16"},
	"rotate": {"rotl", "rotr"}, "funnel": {"fshl", "fshr"}, "reverse": {"bswap", "bswap", "bitreverse"},
	"count": {"ctlz", "cttz"}, "min": {"smin", "umin"}, "extreme": {"smin", "smax", "umin", "umax"},
	"saturating": {"uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"}, "saturating-shift": {"ushl.sat", "sshl.sat"},
	"equal": {"eq", "ne"}, "less": {"ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"},
	"test": {"eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"},
}

// confusions are the families within which a slip exchanges an operation.
var confusions = []string{"shift", "alu", "ext", "low", "half", "rotate", "funnel", "extreme", "test"}

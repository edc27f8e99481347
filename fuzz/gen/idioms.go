package gen

// shapes are what an expression is nested of. A swarm may leave out those with a name.
var shapes = []Idioms{
	plainIdioms("", 26, `(alu x y) (alu x y) (alu x (shift y a)) (alu x (shift y a)) (alu x (mul y f)) (arith x y)`),
	plainIdioms("", 22, `(shift x a)`),
	plainIdioms("masks", 12, `(and x mask)`),
	plainIdioms("multiplies", 9, `(mul x f)`),
	plainIdioms("constants", 6, `(add x k) (add x k) (add x k) (or x k) (or x k) (xor x k) (xor x k) (sub k x)`),
	fields,
	rotations,
	plainIdioms("variable shifts", 5, `(shift x n)`),
	plainIdioms("complements", 4, `(not x) (not x) (neg x)`),
	plainIdioms("selects", 6, `(select c x y) (select c x y) (select c x y) (select c x k) (select c s x) c c`),
	plainIdioms("casts", 5, `(ext x) (ext x) (ext x) (low x) (trunc x)`),
	plainIdioms("merges", 4, `
		(or (and x (not m)) (and (shift y a) m))              (or (and x (not m)) (shift y a))
		(or (and x H) (and (shift y a) (not H)))              (or (and x (not H)) (shift y a))
		(or (and x H) (shift y a))                            (or (and x (not m)) (and y m))`),
	plainIdioms("loads", 3, `load`),
	plainIdioms("intrinsics", 2, `
		(extreme x y) (extreme x y) (smax (smin x L) (not L)) (smax (smin x L) 0) (reverse x) (reverse x) (abs x) (count x)`),
	plainIdioms("divisions", 1, `(divide x D) (divide x D) (remainder x D) (remainder x D) (udiv x (or y 1))`),
}

var fields = plainIdioms("fields", 9, `
		(and (keep (lshr x a)) m)                             (and (keep (shr x a)) m)
		(and (keep (shr x a)) m)                              (shr (keep (shl x a)) b)
		(ashr (keep (shl x a)) b)                             (shr (keep (and x (shl L a))) a)
		(low (shr x a))`)

// Two shifts of one value are a rotation, a byte swap or neither, depending on the amounts and on what is kept.
var rotations = plainIdioms("rotates", 5, `
		(rotate x a) (rotate x a) (rotate x a) (rotate x a) (funnel x y a) (funnel x y a) (rotate x y) (funnel x y z)
		(join (shl x a) (lshr x (sub W a)))                   (half (join (shl x a) (lshr x a)))`)

// Contenders are operands that some pattern wants to fold into its user, so that two of them compete.
var Contenders = []Idioms{
	plainIdioms("", 80, `
		(shift x a) (shift x a) (shift x a) (mul x f) (mul x f) (mul x f) (and (lshr x a) m) (and (lshr x a) m)
		(and (lshr x a) (shl L S)) (shift x n)`),
	plainIdioms("", 14, `(not (shift x a)) (not (mul x f)) (neg (mul x f)) (not (and (lshr x a) m)) (neg (shift x a))`),
	fields, rotations,
}

var plainTests = []Idioms{plainIdioms("", 1, `
		(test x y) (test x y) (test x y) (test x y) (test x y) (test x k) (test x k) (test x s)
		(equal x 0) (equal (and x mask) 0) (less x 0)`)}

// ScalarIdioms are those that generic combines and most instruction sets look for.
var ScalarIdioms = []Idioms{
	ParseIdioms("", 12, `c`),
	ParseIdioms("operand idioms", 14, `
		(alu (shift y b) (and (lshr x a) (shl L S)))          (add (mul y f) (and (lshr x a) (shl L S)))
		(plus (mul y f) (shl (and (lshr x a) L) S))           (alu y (mul x f))
		(alu (mul x f) (mul y f))                             (mul (logic y (not (mul x f))) (not (mul x f)))
		(alu (logic y (not (shift x a))) (not (shift x a)))
		(select (equal y (neg (mul x f))) z (neg (mul x f)))
		(select (test y (mul x f)) z (mul x f))`),
	ParseIdioms("odd width idioms", 4, `
		(oddly (rotl (rotr x a) b))                           (oddly (funnel x y z))
		(oddly (overflows x s))                               (oddly (saturating x s))
		(oddly (divide x s))                                  (oddly (less k (plus l s)))
		(oddly (less (plus x s) k))                           (narrowly (test (recast x) s))`),
	ParseIdioms("rotation idioms", 11, `
		(join (shl x a) (lshr x (sub W a)))                   (join (and (shl x a) m) (and (lshr x (sub W a)) M))
		(or (shl (or x y) a) (lshr x (sub W a)))              (join (shl x a) (lshr y (sub W a)))
		(join (shl x n) (lshr x (sub W n)))                   (join (shl x n) (lshr x (and (neg n) T)))
		(or (shl x n) (lshr (lshr y 1) (xor n T)))            (or (mul x (shl f a)) (lshr (mul x f) (sub W a)))
		(or (add x x) (lshr x T))                             (or (shl (shl x b) a) (lshr (shl x b) (sub W a)))
		(rotate (rotate x a) b)                               (rotate x k)
		(and (rotate x a) m)                                  (funnel x y k)
		(funnel x k y)                                        (or (funnel x y a) (shift x a))
		(rotr (rotl x a) b)                                   (ext (funnel x y z))
		(trunc (rotate x a))`),
	ParseIdioms("byte idioms", 8, `
		(half (join (shl x 8) (shr x 8)))                     (half (join (shl x B) (shr x B)))
		(join (and (shl x 8) 0xff00) (and (shr x 8) 0xff))    (half (or (shl (and x 0xff) 8) (lshr (and x 0xff00) 8)))
		(or (and (shl x 8) 0xff00ff00) (and (lshr x 8) 0x00ff00ff))
		(or (or (and (shl x 8) 0xff00) (and (lshr x 8) 0xff)) (or (and (shl x 8) 0xff000000) (and (lshr x 8) 0xff0000)))
		(or (ashr (shl x 24) 16) (and (lshr x 8) 0xff))       (shift (reverse x) B)
		(reverse (shift x B))                                 (rotate (bswap x) 16)
		(reverse (shift (reverse x) a))                       (reverse (logic (reverse x) y))
		(and (reverse x) m)                                   (ext (bswap x))`),
	ParseIdioms("halfword idioms", 14, `
		(or (and x H) (shr y a))                              (or (and x H) (shr y (or a 16)))
		(or (and x H) (and (shr y a) (not H)))                (or (and x (not H)) (shl y (or a 16)))
		(or (and x (not H)) (and (shl y a) H))                (or (shl x 16) (shr y (or a 16)))
		(or (and x (not H)) (and k H))                        (add x (low (rotate y B)))
		(add x (low (shr y B)))                               (low (rotate x B))
		(and (shr x B) 0x00ff00ff)                            (and (rotate x B) 0x00ff00ff)
		(add z (mul (s16 x) (ashr y 16)))                     (mul (ashr x 16) (shr y 16))`),
	ParseIdioms("field idioms", 12, `
		(join (and x (not m)) (and (shift y a) m))
		(or (and (or (and x (not m)) (and (shl y a) m)) (not M)) (and (shl y b) M))
		(or (and (or (and x (not P)) (and y P)) (not (shl P 1))) (and y (shl P 1)))
		(or (and x (not (shl L a))) (shl (and y L) a))        (or (and x (not L)) (and (and y k) L))
		(or (and x (not m)) (and k m))
		(select (equal (and x P) 0) (and y (not m)) (or (and y (not m)) (and m k)))
		(or (and x z) (and y (not z)))                        (xor (and (xor x y) z) y)
		(shr (and x m) a)                                     (slow (shr (shl x a) b))
		(and (shl x a) m)                                     (and x (shift -1 n))
		(and (lshr x n) (sub (shl 1 n) 1))                    (shr (shl x n) n)
		(low (logic load (logic load x)))                     (ext (logic load k))
		(low (shr load B))                                    (and (shr load a) m)`),
	ParseIdioms("shift idioms", 11, `
		(logic (logic (shift x a) y) (shift z a))             (logic (shift x n) (shift y n))
		(shift (logic (shift x a) y) b)                       (alu y (alu (shl x a) (shl s a)))
		(shl (ext (shift x a)) b)                             (shl (zext (lshr x S)) S)
		(zext (shift (zext x) a))                             (shr (trunc (shr x a)) b)
		(ashr (add (shl x a) (shl k a)) a)                    (ashr (sub (shl k a) (shl x a)) a)
		(shift k n)                                           (shift x (sub T n))
		(shift x (and y P))                                   (shift x (and (shift y a) s))
		(shift x (select c a b))                              (trunc (shift (ext x) n))
		(shift x (or (and y (lshr T 1)) (lshr W 1)))          (lshr (ctlz (and x P)) 5)
		(lshr (count x) a)                                    (plus k (lshr (not x) T))
		(sub k (lshr (not x) T))                              (mul x (shl 1 n))
		(udiv x (shl P n))`),
	ParseIdioms("sum idioms", 7, `
		(add (mul (add x s) f) t)                             (add (mul (add x s) t) k)
		(add (not x) 1)                                       (add (add (not x) y) 1)
		(add (sub x y) -1)                                    (plus (plus x k) (plus y l))
		(sub (plus x y) (plus x z))                           (sub x (and x y))
		(xor (and x y) y)                                     (logic (logic x y) (logic x (not y)))
		(plus x (shl (neg y) a))                              (sub z (mul x y))
		(plus z (ult (add x y) x))                            (plus (plus x y) c)
		(plus (sub x y) (ult x y))                            (add (and x y) (shr (xor x y) 1))
		(trunc (shr (add (add (ext x) (ext y)) (and s 1)) 1))
		(sub x (mul (divide x k) k))`),
	ParseIdioms("product idioms", 4, `
		(trunc (shr (mul (sext x) (sext y)) (lshr W 1)))      (trunc (shr (mul (ext x) (ext y)) a))
		(plus z (trunc (shr (mul (sext x) (sext y)) (lshr W 1))))
		(trunc (shr (add (mul (sext x) (sext y)) 0x80000000) (lshr W 1)))
		(trunc (shr (mul (sext x) (sext (ashr y 16))) 16))    (trunc (shr (mul (sext x) (sext (s16 y))) 16))
		(trunc (rotate (plus z (mul (ext x) (ext y))) a))
		(trunc (rotate (add (add (mul (zext x) (zext y)) (zext z)) (zext load)) a))
		(trunc (rotate (add z (sext (mul (s16 x) (s16 y)))) a))`),
	ParseIdioms("clamp idioms", 7, `
		(smin (smax x (not L)) L)                             (smax (smin (shift x a) L) (not L))
		(min (smax x 0) L)                                    (select (sgt x L) L (select (slt x (not L)) (not L) x))
		(select (slt (select (sgt x 0) x 0) L) (select (sgt x 0) x 0) L)
		(select (less x k) k x)                               (select (less x y) x y)
		(extreme (extreme x k) l)                             (extreme x s)
		(sub (xor x (ashr x T)) (ashr x T))                   (xor (add x (ashr x T)) (ashr x T))
		(select (less x s) (neg x) x)                         (neg (abs x))
		(select (less x y) (sub y x) (sub x y))               (abs (sub (ext x) (ext y)))
		(select (ugt x y) (sub x y) 0)                        (saturating x y)
		(saturating x k)                                      (ext (saturating (plus x s) y))
		(saturating x (shl y s))                              (saturating-shift x n)`),
	ParseIdioms("select idioms", 11, `
		(select c (alu x y) x)                                (select c (alu x (shift y a)) x)
		(select c (shift x a) y)                              (alu x (select c y s))
		(alu k (select c l s))                                (select (unless c) x y)
		(select (both c d) x y)                               (select c (select d x y) y)
		(select c (alu x z) (alu y z))                        (select (bit z) (shift x n) (shift y n))
		(select (bit z) (alu x k) (alu y k))                  (select (slt x 0) k 0)
		(select (less x s) y 0)                               (select (sgt x -1) k (not k))
		(select c P 0)                                        (select c k (plus k 1))
		(select c x (not x))                                  (select c load load)
		(select (equal x 0) W (count x))                      (select (equal x y) x z)
		(select (equal x k) k y)                              (select (equal x y) 0 P)
		(select (equal (and x P) 0) 0 y)                      (select (test (sub x y) 0) (sub x y) z)
		(select (test x y) (sub x y) z)                       (plus (select (less x y) z 0) (test y x))
		(select (overflows x y) k (checked x y))              (plus (checked x k) (overflows x k))
		(freeze (alu x y))`),
}

var testIdioms = []Idioms{ParseIdioms("", 1, `
		(equal (and x P) 0)                                   (equal (and x P) P)
		(equal (and x m) (and k m))                           (equal (and (shift x a) m) 0)
		(equal (and x (shift k n)) 0)                         (equal (and load m) 0)
		(equal (logic x y) y)                                 (equal (logic x (shift y a)) 0)
		(equal (rotate x y) (ashr s T))                       (equal (lshr x a) (and x (lshr -1 a)))
		(equal (shl x a) (and x (shl -1 a)))                  (equal (rotate x a) x)
		(narrowly (equal (shift x a) (and x (shift -1 a))))
		(narrowly (test y (shift x a)))                       (narrowly (test y (alu x z)))
		(equal (low x) x)                                     (equal (neg (shift x a)) y)
		(equal (plus x y) (plus x z))                         (equal (remainder x s) 0)
		(equal (remainder x k) 0)                             (equal (and x (sub x 1)) 0)
		(test (ctpop x) s)                                    (test (plus x k) l)
		(test (plus x s) k)                                   (test k (sub l x))
		(test (alu x y) 0)                                    (test (shift x a) k)
		(test (low x) k)                                      (test (ext x) (ext y))
		(test (select c k l) k)                               (test c s)
		(ult (add x P) (shl P 1))                             (ult (add x y) x)
		(narrowly (less (plus load s) k))                     (narrowly (less (plus x s) k))
		(narrowly (less k (plus l s)))                        (narrowly (test (alu (lshr x a) y) (low z)))
		(narrowly (test (recast x) s))                        (narrowly (test (zext (trunc (trunc (zext x)))) s))
		(bit x)                                               (bit (shr x a))
		(both (equal x 0) (equal y 0))                        (both (less x 0) (less y 0))
		(both (equal x k) (equal x l))                        (both (test x y) (less x z))
		(guarded c d)                                         (guarded (test x s) (test (plus y x) k))
		(unless c)                                            (overflows x y)
		(overflows x s)                                       (narrowly (overflows x s))`)}

// lanewise holds what keeps the lanes of a vector apart, for [Program.Transform].
var lanewise = []Idioms{
	plainIdioms("", 33, `
		(alu x y) (alu x y) (alu x y) (arith x y) (mul x y) (sub y x) (alu x k) (shift x a) (shift x a) (shift x n)
		(extreme x y) (extreme x y) (saturating x y) (saturating x y) (arith x (ext y))`),
	plainIdioms("rare lane operations", 6, `
		(abs x) (abs x) (count x) (reverse x) (ctpop x) (funnel x y a) (rotate x n) (divide x D) (remainder x D)`),
	plainIdioms("predication", 18, `
		(select c (alu x y) x)                                (select c x (arith x y))
		(select c (extreme x y) x)                            (select c (shift x a) y)
		(select c (saturating x y) 0)                         (select c (alu x y) z)
		(select c (abs x) load)                               (select c x y)
		(select (test x y) (arith x z) y)                     (select (both c (test x y)) (alu x z) x)
		(join x (select c y 0))                               (sub x (select c y 0))
		(mul x (select c y 1))                                (and x (select c y -1))
		(alu x c)`),
	// As C's promotions make a vectoriser do: averages, high halves of products, differences and saturation.
	ParseIdioms("widening", 17, `
		(trunc (shr (arith (ext x) (ext y)) a))               (trunc (shr (plus (ext x) (ext y)) 1))
		(trunc (shr (add (add (ext x) (ext y)) 1) 1))         (trunc (shr (mul (ext x) (ext y)) V))
		(trunc (abs (sub (ext x) (ext y))))                   (trunc (umin (arith (zext x) (zext y)) U))
		(trunc (smin (smax (arith (ext x) (ext y)) 0) U))     (trunc (smax (smin (plus (ext x) (ext y)) U) 0))
		(trunc (smin (smax (arith (sext x) (sext y)) (not Q)) Q))
		(trunc (smax (smin (shr (arith (ext x) (ext y)) a) Q) (not Q)))
		(trunc (smin (ashr (mul (sext x) (sext y)) (sub V 1)) Q))
		(trunc (shr (add (mul (ext x) (ext y)) (shl 1 (sub V 2))) (sub V 1)))
		(trunc (shr (add (arith (ext x) z) (shl 1 (sub a 1))) a))
		(trunc (select (ult (add (zext x) z) U) (add (zext x) z) U))
		(trunc (shr (select c (arith (ext x) (ext y)) z) a))  (trunc (shr (mul (ext x) k) V))`),
}

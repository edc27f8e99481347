; One function for each place where LLVM 22 claims too much.

; %x wraps; only its unused twin turns poison.
; sound: {-6,+,3}<%loop> U: full-set
define i8 @hazard-shared-phi-flags(i8 %n) {
entry:
  br label %loop
loop:
  %twin = phi i8 [ -6, %entry ], [ %twin.n, %loop ]
  %x = phi i8 [ -6, %entry ], [ %x.n, %loop ]
  %twin.n = add nuw i8 %twin, 3
  %x.n = add i8 %x, 3
  %more = icmp ne i8 %x, %n
  br i1 %more, label %loop, label %done
done:
  ret i8 %x
}

; For %end = -100, 120 - %end + 59 does not fit in 8 bits.
; sound: /u 60) + (1 umin (120 + (-1 * (120 smin %end)))))
define i8 @hazard-greater-than-overflow(i8 %end) {
entry:
  br label %loop
loop:
  %x = phi i8 [ 120, %entry ], [ %x.n, %loop ]
  %x.n = add nsw i8 %x, -60
  %more = icmp sgt i8 %x, %end
  br i1 %more, label %loop, label %done
done:
  ret i8 %x
}

; For %x = -128 the unused %size is poison, and %negated wraps.
; sound: -->  (-1 * %x) U:
define i8 @hazard-abs-flag(i8 %x) {
  %size = call i8 @llvm.abs.i8(i8 %x, i1 true)
  %negated = sub i8 0, %x
  ret i8 %negated
}

; For %top = 10 the bound falls to -10, which is 246, and the loop goes on.
; sound: Unpredictable backedge-taken count.
define i8 @hazard-moving-bound-wraps(i8 %top) {
entry:
  br label %loop
loop:
  %low = phi i8 [ 0, %entry ], [ %low.n, %loop ]
  %high = phi i8 [ %top, %entry ], [ %high.n, %loop ]
  %low.n = add nuw i8 %low, 60
  %high.n = add nsw i8 %high, -20
  %more = icmp ult i8 %low, %high
  br i1 %more, label %loop, label %done
done:
  ret i8 %low
}

; The loop ends when both counters agree, after %i has gone round many times.
; sound: {0,+,4}<%loop>
define i8 @hazard-finite-loop-partial-exit(i8 %m, i16 %n) mustprogress {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %k = phi i16 [ 0, %entry ], [ %k.n, %loop ]
  %i.n = add i8 %i, 4
  %k.n = add i16 %k, 1
  %a = icmp ne i8 %i, %m
  %b = icmp ult i16 %k, %n
  %more = or i1 %a, %b
  br i1 %more, label %loop, label %done
done:
  ret i8 %i
}

; 100, -28 does not wrap, but its negation -100, 28 does, since the step -128 is its own negation.
; sound: {-100,+,(-1 * %step)}<nw><%loop>
define i8 @hazard-negated-recurrence(i8 range(i8 -128, 2) %step) {
entry:
  br label %loop
loop:
  %x = phi i8 [ 100, %entry ], [ %x.n, %loop ]
  %first = phi i1 [ true, %entry ], [ false, %loop ]
  %negated = sub i8 0, %x
  %x.n = add nsw i8 %x, %step
  %more = icmp ne i1 %first, false
  br i1 %more, label %loop, label %done
done:
  ret i8 %negated
}

; The product is known not to wrap only if the loop runs; %plain is computed in any case.
; sound: Exits: (3 * (%n /u 2))		
define i8 @hazard-exit-value-flags(i8 %n, i1 %enter) {
entry:
  br i1 %enter, label %loop, label %done
loop:
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %half = lshr i8 %i, 1
  %scaled = mul nuw i8 %half, 3
  %trap = udiv i8 1, %scaled
  %i.n = add i8 %i, 1
  %more = icmp ne i8 %i, %n
  br i1 %more, label %loop, label %done
done:
  %last = lshr i8 %n, 1
  %plain = mul i8 %last, 3
  ret i8 %plain
}

; The offset is known not to wrap only if the base is loaded; %plain is computed in any case.
; sound: -->  (4 * %i) U:
define i64 @hazard-gep-offset-flags(ptr %p, i64 %i, i1 %enter) {
entry:
  br i1 %enter, label %access, label %done
access:
  %base = load ptr, ptr %p
  %slot = getelementptr inbounds i32, ptr %base, i64 %i
  store i32 0, ptr %slot
  br label %done
done:
  %plain = shl i64 %i, 2
  ret i64 %plain
}

; Behind the guard %sum is 5 + %y, but %plain is computed when %x is something else too.
; sound: -->  (5 + %y) U:
define i8 @hazard-guard-flags(i8 %x, i8 %y) {
entry:
  %sum = add nsw i8 %x, %y
  %trap = udiv i8 1, %sum
  %five = icmp eq i8 %x, 5
  br i1 %five, label %loop, label %done
loop:
  %i = phi i8 [ 0, %entry ], [ %i.n, %loop ]
  %i.n = add i8 %i, 1
  %more = icmp ult i8 %i, %sum
  br i1 %more, label %loop, label %done
done:
  %plain = add i8 %y, 5
  ret i8 %plain
}

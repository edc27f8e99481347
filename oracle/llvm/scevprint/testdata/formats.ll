; Each release-N.txt is what opt N prints for this file with -passes='print<scalar-evolution>' -disable-output.
; Release 13 reads it with ptr spelled i8*. Release 14 prints the same as 13, and 20 and 21 the same as 22.

@table = global i8 0

define i64 @nest(i64 %s, ptr %p) {
entry:
  %address = ptrtoint ptr %p to i64
  %"odd name" = add i64 %address, ptrtoint (ptr @table to i64)
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %tail ]
  br label %inner
inner:
  %j = phi i64 [ %i, %outer ], [ %j.next, %inner ]
  %k = phi i8 [ 0, %outer ], [ %k.next, %inner ]
  %j.next = add i64 %j, %"odd name"
  %k.next = add nuw i8 %k, 1
  %more = icmp ult i8 %k.next, 5
  br i1 %more, label %inner, label %tail
tail:
  %out = add i64 %j.next, 3
  %i.next = add i64 %i, 1
  %go = icmp ult i64 %i.next, 9
  br i1 %go, label %outer, label %done
done:
  ret i64 %out
island:
  %lost = add i64 %s, 1
  ret i64 %lost
}

define void @exits(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %i.next, %0 ]
  %j = phi i32 [ 0, %entry ], [ %j.next, %0 ]
  %wide = zext i8 %i to i32
  %go = icmp ult i32 %wide, %n
  br i1 %go, label %0, label %done
0:
  %i.next = add i8 %i, 1
  %j.next = add i32 %j, 1
  %more = icmp ne i32 %j, %m
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @stride(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %i.next = add i32 %i, 4
  %go = icmp ne i32 %i, %n
  br i1 %go, label %loop, label %done
done:
  ret void
}

define void @all_or_nothing(i8 %n) {
entry:
  %end = add i8 %n, 16
  br label %loop
loop:
  %i = phi i8 [ %n, %entry ], [ %i.next, %loop ]
  %i.next = add i8 %i, 1
  %go = icmp ult i8 %i, %end
  br i1 %go, label %loop, label %done
done:
  ret void
}

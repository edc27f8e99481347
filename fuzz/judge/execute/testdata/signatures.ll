; Correct code with every kind of argument, result and memory. All of it must run, and none be blamed.
; WORD stands for an integer as wide as a pointer.

@count = internal global i32 5
@hidden = private global [3 x i16] [i16 1, i16 2, i16 3]
@table = private unnamed_addr constant [4 x i8] c"abcd"
@outside = external global [8 x i32]
@link = global ptr @count

define i17 @odd_widths(i3 %a, i17 %b, i1 %c, i45 %d) {
  %x = zext i3 %a to i17
  %y = udiv i45 %d, 1000
  %z = trunc i45 %y to i17
  %s = select i1 %c, i17 %x, i17 %b
  %r = add i17 %s, %z
  ret i17 %r
}

define signext i8 @extended(i8 signext %a, i16 zeroext %b, i32 signext %c) {
  %x = sext i8 %a to i32
  %y = zext i16 %b to i32
  %m = mul i32 %x, %y
  %s = sdiv i32 %m, %c
  %r = trunc i32 %s to i8
  ret i8 %r
}

define i64 @pairs_and_stack(i32 %a, i64 %b, i8 %c, i64 %d, i32 %e, i64 %f, i16 %g, i64 %h, i32 %i, i64 %j) {
  %x = xor i64 %b, %d
  %y = sub i64 %x, %f
  %z = mul i64 %y, %h
  %w = zext i16 %g to i64
  %v = add i64 %z, %w
  %r = urem i64 %v, %j
  ret i64 %r
}

define i128 @wide(i128 %a, i70 %b) {
  %x = sext i70 %b to i128
  %r = sub i128 %a, %x
  ret i128 %r
}

define { i8, <3 x i16>, i64 } @aggregates([2 x i8] %a, <3 x i16> %v, i64 %b) {
  %x = extractvalue [2 x i8] %a, 1
  %w = add <3 x i16> %v, <i16 1, i16 2, i16 poison>
  %p = insertvalue { i8, <3 x i16>, i64 } poison, i8 %x, 0
  %q = insertvalue { i8, <3 x i16>, i64 } %p, <3 x i16> %w, 1
  ret { i8, <3 x i16>, i64 } %q
}

define double @floats(float %a, double %b, i64 %c) {
  %x = fpext float %a to double
  %y = sitofp i64 %c to double
  %s = fdiv double %x, %b
  %r = fadd double %s, %y
  ret double %r
}

define internal fastcc ptr @variables(i32 %i) {
  %k = and i32 %i, 1
  %t = getelementptr i8, ptr @table, i32 %k
  %c = load i8, ptr %t
  %h = getelementptr i16, ptr @hidden, i32 %k
  store i8 %c, ptr %h
  %o = load i32, ptr @outside
  %p = load ptr, ptr @link
  store i32 %o, ptr @count
  ret ptr %h
}

define ptr @calls(i32 %i, ptr %out) {
  %p = call fastcc ptr @variables(i32 %i)
  store ptr @calls, ptr %out
  ret ptr %p
}

define void @copies(ptr noalias %to, ptr %from, i32 %n) {
  %size = and i32 %n, 255
  %slot = alloca [256 x i8]
  call void @llvm.memcpy.p0.p0.i32(ptr %slot, ptr %from, i32 %size, i1 false)
  call void @llvm.memmove.p0.p0.i32(ptr %to, ptr %slot, i32 200, i1 false)
  ret void
}

define i32 @by_value(ptr byval([5 x i32]) align 4 %copy) {
  %x = load i32, ptr %copy
  store i32 0, ptr %copy
  ret i32 %x
}

define zeroext i1 @bools(i1 %a, i1 zeroext %b, i1 signext %c, <8 x i32> %v) {
  %lane = extractelement <8 x i32> %v, i32 6
  %odd = trunc i32 %lane to i1
  %x = xor i1 %a, %b
  %y = select i1 %odd, i1 %x, i1 %c
  ret i1 %y
}

define zeroext i8 @bool_as_byte(i1 %a) {
  %x = zext i1 %a to i8
  ret i8 %x
}

define void @hidden_result(ptr sret([3 x i32]) align 4 %out, half %h, i32 %x) {
  store half %h, ptr %out
  %p = getelementptr i32, ptr %out, i32 2
  store i32 %x, ptr %p
  ret void
}

@mine = thread_local(localexec) global i32 7

define i32 @per_thread(i32 %x) sspreq {
  %old = load i32, ptr @mine
  store i32 %x, ptr @mine
  ret i32 %old
}

define i64 @atomics(ptr %p, i64 %x, i16 %y) {
  %a = atomicrmw add ptr %p, i64 %x seq_cst, align 8
  %b = atomicrmw umin ptr %p, i16 %y monotonic, align 2
  %c = cmpxchg ptr %p, i16 %y, i16 %b acquire monotonic, align 2
  %d = load atomic i64, ptr %p acquire, align 8
  %r = xor i64 %a, %d
  ret i64 %r
}

declare ptr @malloc(WORD)
declare void @free(ptr)

define i32 @heap(i32 %x) {
  %p = call ptr @malloc(WORD 8)
  store volatile i32 %x, ptr %p
  %r = load volatile i32, ptr %p
  call void @free(ptr %p)
  ret i32 %r
}

declare signext i8 @ask(i32, double, ptr, i64)
declare i32 @pure(i32) memory(none) nounwind willreturn
declare void @note(ptr, ...)

define void @lends(i32 %x, ptr byval([3 x i32]) %copy) {
  call void (ptr, ...) @note(ptr %copy)
  ret void
}

define void @lends_far(ptr %p) {
  store i64 0, ptr %p, align 1
  %far = getelementptr i8, ptr %p, i64 2147483904
  call void (ptr, ...) @note(ptr %far)
  ret void
}

define i32 @strangers(i32 %x, double %d, ptr %p) {
  %slot = alloca i32
  %dead = call i32 @pure(i32 1)
  %a = call signext i8 @ask(i32 %x, double %d, ptr %slot, i64 -5)
  %b = call signext i8 @ask(i32 2, double %d, ptr %p, i64 6)
  %c = call i32 @pure(i32 %x)
  call void (ptr, ...) @note(ptr @table, i32 %c)
  %filled = load i32, ptr %slot
  %sum = add i8 %a, %b
  %wide = sext i8 %sum to i32
  %y = add i32 %wide, %c
  %r = xor i32 %y, %filled
  ret i32 %r
}

@text = private constant [7 x i8] c"string\00"
@words = private constant [3 x i32] [i32 1, i32 4, i32 8]

define i32 @switch_search(ptr %p) #0 {
  %x = load i8, ptr %p
  switch i8 %x, label %other [
    i8 -100, label %a i8 0, label %b i8 57, label %c i8 120, label %d
    i8 -50, label %a
  ]
a:
  ret i32 0
b:
  ret i32 1
c:
  ret i32 2
d:
  ret i32 3
other:
  ret i32 4
}

define i32 @switch_dominant_range(ptr %p) #0 {
  %x = load i32, ptr %p
  switch i32 %x, label %other [
    i32 0, label %a i32 8, label %a i32 9, label %a i32 10, label %a
    i32 11, label %a i32 12, label %a
  ]
a:
  ret i32 0
other:
  ret i32 1
}

define i32 @switch_bits_and_far_case(ptr %p) #0 {
  %x = load i32, ptr %p
  switch i32 %x, label %other [
    i32 57, label %a i32 73, label %a i32 82, label %a i32 113, label %a
    i32 666, label %b
  ]
a:
  ret i32 0
b:
  ret i32 1
other:
  ret i32 2
}

define void @constant_string(ptr %p) #0 {
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %p, ptr @text, i32 6, i1 false)
  ret void
}

define void @constant_words(ptr %p) #0 {
  call void @llvm.memcpy.p0.p0.i32(ptr align 4 %p, ptr align 4 @words, i32 6, i1 false)
  ret void
}

define i32 @exact_truncation(ptr %p, i32 %n) #0 {
  %x = load i32, ptr %p
  %high = lshr i32 %x, %n
  %field = lshr i32 %high, 3
  %byte = trunc nuw i32 %field to i8
  %r = zext i8 %byte to i32
  ret i32 %r
}

define void @double_constant(ptr %p) #0 {
  store double 0.0, ptr %p
  ret void
}

define i32 @variadic(i32 %n, ...) #0 {
  %list = alloca ptr
  call void @llvm.va_start.p0(ptr %list)
  %next = load ptr, ptr %list
  call void @use(ptr %next)
  call void @llvm.va_end.p0(ptr %list)
  ret i32 0
}

define i32 @outlived(i32 %x, ptr %p) #0 {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(ptr %slot)
  store i32 %x, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %slot)
  %r = load i32, ptr %p
  ret i32 %r
}

define void @offset_from_another_block(ptr %p) #0 {
  %q = getelementptr i8, ptr %p, i32 8
  br label %next
next:
  store i16 1, ptr %p
  store i32 2, ptr %q
  store i32 3, ptr %p
  ret void
}

define i32 @flag_of_shared_load(ptr %p) #0 {
  %x = load i32, ptr %p
  %bit = and i32 %x, 1
  %clear = icmp eq i32 %bit, 0
  br i1 %clear, label %no, label %yes
no:
  ret i32 0
yes:
  ret i32 %x
}

define void @wide_quotients(i64 %x, ptr %p, ptr %q) #0 {
  %a = udiv i64 %x, 7
  store volatile i64 %a, ptr %p
  %b = sdiv i64 %x, -100
  store i64 %b, ptr %q
  ret void
}

define double @choice_of_floats(ptr %p, double %a, double %b) #0 {
  %x = load i32, ptr %p
  %zero = icmp eq i32 %x, 0
  %r = select i1 %zero, double %a, double %b
  ret double %r
}

define i32 @overflow_in_another_block(i32 %x, i32 %y, ptr %p) #0 {
  store i32 %x, ptr %p
  %pair = call { i32, i1 } @llvm.umul.with.overflow.i32(i32 %x, i32 %y)
  br label %next
next:
  %wraps = extractvalue { i32, i1 } %pair, 1
  %product = extractvalue { i32, i1 } %pair, 0
  %r = select i1 %wraps, i32 -1, i32 %product
  ret i32 %r
}

declare void @use(ptr)

attributes #0 = { nounwind }

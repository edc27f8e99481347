; The source of the arm-*.mir files. Typed pointers let every release read it.
@g = global [4 x i32] zeroinitializer
@"odd, name" = global i32 0
declare i32 @ext(i32, i8*)
define i32 @"a b"(i32* %p, i32 %n, i32 %a, i32 %b, i32 %c, float %f) {
entry:
  %s = alloca [16 x i8]
  br label %"lo op"
"lo op":
  %i = phi i32 [0, %entry], [%j, %"lo op"]
  %q = getelementptr i32, i32* %p, i32 %i
  %v = load volatile i32, i32* %q
  %w = load i32, i32* getelementptr ([4 x i32], [4 x i32]* @g, i32 0, i32 2), align 2
  %x = add i32 %v, %w
  store atomic i32 %x, i32* @"odd, name" monotonic, align 4
  %j = add nuw nsw i32 %i, 1
  %k = icmp slt i32 %j, %n
  br i1 %k, label %"lo op", label %out
out:
  %s8 = bitcast [16 x i8]* %s to i8*
  %r = call i32 @ext(i32 %c, i8* %s8)
  %h = fadd float %f, 0x400921FB60000000
  %hi = fptosi float %h to i32
  call void asm sideeffect "nop /* a, b */ :: x", "r,~{memory}"(i32 %hi)
  %z = xor i32 %r, 305419896
  ret i32 %z
}

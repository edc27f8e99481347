; One of each construct that clang seldom emits. The tests check that opt reads our text as it reads this one.
source_filename = "every\22thing.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

module asm ".globl marker"

%outer = type { %inner, [2 x %"odd name"], <{ i8, i32 }>, {} }
%inner = type <{ i16, ptr addrspace(1) }>
%"odd name" = type { i1 }
%0 = type { i8, %1 }
%1 = type { double }
%hidden = type opaque

$group = comdat largest
$self = comdat any

@0 = private unnamed_addr constant [4 x i8] c"a\00\\\22", align 1
@1 = internal global %0 { i8 1, %1 { double -0.0 } }
@"a b" = weak_odr hidden thread_local(initialexec) global i77 -37778931862957161709568, section "data,x", comdat($group)
@self = linkonce_odr dso_local local_unnamed_addr addrspace(1) externally_initialized global i8 u0xFF, comdat, !note !0
@floats = global { half, bfloat, float, float, float, double, x86_fp80, fp128, ppc_fp128 } { half 0.5, bfloat 0xR7FC1, float 0x7FF4000000000000, float 0x36A0000000000000, float 1.5e+3, double 0.1, x86_fp80 0xK4000C000000000000001, fp128 0xL00000000000000014000000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@tiny = global half 0x3E70000000000000, code_model "large", no_sanitize_address
@unknown = extern_weak global %hidden
@sum = global i64 sub (i64 ptrtoint (ptr getelementptr inbounds nuw (i8, ptr @0, i64 2) to i64), i64 ptrtoint (ptr @later to i64))
@table = constant [3 x ptr] [ptr blockaddress(@jumps, %2), ptr getelementptr inbounds inrange(-1, 2) (i8, ptr @0, i64 1), ptr addrspacecast (ptr addrspace(1) @self to ptr)]
@wrapped = constant [2 x ptr] [ptr dso_local_equivalent @later, ptr no_cfi @later]
@empty = global [0 x i8] zeroinitializer #1
@second = alias i8, getelementptr (i8, ptr @0, i64 1)
@again = internal alias void (), ptr @later
@chosen = ifunc void (), ptr @resolve

declare i32 @personality(...)
declare void @literal(ptr byval({ i64, i8 }), i8)
declare !note !0 extern_weak cc 10 void @weak(ptr byval(%outer) align 8, i8 signext range(i8 -1, 4), ...)

define ptr @resolve() section "text" gc "shadow-stack" prefix i32 1 prologue i8 144 {
  ret ptr @later
}

define void @later() align 16 "key"="va\22lue" alignstack(8) #0 {
  ret void
}

define fastcc nofpclass(nan inf) float @arithmetic(i32 %a, i32 %"b c", float %x, <vscale x 2 x i64> %s, ptr %p) {
  %1 = add nuw nsw i32 %a, %"b c"
  %2 = udiv exact i32 %1, 7
  %3 = or disjoint i32 %2, -1
  %4 = zext nneg i32 %3 to i64
  %5 = trunc nuw i64 %4 to i8
  %6 = icmp samesign ult i8 %5, 3
  %7 = fadd fast float %x, 1.0
  %8 = fneg nnan ninf float %7
  %9 = fcmp nsz uno float %8, %x
  %10 = select reassoc i1 %6, float %8, float undef
  %11 = freeze float %10
  %12 = add <vscale x 2 x i64> %s, splat (i64 3)
  %13 = shufflevector <vscale x 2 x i64> %12, <vscale x 2 x i64> poison, <vscale x 4 x i32> zeroinitializer
  %14 = insertelement <2 x i32> <i32 1, i32 poison>, i32 %a, i8 1
  %15 = shufflevector <2 x i32> %14, <2 x i32> zeroinitializer, <3 x i32> <i32 3, i32 poison, i32 0>
  %16 = getelementptr nusw %outer, ptr %p, <3 x i32> %15, i32 1, i64 1
  %17 = extractelement <3 x ptr> %16, i32 2
  %18 = insertvalue %0 poison, double 2.0, 1, 0
  %19 = extractvalue %0 %18, 1, !note !0
  %20 = ptrtoaddr ptr %17 to i64
  ret float %11
}

define void @memory(ptr %p, i64 %n, target("spirv.Image", i32, 1) %image, ...) {
entry:
  %slot = alloca i32, i64 %n, align 16
  %far = alloca i8, align 1, addrspace(5)
  %v = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4, !range !1
  store atomic i32 %v, ptr %slot release, align 4
  fence syncscope("agent") seq_cst
  %pair = cmpxchg weak volatile ptr %p, i32 %v, i32 0 acq_rel monotonic, align 8
  %old = atomicrmw volatile fmax ptr %p, float 1.0 monotonic, align 4
  %arg = va_arg ptr %p, i64
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8), "cold"() ]
  %sp = call i64 @llvm.read_register.i64(metadata !2)
  %f = call double @llvm.experimental.constrained.sqrt.f64(double 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %m = call i8 @llvm.umax(i8 1, i8 2)
  %w = call i16 @llvm.umax(i16 1, i16 2)
  notail call cc 10 void (ptr, i8, ...) @weak(ptr byval(%outer) align 8 %p, i8 signext 1, double 2.0) cold
  musttail call void (ptr, i64, target("spirv.Image", i32, 1), ...) @memory(ptr %p, i64 %n, target("spirv.Image", i32, 1) %image, ...)
  ret void
}

define void @jumps(ptr %0, i8 %which) {
  switch i8 %which, label %2 [ i8 1, label %"9 lives"
                               i8 2, label %"9 lives" ]
2:
  indirectbr ptr %0, [label %2, label %end]
"9 lives":
  %twice = phi i8 [ 1, %1 ], [ 1, %1 ]
  callbr void asm sideeffect inteldialect "jmp $0", "!i"() to label %end [label %2]
end:
  unreachable
}

define void @funclets() personality ptr @personality {
entry:
  invoke void @later() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %clean
handler:
  %pad = catchpad within %switch [ptr null, i32 64]
  call void @later() [ "funclet"(token %pad) ]
  catchret from %pad to label %done
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

define void @landing() personality ptr @personality {
  invoke void @later() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @0]
  resume { ptr, i32 } %caught
done:
  ret void
}

attributes #0 = { nounwind memory(argmem: read) uwtable(sync) vscale_range(1,16) }
attributes #1 = { "bss-section"="zeros" }

!list = !{!0, !3}
!0 = !{!"text\0A", null, ptr @later, !{i1 true}}
!1 = !{i32 0, i32 9}
!2 = !{!"rsp"}
!3 = distinct !{!3, <2 x i8> splat (i8 1)}

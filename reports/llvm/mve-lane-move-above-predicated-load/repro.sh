#!/usr/bin/env bash
# LLVM 22.1.8: wrong machine code in post-RA-sched
#
# Usage: repro.sh [LLVM_BIN]
# The status is 1 if the bug is there, 0 if it is not, and 125 if the script cannot tell, as `git bisect run` expects.
# KEEP=1 keeps its files. CPU_LIMIT is the seconds after which a program hangs. LIBS names more archives to link.
set -u
absent() { echo "OK: $*"; exit 0; }
present() { echo "BUG: $*"; exit 1; }
unknown() { echo "CANNOT TELL: $*"; exit 125; }
limited() { (ulimit -c 0 -t "${CPU_LIMIT:-10}"; "$@"; exit) }

bin=
[ $# -eq 0 ] || bin=$(cd -- "$1" && pwd)/ || unknown "$1 is no folder"
tool() {
  { [ -n "$bin" ] && command -v "$bin$1"; } || command -v "$bin$1-22" || command -v "$bin$1" ||
    { echo "there is no $bin$1" >&2; false; }
}
llc=$(tool llc) || unknown "a tool is missing"
major=$("$llc" --version | sed -n 's/.*LLVM version \([0-9]*\).*/\1/p' | head -n 1)
[ -n "$major" ] || unknown "$llc does not tell its version"
work=$(mktemp -d) && cd "$work" || unknown "there is no temporary folder"
trap 'if [ -n "${KEEP-}" ]; then echo "The files are in $work"; else rm -rf "$work"; fi' EXIT
export LLVM_DISABLE_SYMBOLIZATION=1

# spell writes the case as a major release reads it, and sets the options.
spell() {
  case $(($1 > 22 ? 22 : $1)) in
  22)
    args=( -mtriple=thumbv8.1m.main-none-eabihf -O2 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(i8 %x, ptr %p, i1 %c) #0 {
entry:
  br label %loop

loop:
  %call = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 0, i8 %x)
  %call2 = call <2 x double> @llvm.masked.load.v2f64.p0(ptr align 4 %p, <2 x i1> %call, <2 x double> zeroinitializer)
  %shuffle = shufflevector <2 x double> %call2, <2 x double> splat (double 2.500000e-01), <2 x i32> <i32 0, i32 2>
  call void @llvm.masked.store.v2f64.p0(<2 x double> %shuffle, ptr align 8 %p, <2 x i1> %call)
  br i1 %c, label %exit, label %loop

exit:
  ret void
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8, i8)

declare <2 x double> @llvm.masked.load.v2f64.p0(ptr, <2 x i1>, <2 x double>)

declare void @llvm.masked.store.v2f64.p0(<2 x double>, ptr, <2 x i1>)

attributes #0 = { "target-features"="+mve" }
END
    ;;
  21 | 20 | 19 | 18)
    args=( -mtriple=thumbv8.1m.main-none-eabihf -O2 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(i8 %x, ptr %p, i1 %c) #0 {
entry:
  br label %loop

loop:
  %call = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 0, i8 %x)
  %call2 = call <2 x double> @llvm.masked.load.v2f64.p0(ptr %p, i32 4, <2 x i1> %call, <2 x double> zeroinitializer)
  %shuffle = shufflevector <2 x double> %call2, <2 x double> splat (double 2.500000e-01), <2 x i32> <i32 0, i32 2>
  call void @llvm.masked.store.v2f64.p0(<2 x double> %shuffle, ptr %p, i32 8, <2 x i1> %call)
  br i1 %c, label %exit, label %loop

exit:
  ret void
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8, i8)

declare <2 x double> @llvm.masked.load.v2f64.p0(ptr, i32, <2 x i1>, <2 x double>)

declare void @llvm.masked.store.v2f64.p0(<2 x double>, ptr, i32, <2 x i1>)

attributes #0 = { "target-features"="+mve" }
END
    ;;
  17 | 16 | 15)
    args=( -mtriple=thumbv8.1m.main-none-eabihf -O2 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(i8 %x, ptr %p, i1 %c) #0 {
entry:
  br label %loop

loop:
  %call = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 0, i8 %x)
  %call2 = call <2 x double> @llvm.masked.load.v2f64.p0(ptr %p, i32 4, <2 x i1> %call, <2 x double> zeroinitializer)
  %shuffle = shufflevector <2 x double> %call2, <2 x double> <double 2.500000e-01, double 2.500000e-01>, <2 x i32> <i32 0, i32 2>
  call void @llvm.masked.store.v2f64.p0(<2 x double> %shuffle, ptr %p, i32 8, <2 x i1> %call)
  br i1 %c, label %exit, label %loop

exit:
  ret void
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8, i8)

declare <2 x double> @llvm.masked.load.v2f64.p0(ptr, i32, <2 x i1>, <2 x double>)

declare void @llvm.masked.store.v2f64.p0(<2 x double>, ptr, i32, <2 x i1>)

attributes #0 = { "target-features"="+mve" }
END
    ;;
  14 | 13)
    args=( -mtriple=thumbv8.1m.main-none-eabihf -O2 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabihf"

define void @f(i8 %x, i8* %p, i1 %c) "target-features"="+mve" {
entry:
	br label %loop

loop:
	%call = call <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 0, i8 %x)
	%typed.cast1 = bitcast i8* %p to <2 x double>*
	%call2 = call <2 x double> @llvm.masked.load.v2f64.p0v2f64(<2 x double>* %typed.cast1, i32 4, <2 x i1> %call, <2 x double> zeroinitializer)
	%shuffle = shufflevector <2 x double> %call2, <2 x double> <double 2.500000e-01, double 2.500000e-01>, <2 x i32> <i32 0, i32 2>
	%typed.cast2 = bitcast i8* %p to <2 x double>*
	call void @llvm.masked.store.v2f64.p0v2f64(<2 x double> %shuffle, <2 x double>* %typed.cast2, i32 8, <2 x i1> %call)
	br i1 %c, label %exit, label %loop

exit:
	ret void
}

declare <2 x i1> @llvm.get.active.lane.mask.v2i1.i8(i8 %0, i8 %1)

declare <2 x double> @llvm.masked.load.v2f64.p0v2f64(<2 x double>* %0, i32 %1, <2 x i1> %2, <2 x double> %3)

declare void @llvm.masked.store.v2f64.p0v2f64(<2 x double> %0, <2 x double>* %1, i32 %2, <2 x i1> %3)
END
    ;;
  *) false ;;
  esac
}
attempt() { limited "$llc" ${args[@]+"${args[@]}"} <case.ll >out 2>log; status=$?; }

# A build from the middle of a release's development may still need the spelling of the one before.
spell "$major" || unknown "LLVM $major cannot express the case"
attempt
if [ "$status" -eq 1 ] && grep -q -e '<stdin>:.*error' -e 'nknown.* pass' log && spell $((major - 1)); then attempt; fi
echo "LLVM $major: llc ${args[*]-} < case.ll"

[ "$status" -eq 0 ] || { head -n 20 log; unknown "llc fails with status $status"; }

ran=
# The driver calls the function on the witness, and prints its result, its calls and each row of memory that changed.
cat >driver.ll <<'END'
target triple = "thumbv8.1m.main-none-eabihf"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [288 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\CDgD\1F\FB\90\0B\C6\A5\0F\ED\01\82J\7C\BD\F8\7Bwk\93\B7p\8Ep\8D7\AF\C5\0ES\B3\8Bo\F6\8D\8A\AF\03H\BD\14\86\8DI>\04?(@\B3Z\DES]\DA\19\F2\F1$\8A\FC@\9D\EA\F5J\FB\A2\00>B\1B\C0E\BB\C9\FB45\89$\EDP\D1OC\E8\89\99ynd\00\CF\12uX\9B\B6\EBB\C8\F9\89\05\8F\8D\C6\E5)\9B\8Ct\E0\FE\90\BFI\EA\9D<h&\04^gt\E4\CC\11>\05\CB2\09\B8\D7)\8Bp\EB(@\17=\97<#e\97\C2\832\11sA\DC\F5j4X\D3\D1\ED\80\C7\F1\EB9\A3\F4+w\DB\B4\AFw\85\DB\CCxZk\9Ds\EB\ABH\D2\E8\E2\8F\177\93\E9&\91P\D8o\9E\B6t\EC'q,\E2\F9\A2T\E1\8A\191fFJ>\9F<\16\B2`\FD+$\A8\AFyN\C3\18\BBM\A6\7Dm)\16\CD\A5\07\0EO%\DA\84\FE \A8V=v"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  void @f(i32, ptr, i1)
@repro.6 = constant [15 x i8] c"\0Areturns: yes\0A\00"

; The number, a file or a status, and one byte or a reason.
define void @repro.system(i32 %number, i32 %first, ptr %second) #0 {
  call i32 asm sideeffect "bkpt 0xab", "={r0},{r0},{r2},{r1},{r3},~{memory}"(i32 %number, i32 %first, ptr %second, i32 1)
  ret void
}

define void @repro.exit() #0 {
  call void @repro.system(i32 24, i32 0, ptr inttoptr (i32 131110 to ptr))
  unreachable
}

define void @repro.text(ptr %text) #0 {
entry:
  br label %loop
loop:
  %at = phi ptr [ %text, %entry ], [ %next, %write ]
  %next = getelementptr i8, ptr %at, i32 1
  %char = load i8, ptr %at
  %end = icmp eq i8 %char, 0
  br i1 %end, label %done, label %write
write:
  call void @repro.system(i32 3, i32 1, ptr %at)
  br label %loop
done:
  ret void
}

@repro.digits = constant [16 x i8] c"0123456789abcdef"
@repro.space = constant [2 x i8] c" \00"
@repro.colon = constant [2 x i8] c":\00"
@repro.calls = global i32 0

define void @repro.hex(i32 %value, i32 %bits) #0 {
entry:
  br label %loop
loop:
  %left = phi i32 [ %bits, %entry ], [ %shift, %loop ]
  %shift = sub i32 %left, 4
  %high = lshr i32 %value, %shift
  %digit = and i32 %high, 15
  %char = getelementptr i8, ptr @repro.digits, i32 %digit
  call void @repro.system(i32 3, i32 1, ptr %char)
  %more = icmp sgt i32 %shift, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Prints each row of 16 bytes that is no longer as it was.
define void @repro.changes(ptr %label, ptr %now, ptr %before, i32 %size) #0 {
entry:
  br label %compare
compare:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %p = getelementptr i8, ptr %now, i32 %i
  %q = getelementptr i8, ptr %before, i32 %i
  %x = load i8, ptr %p
  %y = load i8, ptr %q
  %same = icmp eq i8 %x, %y
  br i1 %same, label %step, label %row
row:
  %start = and i32 %i, -16
  %last = or i32 %i, 15
  %base = ptrtoint ptr %now to i32
  %address = add i32 %base, %start
  call void @repro.text(ptr %label)
  call void @repro.hex(i32 %address, i32 32)
  call void @repro.text(ptr @repro.colon)
  br label %byte
byte:
  %k = phi i32 [ %start, %row ], [ %k.next, %byte ]
  %r = getelementptr i8, ptr %now, i32 %k
  %b = load i8, ptr %r
  %wide = zext i8 %b to i32
  call void @repro.text(ptr @repro.space)
  call void @repro.hex(i32 %wide, i32 8)
  %k.next = add i32 %k, 1
  %full = icmp eq i32 %k, %last
  br i1 %full, label %step, label %byte
step:
  %seen = phi i32 [ %i, %compare ], [ %last, %byte ]
  %next = add i32 %seen, 1
  %more = icmp ult i32 %next, %size
  br i1 %more, label %compare, label %done
done:
  ret void
}

; Copies from a source that moves on by %stride, in the direction that is safe if the two overlap.
define ptr @repro.copy(ptr %to, ptr %from, i32 %size, i1 %stride) #0 {
entry:
  %up = icmp ult ptr %to, %from
  br label %loop
loop:
  %done = phi i32 [ 0, %entry ], [ %next, %move ]
  %next = add i32 %done, 1
  %end = icmp eq i32 %done, %size
  br i1 %end, label %exit, label %move
move:
  %down = sub i32 %size, %next
  %i = select i1 %up, i32 %done, i32 %down
  %k = select i1 %stride, i32 %i, i32 0
  %p = getelementptr i8, ptr %from, i32 %k
  %q = getelementptr i8, ptr %to, i32 %i
  %byte = load i8, ptr %p
  store i8 %byte, ptr %q
  br label %loop
exit:
  ret ptr %to
}

define weak ptr @memmove(ptr %to, ptr %from, i32 %size) #0 {
  call ptr @repro.copy(ptr %to, ptr %from, i32 %size, i1 true)
  ret ptr %to
}

define weak ptr @memset(ptr %to, i8 %byte, i32 %size) #0 {
  %from = alloca i8
  store i8 %byte, ptr %from
  call ptr @repro.copy(ptr %to, ptr %from, i32 %size, i1 false)
  ret ptr %to
}

define weak void @__aeabi_memset(ptr %to, i32 %size, i8 %byte) #0 {
  call ptr @memset(ptr %to, i8 %byte, i32 %size)
  ret void
}

define weak void @__aeabi_memclr(ptr %to, i32 %size) #0 {
  call ptr @memset(ptr %to, i8 0, i32 %size)
  ret void
}

define void @repro.main() #0 {
  call void @repro.text(ptr @repro.1)
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x6001aee0 to ptr), ptr @repro.2, i32 288)
  %v5 = inttoptr i32 1610723200 to ptr
  call  void @f(i32 1302697580, ptr %v5, i1 -1)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001aee0 to ptr), ptr @repro.2, i32 288)
  call void @repro.text(ptr @repro.6)
  ret void
}


define void @_start() #0 "stackrealign" alignstack(16) {
  store volatile i32 15728640, ptr inttoptr (i32 3758157192 to ptr)
  store volatile i32 255, ptr inttoptr (i32 3758157248 to ptr)
  store volatile i32 0, ptr inttoptr (i32 3758157208 to ptr)
  store volatile i32 1879048194, ptr inttoptr (i32 3758157212 to ptr)
  store volatile i32 1946157025, ptr inttoptr (i32 3758157216 to ptr)
  store volatile i32 1, ptr inttoptr (i32 3758157208 to ptr)
  store volatile i32 1610719234, ptr inttoptr (i32 3758157212 to ptr)
  store volatile i32 1610723297, ptr inttoptr (i32 3758157216 to ptr)
  store volatile i32 1, ptr inttoptr (i32 3758157204 to ptr)
  call void asm sideeffect "dsb\0Aisb", ""()
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  "target-features"="+mve" }
END
cat >link.ld <<'END'
ENTRY(_start)
PROVIDE(memcpy = memmove);
PROVIDE(__aeabi_memcpy = memmove); PROVIDE(__aeabi_memmove = memmove);
PROVIDE(__aeabi_memcpy4 = memmove); PROVIDE(__aeabi_memmove4 = memmove); PROVIDE(__aeabi_memset4 = __aeabi_memset); PROVIDE(__aeabi_memclr4 = __aeabi_memclr);
PROVIDE(__aeabi_memcpy8 = memmove); PROVIDE(__aeabi_memmove8 = memmove); PROVIDE(__aeabi_memset8 = __aeabi_memset); PROVIDE(__aeabi_memclr8 = __aeabi_memclr);
PHDRS { vectors PT_LOAD FLAGS(4); area0 PT_LOAD FLAGS(6); code PT_LOAD FLAGS(5); own PT_LOAD FLAGS(6); }
SECTIONS {
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note.* .comment) }
  .vectors 0 : { LONG(stack) LONG(_start | 1) LONG(repro.exit | 1) LONG(repro.exit | 1) } :vectors
  .area0 0x6001a000 : { . = 0x6001b000; } :area0
  .text 0x70000000 : { *(.text* .rodata* .srodata* .data.rel.ro* .got*) } :code
  .unplaced ALIGN(4096) : { case.o(.data* .bss* .sdata* .sbss* .tdata* .tbss* COMMON) } :own
  .own ALIGN(4096) : { *(.data* .sdata* .bss* .sbss*) . = ALIGN(16) + 0x40000; stack = .; } :own
}
ASSERT(SIZEOF(.unplaced) == 0, "a variable is not where the witness has it")
END
# "?" is a digit that may be anything. A row with "~" may also stay as it was.
cat >expected <<'END'
a at 6001af80: e4 cc 11 3e 05 cb 32 09 00 00 00 00 00 00 d0 3f
returns: yes
END
printf '%s\n' 'witness:  %x=108, %p=&a[128], %c=true; a: 256 bytes of noise 392, a[128..]=e4 cc 11 3e 05 cb 32 09 b8 d7 29 8b 70 eb 28 40'
build() { make_program 2>build.log || { cat build.log; false; }; }
# shellcheck disable=SC2046,SC2086
make_program() {
  llc=$(tool llc) || return
  "$llc" ${args[@]+"${args[@]}"} -filetype=obj <case.ll >case.o || return
  # LLVM 14 reads opaque pointers only on request, and in 13 a variable still has a typed one.
  awk -v major="$major" 'major == 13 {
      if (/^@/) { type[$1] = $4 == "i32" ? $4 : $4 " x i8]"; print; next }
      for (name in type) { gsub("ptr " name ",", "ptr bitcast (" type[name] "* " name " to ptr),")
        gsub("ptr " name "[)]", "ptr bitcast (" type[name] "* " name " to ptr))") }
      sub(/ptr @repro.calls$/, "i32* @repro.calls"); sub(/%from = alloca i8/, "%cell = alloca i8\n%from = bitcast i8* %cell to ptr")
    } 1' driver.ll |
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=thumbv8.1m.main-none-eabihf -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
    return
  for lld in ld.lld-{34..13} ld.lld "${bin}ld.lld"; do command -v "$lld" >/dev/null && break; done
  "$lld" -static --no-relax -z norelro -z max-page-size=4096 -T link.ld case.o driver.o ${LIBS-} -o program
}
run() {
  limited "$@" ./program >actual 2>&1 </dev/null
  status=$?
  grep -q '^started' actual || { cat actual; return 1; }
  [ "$1" = env ] || echo "under:    $*"
  awk '
    { at = index($0, ": "); label = substr($0, 1, at); value = substr($0, at + 2) }
    !at || /^qemu/ { next }
    FNR == NR { optional[label] = sub(/ ~$/, "", value); want[label] = value; order[++n] = label; next }
    { got[label] = value; if (!(label in want)) { want[label] = "(nothing)"; order[++n] = label } }
    END {
      for (i = 1; i <= n; i++) {
        label = order[i]; pattern = want[label]; gsub(/[?]/, ".", pattern)
        if (label in got ? got[label] ~ "^" pattern "$" : optional[label] || !("returns:" in got) && label != "returns:") continue
        value = label in got ? got[label] : label == "returns:" ? "no: it faults, traps or hangs" : "(nothing)"
        if (++wrong <= 8) printf "expected: %s %s\nactual:   %s %s\n", label, want[label], label, value
      }
      exit (wrong ? 3 : 0)
    }' expected actual
  case $? in 0) ;; 3) present "the code does not do what the case says" ;; *) return 1 ;; esac
}
build &&
  run qemu-system-arm -M mps3-an547 -display none -monitor none -serial none -nic none -semihosting -icount shift=2,sleep=off -no-reboot -kernel && ran=yes
[ -z "$ran" ] || sed -n '/^started/d; s/^/as expected: /p' actual | head -n 8

cat >wrong <<'END'
	.code	16
	.thumb_func
f:                                      @ @f
	.save	{r4, lr}
	push	{r4, lr}
	.pad	#32
	sub	sp, #32
	vldr	d0, .LCPI0_0
	add.w	r12, sp, #8
	vldr	d0, .LCPI0_1
	uxtb.w	lr, r0
	lsls	r2, r2, #31
.LBB0_1:                                @ %loop
	vctp.64	lr
	vmov.i32	q1, #0x0
	vmrs	r0, p0
	vmov.f32	s2, s0
	and	r3, r0, #1
	ubfx	r0, r0, #8, #1
	rsbs	r4, r3, #0
	movs	r3, #0
	rsbs	r0, r0, #0
	bfi	r3, r4, #0, #1
	bfi	r3, r0, #1, #1
	lsls	r0, r3, #31
	ittt	ne
	ldrdne	r0, r4, [r1]
	strdne	r0, r4, [sp, #16]
	vldrne	d2, [r12, #8]
	lsls	r0, r3, #30
	ittt	mi
	ldrdmi	r0, r3, [r1, #8]
	strdmi	r0, r3, [sp, #8]
	vldrmi	d1, [r12]
	vmrs	r0, p0
	vmov.f32	s3, s1
	and	r3, r0, #1
	ubfx	r0, r0, #8, #1
	rsbs	r4, r3, #0
	movs	r3, #0
	rsbs	r0, r0, #0
	bfi	r3, r4, #0, #1
	bfi	r3, r0, #1, #1
	lsls	r0, r3, #31
	it	ne
	vstrne	d2, [r1]
	lsls	r0, r3, #30
	it	mi
	vstrmi	d1, [r1, #8]
	cbnz	r2, .LBB0_2
	le	.LBB0_1
.LBB0_2:                                @ %exit
	add	sp, #32
	pop	{r4, pc}
.LCPI0_0:
	.long	0                               @ double 0
	.long	0
.LCPI0_1:
	.long	0                               @ double 0.25
	.long	1070596096
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=108, %p=&a[128], %c=true; a: 256 bytes of noise 392, a[128..]=e4 cc 11 3e 05 cb 32 09 b8 d7 29 8b 70 eb 28 40' 'expected: a+136 holds 00 00 00 00 00 00 d0 3f 17 3d 97 3c 23 65 97 c2' 'actual:   a+136 holds b8 d7 29 8b 00 00 d0 3f 17 3d 97 3c 23 65 97 c2'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

#!/usr/bin/env bash
# LLVM 22.1.8: wrong machine code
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
  22 | 21 | 20 | 19 | 18 | 17 | 16 | 15)
    args=( -O2 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<8 x bfloat> %x, ptr %p) {
entry:
  %fneg = fneg <8 x bfloat> %x
  %fsub = fsub <8 x bfloat> <bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR7FC0, bfloat 0xR8000, bfloat 0xR7F80, bfloat 0xRFF80, bfloat 0xRBF80, bfloat 0xR3F80>, %fneg
  store <8 x bfloat> %fsub, ptr %p, align 2
  ret void
}
END
    ;;
  14 | 13)
    args=( -O2 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(<8 x bfloat> %x, <8 x bfloat>* %p) {
entry:
	%fneg = fneg <8 x bfloat> %x
	%fsub = fsub <8 x bfloat> <bfloat 0xR0000, bfloat 0xR0000, bfloat 0xR7FC0, bfloat 0xR8000, bfloat 0xR7F80, bfloat 0xRFF80, bfloat 0xRBF80, bfloat 0xR3F80>, %fneg
	store <8 x bfloat> %fsub, <8 x bfloat>* %p, align 2
	ret void
}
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
target triple = "aarch64-unknown-linux-gnu"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [288 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\90\0B\C6\A5\0F\ED\01\82J\7C\BD\F8\7Bwk\93\B7p\8Ep\8D7\AF\C5\0ES\B3\8Bo\F6\8D\8A\AF\03H\BD\14\86\8DI>\04?(@\B3Z\DES]\DA\19\F2\F1$\8A\FC@\9D\EA\F5J\FB\A2\00>B\1B\C0E\BB\C9\FB45\89$\EDP\D1OC\E8\89\99ynd\00\CF\12uX\9B\B6\EBB\C8\F9\89\05\8F\8D\C6\E5)\9B\8Ct\E0\FE\90\BFI\EA\9D<h&\04^gt\E4\CC\11>\05\CB2\09\B8\D7)\8Bp\EB(@\17=\97<#e\97\C2\832\11sA\DC\F5j4X\D3\D1\ED\80\C7\F1\EB9\A3\F4+w\DB\B4\AFw\85\DB\CCxZk\9Ds\EB\ABH\D2\E8\E2\8F\177\93\E9&\91P\D8o\9E\B6t\EC'q,\E2\F9\A2T\E1\8A\191fFJ>\9F<\16\B2`\FD+$\A8\AFyN\C3\18\BBM\A6\7Dm)\16\CD\A5\07\0EO%\DA\84\FE \A8V=v\F5\B1\8A\18."
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  void @f(<8 x bfloat>, ptr)
@repro.15 = constant [15 x i8] c"\0Areturns: yes\0A\00"

; The number, a file or a status, and one byte or a reason.
define void @repro.system(i64 %number, i64 %first, ptr %second) #0 {
  call i64 asm sideeffect "svc 0", "={x0},{x8},{x0},{x1},{x2},~{memory}"(i64 %number, i64 %first, ptr %second, i64 1)
  ret void
}

define void @repro.exit() #0 {
  call void @repro.system(i64 93, i64 0, ptr inttoptr (i32 131110 to ptr))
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
  call void @repro.system(i64 64, i64 1, ptr %at)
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
  call void @repro.system(i64 64, i64 1, ptr %char)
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
define ptr @repro.copy(ptr %to, ptr %from, i64 %size, i1 %stride) #0 {
entry:
  %up = icmp ult ptr %to, %from
  br label %loop
loop:
  %done = phi i64 [ 0, %entry ], [ %next, %move ]
  %next = add i64 %done, 1
  %end = icmp eq i64 %done, %size
  br i1 %end, label %exit, label %move
move:
  %down = sub i64 %size, %next
  %i = select i1 %up, i64 %done, i64 %down
  %k = select i1 %stride, i64 %i, i64 0
  %p = getelementptr i8, ptr %from, i64 %k
  %q = getelementptr i8, ptr %to, i64 %i
  %byte = load i8, ptr %p
  store i8 %byte, ptr %q
  br label %loop
exit:
  ret ptr %to
}

define weak ptr @memmove(ptr %to, ptr %from, i64 %size) #0 {
  call ptr @repro.copy(ptr %to, ptr %from, i64 %size, i1 true)
  ret ptr %to
}

define weak ptr @memset(ptr %to, i8 %byte, i64 %size) #0 {
  %from = alloca i8
  store i8 %byte, ptr %from
  call ptr @repro.copy(ptr %to, ptr %from, i64 %size, i1 false)
  ret ptr %to
}

define void @repro.main() #0 {
  call void @repro.text(ptr @repro.1)
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x6001aee0 to ptr), ptr @repro.2, i64 288)
  %v5 = insertelement <8 x i16> undef, i16 21684, i32 0
  %v6 = insertelement <8 x i16> %v5, i16 -16640, i32 1
  %v7 = insertelement <8 x i16> %v6, i16 -12325, i32 2
  %v8 = insertelement <8 x i16> %v7, i16 15842, i32 3
  %v9 = insertelement <8 x i16> %v8, i16 -16464, i32 4
  %v10 = insertelement <8 x i16> %v9, i16 -29684, i32 5
  %v11 = insertelement <8 x i16> %v10, i16 15656, i32 6
  %v12 = insertelement <8 x i16> %v11, i16 16352, i32 7
  %v13 = bitcast <8 x i16> %v12 to <8 x bfloat>
  %v14 = inttoptr i64 1610723200 to ptr
  call void asm sideeffect "", "{x0},{x1},{d0},{d1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  call  void @f(<8 x bfloat> %v13, ptr %v14)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001aee0 to ptr), ptr @repro.2, i32 288)
  call void @repro.text(ptr @repro.15)
  ret void
}


define void @_start() #0 "stackrealign" alignstack(16) {
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  }
END
cat >link.ld <<'END'
ENTRY(_start)
PROVIDE(memcpy = memmove);
PHDRS { area0 PT_LOAD FLAGS(6); code PT_LOAD FLAGS(5); own PT_LOAD FLAGS(6); }
SECTIONS {
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note.* .comment) }
  .area0 0x6001a000 : { . = 0x6001b000; } :area0
  .text 0x70000000 : { *(.text* .rodata* .srodata* .data.rel.ro* .got*) } :code
  .unplaced ALIGN(4096) : { case.o(.data* .bss* .sdata* .sbss* .tdata* .tbss* COMMON) } :own
  .own ALIGN(4096) : { *(.data* .sdata* .bss* .sbss*) . = ALIGN(16) + 16; stack = .; } :own
}
ASSERT(SIZEOF(.unplaced) == 0, "a variable is not where the witness has it")
END
# "?" is a digit that may be anything. A row with "~" may also stay as it was.
cat >expected <<'END'
a at 6001af80: b4 54 00 bf ?? ?f e2 3d 80 7f 80 ff 76 bf 30 40
returns: yes
END
printf '%s\n' 'witness:  %x=<6.184753e+12, -0.5, -7.3484206e+09, 0.11035156, -1.375, -1.0785208e-31, 0.041015625, 1.75>, %p=&a[128]; a: 256 bytes of noise 397, at 0x6001af00'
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
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=aarch64-unknown-linux-gnu -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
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
  run qemu-aarch64 -cpu max,pauth-impdef=on,sve-default-vector-length=16 && ran=yes
[ -z "$ran" ] || sed -n '/^started/d; s/^/as expected: /p' actual | head -n 8

cat >wrong <<'END'
.LCPI0_0:
	.hword	0x0000                          // bfloat 0
	.hword	0x0000                          // bfloat 0
	.hword	0x7fc0                          // bfloat NaN
	.hword	0x8000                          // bfloat -0
	.hword	0x7f80                          // bfloat +Inf
	.hword	0xff80                          // bfloat -Inf
	.hword	0xbf80                          // bfloat -1
	.hword	0x3f80                          // bfloat 1
f:                                      // @f
	adrp	x8, .LCPI0_0
	movi	v1.4s, #1
	ushr	v3.4s, v0.4s, #16
	ldr	q2, [x8, :lo12:.LCPI0_0]
	shll2	v4.4s, v0.8h, #16
	shll	v0.4s, v0.4h, #16
	movi	v6.4s, #127, msl #8
	shll2	v5.4s, v2.8h, #16
	shll	v2.4s, v2.4h, #16
	and	v1.16b, v3.16b, v1.16b
	fadd	v3.4s, v4.4s, v5.4s
	fadd	v0.4s, v0.4s, v2.4s
	add	v1.4s, v1.4s, v6.4s
	fcmeq	v4.4s, v3.4s, v3.4s
	fcmeq	v5.4s, v0.4s, v0.4s
	add	v2.4s, v3.4s, v1.4s
	orr	v3.4s, #64, lsl #16
	add	v1.4s, v0.4s, v1.4s
	orr	v0.4s, #64, lsl #16
	bif	v2.16b, v3.16b, v4.16b
	bit	v0.16b, v1.16b, v5.16b
	uzp2	v0.8h, v0.8h, v2.8h
	str	q0, [x0]
	ret
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=<6.184753e+12, -0.5, -7.3484206e+09, 0.11035156, -1.375, -1.0785208e-31, 0.041015625, 1.75>, %p=&a[128]; a: 256 bytes of noise 397, at 0x6001af00' 'expected: a+140 holds 76 bf 30 40 65 97 c2 83 32 11 73 41 dc f5 6a 34' 'actual:   a+140 holds 75 bf 30 40 65 97 c2 83 32 11 73 41 dc f5 6a 34'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

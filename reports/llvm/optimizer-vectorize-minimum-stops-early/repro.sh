#!/usr/bin/env bash
# LLVM 22.1.8: value changed in loop-vectorize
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
opt=$(tool opt) || unknown "a tool is missing"
major=$("$opt" --version | sed -n 's/.*LLVM version \([0-9]*\).*/\1/p' | head -n 1)
[ -n "$major" ] || unknown "$opt does not tell its version"
work=$(mktemp -d) && cd "$work" || unknown "there is no temporary folder"
trap 'if [ -n "${KEEP-}" ]; then echo "The files are in $work"; else rm -rf "$work"; fi' EXIT
export LLVM_DISABLE_SYMBOLIZATION=1

# spell writes the case as a major release reads it, and sets the options.
spell() {
  case $(($1 > 22 ? 22 : $1)) in
  22 | 21 | 20 | 19 | 18 | 17 | 16 | 15)
    args=( -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 11, %entry ], [ %sub, %loop ]
  %phi2 = phi double [ 0.000000e+00, %entry ], [ %call, %loop ]
  %gep = getelementptr double, ptr %p, i8 %phi
  %load = load double, ptr %gep, align 1
  %call = call double @llvm.minnum.f64(double %phi2, double %load)
  %sub = sub i8 %phi, 2
  %cmp = icmp sle i8 %sub, 0
  br i1 %cmp, label %exit, label %loop

exit:
  ret double %call
}

declare double @llvm.minnum.f64(double, double)

attributes #0 = { "target-cpu"="znver4" }
END
    ;;
  14 | 13)
    args=( -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(double* %p) "target-cpu"="znver4" {
entry:
	br label %loop

loop:
	%phi = phi i8 [ 11, %entry ], [ %sub, %loop ]
	%phi2 = phi double [ 0.000000e+00, %entry ], [ %call, %loop ]
	%gep = getelementptr double, double* %p, i8 %phi
	%load = load double, double* %gep, align 1
	%call = call double @llvm.minnum.f64(double %phi2, double %load)
	%sub = sub i8 %phi, 2
	%cmp = icmp sle i8 %sub, 0
	br i1 %cmp, label %exit, label %loop

exit:
	ret double %call
}

declare double @llvm.minnum.f64(double %0, double %1)
END
    ;;
  *) false ;;
  esac
}
attempt() { limited "$opt" ${args[@]+"${args[@]}"} <case.ll >out 2>log; status=$?; }

# A build from the middle of a release's development may still need the spelling of the one before.
spell "$major" || unknown "LLVM $major cannot express the case"
attempt
if [ "$status" -eq 1 ] && grep -q -e '<stdin>:.*error' -e 'nknown.* pass' log && spell $((major - 1)); then attempt; fi
echo "LLVM $major: opt ${args[*]-} < case.ll"

[ "$status" -eq 0 ] || { head -n 20 log; unknown "opt fails with status $status"; }

ran=
# The driver calls the function on the witness, and prints its result, its calls and each row of memory that changed.
cat >driver.ll <<'END'
target triple = "x86_64-unknown-linux-gnu"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [288 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5k\B1n\A9[\A9\84\BC\5C\B9\D5\B5\FD\F7dRp\F5\C5\C2\9BiskY\F2\D5\08L\8Dw\EAO\DF\01\07\EC\B0\B4\AE\83\FC\E8\0B\BC\5Cq\7F\E2\D6\F5+P\99\A7x\C9]\A0\8Dn\E5G\0E@\A5\A9#Q\E0\DC\A2Qh\88\E9Q8\B6\94\C3\BCe\E9HKf\0C\B0\16\EA\CCJ\CC\92a;\99H\B0I\9C\CD\5C\EB\E5j\A1\F7\0F\88\A44F\8F\F7\1E\C4\E5\97\C3f\A5d\82X\94\DF\DC\88\AA_\A8Q:\1B\BE\0D\AF\CA\CEH;8\91\A7]n\E3\BD\BB]\82\E4\88^n\DC+\D7\F7\7D\1A\03\F8F\EC\BB\EA\EFr\D2]x\F62\E1B\10\F7*\80\1C\BB@n\11\965\BB\19\1B.\94\F4\96C(#\F9\DE\17\14\B0k\9B\D5\C2\86\C9\F1i=\DD\D5\E1\E6hD\ED\A6z\1D\95c\0C\04\0Cc\8A0\A21\01J\11tq\80\BC\D2t\EC\8E\13\9F\5C\A4\1DC\CE\D3\F4\F3m\A5"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  double @f(ptr)
@repro.7 = constant [9 x i8] c"\0Aresult:\00"
@repro.13 = constant [15 x i8] c"\0Areturns: yes\0A\00"

; The number, a file or a status, and one byte or a reason.
define void @repro.system(i64 %number, i64 %first, ptr %second) #0 {
  call i64 asm sideeffect "syscall", "={rax},{rax},{rdi},{rsi},{rdx},~{rcx},~{r11},~{memory}"(i64 %number, i64 %first, ptr %second, i64 1)
  ret void
}

define void @repro.exit() #0 {
  call void @repro.system(i64 60, i64 0, ptr inttoptr (i32 131110 to ptr))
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
  call void @repro.system(i64 1, i64 1, ptr %at)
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
  call void @repro.system(i64 1, i64 1, ptr %char)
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
  %v5 = inttoptr i64 1610723200 to ptr
  call void asm sideeffect "", "{rax},{rdx},{xmm0},{xmm1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  %v6 = call  double @f(ptr %v5)
  call void @repro.text(ptr @repro.7)
  %v8 = bitcast double %v6 to i64
  call void @repro.text(ptr @repro.space)
  %v9 = lshr i64 %v8, 32
  %v10 = trunc i64 %v9 to i32
  call void @repro.hex(i32 %v10, i32 32)
  %v11 = lshr i64 %v8, 0
  %v12 = trunc i64 %v11 to i32
  call void @repro.hex(i32 %v12, i32 32)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001aee0 to ptr), ptr @repro.2, i32 288)
  call void @repro.text(ptr @repro.13)
  ret void
}


define void @_start() #0 "stackrealign" alignstack(16) {
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  "target-cpu"="znver4" }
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
result: d72bdc6e5e88e482
returns: yes
END
printf '%s\n' 'witness:  %p=&a[128]; a: 256 bytes of noise 2676, a[136..]=be 0d af ca ce 48 3b 38 91 a7 5d 6e e3 bd bb 5d 82 e4 88 5e 6e dc 2b d7 f7 7d 1a 03 f8 46 ec bb ea ef 72 d2 5d 78 f6 32 e1 42 10 f7 2a 80 1c bb 40 6e 11 96 35 bb 19 1b 2e 94 f4 96 43 28 23 f9 de 17 14 b0 6b 9b d5 c2 86 c9 f1 69 3d dd d5 e1 e6 68 44 ed a6 7a 1d 95, at 0x6001af00'
build() { make_program 2>build.log || { cat build.log; false; }; }
# shellcheck disable=SC2046,SC2086
make_program() {
  llc=$(tool llc) || return
  "$llc" -mtriple=x86_64-unknown-linux-gnu -filetype=obj -O0 <out >case.o || return
  # LLVM 14 reads opaque pointers only on request, and in 13 a variable still has a typed one.
  awk -v major="$major" 'major == 13 {
      if (/^@/) { type[$1] = $4 == "i32" ? $4 : $4 " x i8]"; print; next }
      for (name in type) { gsub("ptr " name ",", "ptr bitcast (" type[name] "* " name " to ptr),")
        gsub("ptr " name "[)]", "ptr bitcast (" type[name] "* " name " to ptr))") }
      sub(/ptr @repro.calls$/, "i32* @repro.calls"); sub(/%from = alloca i8/, "%cell = alloca i8\n%from = bitcast i8* %cell to ptr")
    } 1' driver.ll |
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=x86_64-unknown-linux-gnu -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
    return
  for lld in ld.lld-{34..13} ld.lld "${bin}ld.lld"; do command -v "$lld" >/dev/null && break; done
  "$lld" -static --no-relax -z norelro -z max-page-size=4096 -T link.ld case.o driver.o ${LIBS-} -o program
}
run() {
  limited "$@" ./program >actual 2>&1 </dev/null
  status=$?
  grep -q '^started' actual || { cat actual; return 1; }
  [ "$status" -ne 132 ] || { echo "This processor may lack one of the instructions."; return 1; }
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
emulator=(qemu-x86_64 -cpu max)
[ "$(uname -sm)" != "Linux x86_64" ] || emulator=(env)
build && run "${emulator[@]}" && ran=yes
[ -z "$ran" ] || sed -n '/^started/d; s/^/as expected: /p' actual | head -n 8

cat >wrong <<'END'
source_filename = "<stdin>"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define double @f(ptr %p) #0 {
entry:
  br label %vector.ph

vector.ph:
  br label %vector.body

vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.ind = phi <4 x i8> [ <i8 11, i8 9, i8 7, i8 5>, %vector.ph ], [ %vec.ind.next, %vector.body ]
  %vec.phi = phi <4 x double> [ zeroinitializer, %vector.ph ], [ %2, %vector.body ]
  %broadcast.splatinsert = insertelement <4 x i32> poison, i32 %index, i64 0
  %broadcast.splat = shufflevector <4 x i32> %broadcast.splatinsert, <4 x i32> poison, <4 x i32> zeroinitializer
  %vec.iv = add <4 x i32> %broadcast.splat, <i32 0, i32 1, i32 2, i32 3>
  %0 = icmp ule <4 x i32> %vec.iv, splat (i32 5)
  %1 = getelementptr double, ptr %p, <4 x i8> %vec.ind
  %wide.masked.gather = call <4 x double> @llvm.masked.gather.v4f64.v4p0(<4 x ptr> align 1 %1, <4 x i1> %0, <4 x double> poison)
  %2 = call <4 x double> @llvm.minnum.v4f64(<4 x double> %vec.phi, <4 x double> %wide.masked.gather)
  %3 = select <4 x i1> %0, <4 x double> %2, <4 x double> %vec.phi
  %index.next = add nuw i32 %index, 4
  %4 = fcmp uno <4 x double> %wide.masked.gather, %wide.masked.gather
  %5 = freeze <4 x i1> %4
  %6 = call i1 @llvm.vector.reduce.or.v4i1(<4 x i1> %5)
  %vec.ind.next = add <4 x i8> %vec.ind, splat (i8 -8)
  br i1 true, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %7 = select i1 %6, <4 x double> %vec.phi, <4 x double> %3
  %8 = select i1 %6, i32 %index, i32 4
  %9 = call double @llvm.vector.reduce.fmin.v4f64(<4 x double> %7)
  %.cast = trunc i32 %8 to i8
  %10 = mul i8 %.cast, -2
  %11 = add i8 11, %10
  %12 = xor i1 %6, true
  %13 = and i1 true, %12
  br i1 %13, label %exit, label %scalar.ph

scalar.ph:
  br label %loop

loop:
  %phi = phi i8 [ %11, %scalar.ph ], [ %sub, %loop ]
  %phi2 = phi double [ %9, %scalar.ph ], [ %call, %loop ]
  %gep = getelementptr double, ptr %p, i8 %phi
  %load = load double, ptr %gep, align 1
  %call = call double @llvm.minnum.f64(double %phi2, double %load)
  %sub = sub i8 %phi, 2
  %cmp = icmp sle i8 %sub, 0
  br i1 %cmp, label %exit, label %loop, !llvm.loop !1

exit:
  %call.lcssa = phi double [ %call, %loop ], [ %9, %middle.block ]
  ret double %call.lcssa
}

declare <4 x double> @llvm.masked.gather.v4f64.v4p0(<4 x ptr>, <4 x i1>, <4 x double>) #1

declare <4 x double> @llvm.minnum.v4f64(<4 x double>, <4 x double>) #2

declare i1 @llvm.vector.reduce.or.v4i1(<4 x i1>) #3

declare double @llvm.vector.reduce.fmin.v4f64(<4 x double>) #3

declare double @llvm.minnum.f64(double, double) #2

attributes #0 = { "target-cpu"="znver4" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #2 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !3, !2}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.runtime.disable"}
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[128]; a: 256 bytes of noise 2676, a[136..]=be 0d af ca ce 48 3b 38 91 a7 5d 6e e3 bd bb 5d 82 e4 88 5e 6e dc 2b d7 f7 7d 1a 03 f8 46 ec bb ea ef 72 d2 5d 78 f6 32 e1 42 10 f7 2a 80 1c bb 40 6e 11 96 35 bb 19 1b 2e 94 f4 96 43 28 23 f9 de 17 14 b0 6b 9b d5 c2 86 c9 f1 69 3d dd d5 e1 e6 68 44 ed a6 7a 1d 95' 'expected: -8.375409113736444e+111' 'actual:   -9.502908326307147e+13'
  present "opt gives the wrong output above"
}
"$opt" -S <case.ll >source
runs=1
! grep -qs 'undefined symbol' build.log || runs=0 # the code needs a library that LIBS does not name
name=f awk -v runs="$runs" '
  # Reads the function from the source, the known wrong output and this one. Status 3 says that the last has all the
  # marked instructions, with operands of the same kinds, or failing that is the same altogether, and status 0 that it
  # has not. Names, and the spelling of pointers and splats, do not count.
  function shape(f, i, exact,    words, k, n, word, out, last, type) {
    n = split(body[f, i], words, /[][(){}<>, ]+/)
    for (k = 1; k <= n; k++) {
      for (word = words[k]; (f, word) in cast;) word = cast[f, word]
      if ((f, word) in place) { out = out " (" (exact ? place[f, word] : kind[f, word]) ")"; last = ""; continue }
      if (word ~ /^@llvm[.]/) sub(/[.][a-z]+[0-9].*/, "", word)
      if (word ~ /^(|ptr|splat|x|[#!][0-9]+)$/ || word == last || word == type) continue
      if (body[f, i] ~ /@llvm.masked/ && word !~ /^[%@]/) continue
      if (word ~ /^i[0-9]+$/) type = word; else last = word
      out = out " " word
    }
    return out
  }
  FNR == 1 { f++ }
  /^define / { inside = index($0, "@" ENVIRON["name"] "(") }
  /^}/ { inside = 0 }
  inside && $3 == "bitcast" && /[*]$/ { cast[f, $1] = $(NF - 2); next }
  inside && /^( +[^ ;]|define )/ {
    i = ++size[f]; text[f, i] = $0; marked[f, i] = sub(/ ; <--$/, "")
    gsub(/([[<][0-9]+ x )+[^ ]*[]>][*]+|[^ (]*[*]+/, "")
    if ($2 == "=") {
      name = $1; sub(/^[^=]*= /, ""); match($0, /^([a-z]+ )*/)
      place[f, name] = i; kind[f, name] = substr($0, 1, RLENGTH); sub(/ptr $/, "", kind[f, name])
    }
    body[f, i] = $0
  }
  END {
    for (f = 1; f <= 3; f++)
      for (i = 1; i <= size[f]; i++) { has[f, shape(f, i, 0)]; whole[f] = whole[f] "\n" shape(f, i, 1) }
    for (i = 1; i <= size[2]; i++)
      if (marked[2, i]) { fresh += !((1, shape(2, i, 0)) in has); lacking += !((3, shape(2, i, 0)) in has) }
    if (!size[3] || whole[1] == whole[2]) exit 2
    if (fresh && !runs ? lacking : whole[2] != whole[3]) exit (runs ? 2 : 0)
    for (i = 1; i <= size[2]; i++) print text[2, i]
    print "}"
    exit 3
  }
' source wrong out
case $? in
  0) absent "the output lacks the wrong instructions" ;;
  3) recognised ;;
esac
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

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
    args=( -O1 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <8 x half> @f(ptr %p) #0 {
entry:
  %load = load <8 x half>, ptr %p, align 2
  %cmp = fcmp olt <8 x half> zeroinitializer, %load
  %select = select <8 x i1> %cmp, <8 x half> %load, <8 x half> zeroinitializer
  ret <8 x half> %select
}

attributes #0 = { "target-features"="+fullfp16" }
END
    ;;
  14 | 13)
    args=( -O1 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define <8 x half> @f(<8 x half>* %p) "target-features"="+fullfp16" {
entry:
	%load = load <8 x half>, <8 x half>* %p, align 2
	%cmp = fcmp olt <8 x half> zeroinitializer, %load
	%select = select <8 x i1> %cmp, <8 x half> %load, <8 x half> zeroinitializer
	ret <8 x half> %select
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
@repro.2 = constant [288 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5YJ@\A0\09[\0B\B2\A0\C3\C1\AF<N\1E\7E\B7\9A\16?\7C\9D4\E3S\B0\C1\90L\FC/\D9N\DBq\C5]<:\D3\A7P\9B;\22\8B@\B96\06\ACj\22\BF\BA7Zw\80\7B\7E\B9\7CQ\C1\B9O\1C\D1\81\EC[J\17\15\81\CB\02\8D\0C\7DW\B2\98g\11\A8\E0$\D2\C85\0B\8C\8C*\03d\8F\9Eh\A6c\A3\DD\EBw^\F6\172P?\8F\C1T\A8\D6I\89\F6\8A:wf7)\14*U\0D\C4\5C)\7E\AA\A9\09\98\FC\D2\D1\F7r\B3\7Cu\9EMj\E3g\94\AE\BA\EF\87\03k\B8[v\1EG\9E\9F\10\19\85,\1A^s91\1E\B4\91\D4\DA\FE\BF\C149e\C2\0C\C5d\DD7\7E\C9\86\0C)\9B\8ABn\D2\1A\02$*\15\11f1\C3\D44N\F6UL\19'\D5fx\CB\CF\EAm\CFn\C4R\B36\EE\F0x\A7+\C4/\C3\8A<x\B1t\B1\AAw\19\01\A5\C1\CE\F5\87<"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  <8 x half> @f(ptr)
@repro.7 = constant [9 x i8] c"\0Aresult:\00"
@repro.33 = constant [15 x i8] c"\0Areturns: yes\0A\00"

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
  %v5 = inttoptr i64 1610723200 to ptr
  call void asm sideeffect "", "{x0},{x1},{d0},{d1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  %v6 = call  <8 x half> @f(ptr %v5)
  call void @repro.text(ptr @repro.7)
  %v8 = bitcast <8 x half> %v6 to <8 x i16>
  %v9 = extractelement <8 x i16> %v8, i32 0
  call void @repro.text(ptr @repro.space)
  %v10 = lshr i16 %v9, 0
  %v11 = zext i16 %v10 to i32
  call void @repro.hex(i32 %v11, i32 16)
  %v12 = extractelement <8 x i16> %v8, i32 1
  call void @repro.text(ptr @repro.space)
  %v13 = lshr i16 %v12, 0
  %v14 = zext i16 %v13 to i32
  call void @repro.hex(i32 %v14, i32 16)
  %v15 = extractelement <8 x i16> %v8, i32 2
  call void @repro.text(ptr @repro.space)
  %v16 = lshr i16 %v15, 0
  %v17 = zext i16 %v16 to i32
  call void @repro.hex(i32 %v17, i32 16)
  %v18 = extractelement <8 x i16> %v8, i32 3
  call void @repro.text(ptr @repro.space)
  %v19 = lshr i16 %v18, 0
  %v20 = zext i16 %v19 to i32
  call void @repro.hex(i32 %v20, i32 16)
  %v21 = extractelement <8 x i16> %v8, i32 4
  call void @repro.text(ptr @repro.space)
  %v22 = lshr i16 %v21, 0
  %v23 = zext i16 %v22 to i32
  call void @repro.hex(i32 %v23, i32 16)
  %v24 = extractelement <8 x i16> %v8, i32 5
  call void @repro.text(ptr @repro.space)
  %v25 = lshr i16 %v24, 0
  %v26 = zext i16 %v25 to i32
  call void @repro.hex(i32 %v26, i32 16)
  %v27 = extractelement <8 x i16> %v8, i32 6
  call void @repro.text(ptr @repro.space)
  %v28 = lshr i16 %v27, 0
  %v29 = zext i16 %v28 to i32
  call void @repro.hex(i32 %v29, i32 16)
  %v30 = extractelement <8 x i16> %v8, i32 7
  call void @repro.text(ptr @repro.space)
  %v31 = lshr i16 %v30, 0
  %v32 = zext i16 %v31 to i32
  call void @repro.hex(i32 %v32, i32 16)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001aee0 to ptr), ptr @repro.2, i32 288)
  call void @repro.text(ptr @repro.33)
  ret void
}


define void @_start() #0 "stackrealign" alignstack(16) {
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  "target-features"="+fullfp16" }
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
result: 552a 0000 295c 0000 09a9 0000 0000 72f7
returns: yes
END
printf '%s\n' 'witness:  %p=&a[128]; a: 256 bytes of noise 1830, a[128..]=2a 55 0d c4 5c 29 7e aa a9 09 98 fc d2 d1 f7 72, at 0x6001af00'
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
f:                                      // @f
	movi	v0.2d, #0000000000000000
	ldr	q1, [x0]
	fmaxnm	v0.8h, v1.8h, v0.8h
	ret
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[128]; a: 256 bytes of noise 1830, a[128..]=2a 55 0d c4 5c 29 7e aa a9 09 98 fc d2 d1 f7 72, at 0x6001af00' 'expected: lane 5 of the result is 0x0' 'actual:   lane 5 of the result is 0xfe98'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

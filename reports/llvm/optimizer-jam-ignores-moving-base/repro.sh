#!/usr/bin/env bash
# LLVM 22.1.8: value changed in loop-unroll-and-jam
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
    args=( -passes=loop-unroll-and-jam -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ 1, %bb ]
  %phi2 = phi ptr [ %p, %entry ], [ %p2, %bb ]
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %gep = getelementptr i8, ptr %phi2, i8 %phi3
  store i8 %phi3, ptr %gep
  %add = add i8 %phi3, 1
  %cmp = icmp ne i8 %add, 0
  br i1 %cmp, label %loop2, label %bb

bb:
  %add2 = add i8 %phi, 1
  %cmp2 = icmp ne i8 %add2, 2
  br i1 %cmp2, label %loop, label %exit, !llvm.loop !0

exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll_and_jam.count", i32 2}
END
    ;;
  14 | 13)
    args=( -passes=loop-unroll-and-jam -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8* %p, i8* %p2) {
entry:
	br label %loop

loop:
	%phi = phi i8 [ 0, %entry ], [ 1, %bb ]
	%phi2 = phi i8* [ %p, %entry ], [ %p2, %bb ]
	br label %loop2

loop2:
	%phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
	%gep = getelementptr i8, i8* %phi2, i8 %phi3
	store i8 %phi3, i8* %gep
	%add = add i8 %phi3, 1
	%cmp = icmp ne i8 %add, 0
	br i1 %cmp, label %loop2, label %bb

bb:
	%add2 = add i8 %phi, 1
	%cmp2 = icmp ne i8 %add2, 2
	br i1 %cmp2, label %loop, label %exit, !llvm.loop !0

exit:
	ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll_and_jam.count", i32 2}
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
@repro.2 = constant [928 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5fx\CB\CF\EAm\CFn\C4R\B36\EE\F0x\A7+\C4/\C3\8A<x\B1t\B1\AAw\19\01\A5\C1\CE\F5\87<vT\BF\A1\E7V\ED\A8;\80\E8\F6\D6\F1'\15\EC\D9\ECT\E4\14\AB\197hR\22\D6f\81[\F1\C8\00\D8j[\F3t\9068\1B\9E\DA\10\96\A2#ZH\F3\BF\89\09\7F4\8F\EDV\02\A0\C4\14\99\A6\12\FB\D9p\95\A1\7B3\B6y'\FB\C9\1E\F3D\E0\C1S\1F\B0\EE\F8\9F\D8s\C1\7F\F2\A1\8E\C8\85\F9xw\DE\C3\F9\07\A7V\84\AC\ADo\1EF\E2\09#\84TA\A9\8F\19?nt\D39\AC\A0\F8ip\88\9C,K\97z\AAh8k\1C\F8?\8C\8B\09\9F\B57t\0F\8Es\0E\DE\16rm\9E\99\C6zi\82\069\DE\08R\CB\C0\09c\DFy\A9\9A\10\F4\E4cd8\E8\0B+\E8\B9\B2\A6\99\AF\FC\8D\10m\E5z\EA\8C\B0Pd\7D\A7\81\C3Z\98\A1\EF\87\FB/\06\7FXF/\BA\B3\DB\F7\FB:\16\E4\DB[q\E8\DE\0D\C6\F5\84\95\7E\A2\F2\92?\D7\C4\F2pb\7FX\A3\0A=O\C5\F6p_\A4\D1\D6\C8\BE$/1M,\E9\D3\7Cu\BE\0F\827\86\9CI\F7\0F\9E\95\A0v\7B\15c\E1'\18\EA\D0\CF\D37\82\AE\AC\E8\E0\B2\8E\C9.\CAD\E0\AB\D4aD\03X\F2-\E4^H9\F6\D0\91\D1G:T\9C\D2\D2\96bew\BD\BC\AD\B6s\B2IaYL4\8B\AF\EB\19\BA\AB5\D8\0D\08\0Ay9\84\08D\84\92-\91\1D\BE\AD\05\1E\CF3Psp_N\C7&\D8!\14\CF<\CBv\E7\8F\87[\DA\06%\FA\D3\06H\E0k\A0\A9\ED;j\C2\FB5\7B\EB\AD6\1Do\06\BC@\AA\C9\A8\11\EC\9BF\8DJ\AC\92\10\FD\DD@\97z\80;\92XU\BC\C6n\5C\DB\CB\F6\CB\CB\99+O\E2qp[0\0E\FD\D7\AC4u\03\ED1oM\B61\81ssl\16a\BDLL\DC\1E\BB\C3\05\5CVu\06\10\E7w\90\98k\DF\88\F3\CB\F4\A7\0D2\CD\A7\AFT/\83\EEK,\F8F(W\9A\ED\B7\12\858\EE\AA'\AE\A0\E4Hm8\FDq\7B3\A2\E6a\19\B8vM\1E\8F\03\C5\5C]7\0A\FDGO\D2\0A\BB\07\93,fW\B9\C6\89g\E5\B7f0U5y\A5\F1\DB'i@\E6b\80\86\E2\C7\BA\7EK\13L\F7k\B1n\A9[\A9\84\BC\5C\B9\D5\B5\FD\F7dRp\F5\C5\C2\9BiskY\F2\D5\08L\8Dw\EAO\DF\01\07\EC\B0\B4\AE\83\FC\E8\0B\BC\5Cq\7F\E2\D6\F5+P\99\A7x\C9]\A0\8Dn\E5G\0E@\A5\A9#Q\E0\DC\A2Qh\88\E9Q8\B6\94\C3\BCe\E9HKf\0C\B0\16\EA\CCJ\CC\92a;\99H\B0I\9C\CD\5C\EB\E5j\A1\F7\0F\88\A44F\8F\F7\1E\C4\E5\97\C3f\A5d\82X\94\DF\DC\88\AA_\A8Q:\1B\BE\0D\AF\CA\CEH;8\91\A7]n\E3\BD\BB]\82\E4\88^n\DC+\D7\F7\7D\1A\03\F8F\EC\BB\EA\EFr\D2]x\F62\E1B\10\F7*\80\1C\BB@n\11\965\BB\19\1B.\94\F4\96C(#\F9\DE\17\14\B0k\9B\D5\C2\86\C9\F1i=\DD\D5\E1\E6hD\ED\A6z\1D\95c\0C\04\0Cc\8A0\A21\01J\11tq\80\BC\D2t\EC\8E\13\9F\5C\A4\1DC\CE\D3\F4\F3m\A5f\CE?\0D\96L\E8\8C\A8\92\D9EP3"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  void @f(ptr, ptr)
@repro.7 = constant [15 x i8] c"\0Areturns: yes\0A\00"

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
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x6001ac60 to ptr), ptr @repro.2, i64 928)
  %v5 = inttoptr i64 1610722560 to ptr
  %v6 = inttoptr i64 1610722576 to ptr
  call void asm sideeffect "", "{rax},{rdx},{xmm0},{xmm1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  call  void @f(ptr %v5, ptr %v6)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001ac60 to ptr), ptr @repro.2, i32 928)
  call void @repro.text(ptr @repro.7)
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
a at 6001ac80: 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f
a at 6001ac90: 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f
a at 6001aca0: 90 91 92 93 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f
a at 6001acb0: a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 aa ab ac ad ae af
a at 6001acc0: b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 ba bb bc bd be bf
a at 6001acd0: c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf
a at 6001ace0: d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 da db dc dd de df
a at 6001acf0: e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ee ef
a at 6001ad00: f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 fa fb fc fd fe ff
a at 6001ad10: 00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f
a at 6001ad20: 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f
a at 6001ad30: 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f
a at 6001ad40: 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f
a at 6001ad50: 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f
a at 6001ad60: 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f
a at 6001ad70: 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f
a at 6001ad80: 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f
returns: yes
END
printf '%s\n' 'witness:  %p=&a[128], %p2=&a[144]; a: 896 bytes of noise 2050, at 0x6001ac80'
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

define void @f(ptr %p, ptr %p2) {
entry:
  br label %loop

loop:
  br label %loop2

loop2:
  %phi3 = phi i8 [ 0, %loop ], [ %add, %loop2 ]
  %phi3.1 = phi i8 [ 0, %loop ], [ %add.1, %loop2 ]
  %gep = getelementptr i8, ptr %p, i8 %phi3
  store i8 %phi3, ptr %gep, align 1
  %add = add i8 %phi3, 1
  %gep.1 = getelementptr i8, ptr %p2, i8 %phi3.1
  store i8 %phi3.1, ptr %gep.1, align 1
  %add.1 = add i8 %phi3.1, 1
  %cmp.1 = icmp ne i8 %add.1, 0
  br i1 %cmp.1, label %loop2, label %bb

bb:
  br label %exit

exit:
  ret void
}
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[128], %p2=&a[144]; a: 896 bytes of noise 2050' 'expected: 80 81 82 83 84 85 86 87' 'actual:   90 91 92 93 94 95 96 97'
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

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

define i32 @f(i8 %x, ptr %p) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add2, %loop ]
  %and = and i8 %phi, 3
  %zext = zext i8 %and to i16
  %gep = getelementptr i32, ptr %p, i16 %zext
  %load = load i32, ptr %gep, align 4
  %add = add i8 %phi, 1
  %zext2 = zext i8 %add to i16
  %gep2 = getelementptr i32, ptr %p, i16 %zext2
  %load2 = load i32, ptr %gep2, align 4
  %add2 = add i8 %phi, 1
  %cmp = icmp ne i8 %add2, %x
  br i1 %cmp, label %loop, label %exit

exit:
  ret i32 %load
}
END
    ;;
  14 | 13)
    args=( -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i32 @f(i8 %x, i32* %p) {
entry:
	br label %loop

loop:
	%phi = phi i8 [ 0, %entry ], [ %add2, %loop ]
	%and = and i8 %phi, 3
	%zext = zext i8 %and to i16
	%gep = getelementptr i32, i32* %p, i16 %zext
	%load = load i32, i32* %gep, align 4
	%add = add i8 %phi, 1
	%zext2 = zext i8 %add to i16
	%gep2 = getelementptr i32, i32* %p, i16 %zext2
	%load2 = load i32, i32* %gep2, align 4
	%add2 = add i8 %phi, 1
	%cmp = icmp ne i8 %add2, %x
	br i1 %cmp, label %loop, label %exit

exit:
	ret i32 %load
}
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
@repro.2 = constant [1184 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\96*\7C\AF\BC4\9E\EDP?\C1\C6\C3\9B\F9\0E\7ED\C7\DF\F4\19\03u.\9B\BE\E3\DD\9C4x\BC\F6\19\D5\FF\C9p\E2\18JI\87\82\93\D4\B0\1D\A0LV\84v\8D\BA8\F4\00\D2\F5,\06O\E6>\7E]\1C\B1T\E9\A8\FAx\ED\EB\F7\D1s6p\A8\83e\D5\82 >2\8B\C5\02dA\A2\8A\F4\CE7\1A\98\B3\03;?E\F5\DB\E4\0A\7ES\A7\C5r\F4\B7\AFf^\F9\1AC\14\D9\B8y\196.d\1C!\82%'?\07s\FFd\D8\5C\EB\C0\E1fGB\88\CDwr\AD\FA\CD\89U\E6\98\09\90X\EC\FC\D3\05\A1\D0\FA\CD\A8g[\18>\FB\93\1E\05]\CD0\16+\BB\F32\98\BF\F0sR\159\98\AB\1Fb\ED\B7\E0\A1\F8\B8\7F\BDZ\9A\D8\A5\95\B4\B1\D7\01f\F3\B7N\7D\AC?\A5\D1x\9D\8Ep\A2\16\A2=\12\89\8A\E2\9F[\1A\84\83\D0\A2\D9\0F\83\D1k\FE\C66\EF\83]m\08<2\90\D8\B4\22\C0U7\F8\F0\ABPl\F7k\FE\DA\ABIV\1FA\CC\D0\FDFe\03j\05\88\A7\C2B\ABou\81L_r\7F\C4I\A3Q\15\0F\FF\9E\D9\06\FB\BDJ\C8\AD\A4/\107\E0<FG\DDsm\E5\C6\83%\18\FA\A0f_\9D\F4\F2y\A1\A9]j\06\08I\BA4,I\E6\09\F9F<k\9E\85\B6\CCo>\CDC\BA\CE\8C>?\89\C7\F5\87j(\C25n\E7\DE\ECo\E7\0A\BE0\02\0A\91L\0C\ABFi$\D1\92N\03@J.\8A\198-\94\B5a\97T\A6\CA2@\F93\1A\94\DB\CA\F2\9A*\E1UL\16\D4\B2\88\04\CF<1S\22\81s\DAT.\15x\DB\F0l\FA\B2\F4k\00VJ\C9\12\D2\CD\7B\7Cq\87\8B\A7\D3\A91\22 \BAx\94R\BD\7D\8DA%\00=\934\A2\EEH6\AB\A6\AC\07\C6%\D7\FE@^\B5F\F3\15\02D68//\8E@\82\15R\BF\C6M\11\B2\C6\A6\E2\179\E9\FF\1FAG\06\F9\0B@\A9\BE\E4\AB\EE\C3#\A2\FE\C0/Qi\DD\B1\87Kjx\A0\EE\07wC\89d\F8\CF,\D7\08[\F0\BA,P\9D\E7\E1\DA\B7\5C>\A6\17\BE\D0\F5j\9C\15j\F5\E6]h\D4\9B<\A4\00l\C4BWVj\ADF/\E9e\CF7JX\09f)\CD\14p\CF\E1.CK\D0KahN\FB\ECw\18*\A4\80x\C3\84UE#V\80\E2\E3\1EF\D3\FEa\DE\8By\F7\F7\AA\D0\F5\D07\97\9D\85\92\D8\05\EA\F8\EB0b\BF\7D\DB\F6f\D00U\87[\BE\0D\844\CC9\D1\98m\7C\99i\CD,q`Y\DA\ECM>\8A\F0A\0A\8B\E3f\FE\CDS[f\F5\A6\BC\E2a_\C9\F1\A5\855\EF\11X\055\AE\14\C7\88\EF\E6\C6O\16\1E\E1\F93E\A2\0FV\F5\12\1E\AF\A8\AF\9C\D8\12S\FD\07\F2\82\1C\E2/\B5SG\E1\B4\FDg\A0\9Fm\C0\8C\B4\A8\08\7E6R\13Y\85\8D\A6\22.\02`\ED\93Bv\91\CC\00\8C\D1\0B\B6\C6\15\EE\B3q7\DE\9B\EF\1A\D3\8A\C6\DC\BB@k\96S\D8%\DA\15\FB1\87\9C\93o\13\C9l$l\97\AA\E3\07\1Fls\CCwVW@\D1\B5\E6\22\810\B3\BD^\AAZ\F0#\FF\F1\870\1B\07\86\07\15P\FCy\AE0\DC\93\B1\C4\9D\E8#\D3\16\F3\85K\AE\9E\17\E8\1D\D3\D9\F6\FC\D1\B67\FE\8E+\8D\88\1C\E4\A45sD\0A68c^O@\F7`(\D2\EAN\E3\92\AC\C5\F3nG9\B4\08U\A92D\12\22\F9\92\A5\B3y\84\B1\F3\0C\02\D8\A6\A4\D9R\CA\C5L\85\DE?\C2E\FEX0\C4\CF\7B\93\C2\F2\AD\B2D\CA,\C5i\82\1B\B7PI\AE \B5\CF\CB\13:/\AD\F0\16\A9\5C\10J\AC\05vWW\FDo\81\AC\7DN\01;\18\0D\F2\C5\F0\D4\80)/\DB\0F\AA\8F\BB\07\98bO\12\AA\DCl6\8BE\0B\BD-\85\18\7C\B8 \B6\9D\12y\DF5[\EC\F7\93(\E3\CC<Df\00V\A92;\A5\F3\11\E3v'9\08\C6\DB5\C4`;\CC\D2/?\BD\97\E6\DE\A7\F4\DF\F9\A5\EF\8Dw\83'\F7\1C!`@\F10\E4\B3\B98K\B3\070\D3\8A76\ED\E3\83\C7D^\A4\DB-\10\B2\AD\12\B8;5\C3\9Aq\84<\F7SW`\8Ec\E0\0A\E3\09/\F45\EAc\F0N\A5\ABU"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  i32 @f(i64, ptr)
@repro.7 = constant [9 x i8] c"\0Aresult:\00"
@repro.10 = constant [15 x i8] c"\0Areturns: yes\0A\00"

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
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x6001ab60 to ptr), ptr @repro.2, i64 1184)
  %v5 = inttoptr i64 1610722304 to ptr
  call void asm sideeffect "", "{rax},{rdx},{xmm0},{xmm1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  %v6 = call  i32 @f(i64 -3186657795782633976, ptr %v5)
  call void @repro.text(ptr @repro.7)
  call void @repro.text(ptr @repro.space)
  %v8 = lshr i32 %v6, 0
  %v9 = bitcast i32 %v8 to i32
  call void @repro.hex(i32 %v9, i32 32)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001ab60 to ptr), ptr @repro.2, i32 1184)
  call void @repro.text(ptr @repro.10)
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
result: 5cd864ff
returns: yes
END
printf '%s\n' 'witness:  %x=8, %p=&a[128]; a: 1152 bytes of noise 3514, a[128..]=19 36 2e 64 1c 21 82 25 27 3f 07 73 ff 64 d8 5c eb c0 e1 66 47 42 88 cd 77 72 ad fa cd 89 55 e6 98 09 90 58, at 0x6001ab80'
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

define i32 @f(i8 %x, ptr %p) {
entry:
  %0 = add i8 %x, -1
  %1 = zext i8 %0 to i32
  %2 = add nuw nsw i32 %1, 1
  %min.iters.check = icmp ult i32 %2, 8
  br i1 %min.iters.check, label %scalar.ph, label %vector.scevcheck

vector.scevcheck:
  %3 = icmp ult i8 %x, 1
  br i1 %3, label %scalar.ph, label %vector.ph

vector.ph:
  %n.mod.vf = urem i32 %2, 8
  %n.vec = sub i32 %2, %n.mod.vf
  %4 = trunc i32 %n.vec to i8
  br label %vector.body

vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %offset.idx = trunc i32 %index to i8
  %5 = and i8 %offset.idx, 3
  %6 = zext i8 %5 to i16
  %7 = getelementptr i32, ptr %p, i16 %6
  %8 = getelementptr i32, ptr %7, i64 4
  %wide.load = load <4 x i32>, ptr %8, align 4
  %index.next = add nuw i32 %index, 8
  %9 = icmp eq i32 %index.next, %n.vec
  br i1 %9, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %10 = extractelement <4 x i32> %wide.load, i32 3
  %cmp.n = icmp eq i32 %2, %n.vec
  br i1 %cmp.n, label %exit, label %scalar.ph

scalar.ph:
  %bc.resume.val = phi i8 [ %4, %middle.block ], [ 0, %entry ], [ 0, %vector.scevcheck ]
  br label %loop

loop:
  %phi = phi i8 [ %bc.resume.val, %scalar.ph ], [ %add2, %loop ]
  %and = and i8 %phi, 3
  %zext = zext i8 %and to i16
  %gep = getelementptr i32, ptr %p, i16 %zext
  %load = load i32, ptr %gep, align 4
  %add = add i8 %phi, 1
  %zext2 = zext i8 %add to i16
  %gep2 = getelementptr i32, ptr %p, i16 %zext2
  %load2 = load i32, ptr %gep2, align 4
  %add2 = add i8 %phi, 1
  %cmp = icmp ne i8 %add2, %x
  br i1 %cmp, label %loop, label %exit, !llvm.loop !1

exit:
  %load.lcssa = phi i32 [ %load, %loop ], [ %10, %middle.block ]
  ret i32 %load.lcssa
}

!0 = distinct !{!0, !2, !3}
!1 = distinct !{!1, !2}
!2 = !{!"llvm.loop.isvectorized", i32 1}
!3 = !{!"llvm.loop.unroll.runtime.disable"}
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=8, %p=&a[128]; a: 1152 bytes of noise 3514, a[128..]=19 36 2e 64 1c 21 82 25 27 3f 07 73 ff 64 d8 5c eb c0 e1 66 47 42 88 cd 77 72 ad fa cd 89 55 e6 98 09 90 58' 'expected: 0x5cd864ff' 'actual:   0xe65589cd'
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

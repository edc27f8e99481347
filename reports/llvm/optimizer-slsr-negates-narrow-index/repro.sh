#!/usr/bin/env bash
# LLVM 22.1.8: value changed in slsr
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
    args=( -passes=slsr -S -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global [512 x i8] zeroinitializer

define void @f(i8 %x) {
entry:
  %gep = getelementptr i16, ptr @g, i8 %x
  %gep2 = getelementptr i8, ptr @g, i8 %x
  call void @observe.p0(ptr %gep2)
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
END
    ;;
  14 | 13)
    args=( -passes=slsr -S -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global [512 x i8] zeroinitializer

define void @f(i8 %x) {
entry:
	%gep = getelementptr i16, i16* bitcast ([512 x i8]* @g to i16*), i8 %x
	%gep2 = getelementptr i8, i8* bitcast ([512 x i8]* @g to i8*), i8 %x
	call void @observe.p0(i8* %gep2)
	ret void
}

declare void @observe.p0(i8* %0) nounwind willreturn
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
target triple = "aarch64-unknown-linux-gnu"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [512 x i8] c"789:;<=>?@ABCDEFGHIopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmn\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80"
@repro.4 = constant [8 x i8] c"\0A@g at \00"
declare  void @f(i64)
@repro.5 = constant [15 x i8] c"\0Areturns: yes\0A\00"
@repro.6 = constant [23 x i8] c"\0Acall of @observe.p0 #\00"
@repro.7 = constant [7 x i8] c": with\00"
@repro.14 = constant [1 x i8] c"\83"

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
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x68001000 to ptr), ptr @repro.2, i64 512)
  call void asm sideeffect "", "{x0},{x1},{d0},{d1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  call  void @f(i64 -3186657795782633856)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x68001000 to ptr), ptr @repro.2, i32 512)
  call void @repro.text(ptr @repro.5)
  ret void
}

define  void @observe.p0(ptr %a0) #0 {
  %n = load i32, ptr @repro.calls
  %next = add i32 %n, 1
  store i32 %next, ptr @repro.calls
  call void @repro.text(ptr @repro.6)
  call void @repro.hex(i32 %next, i32 16)
  call void @repro.text(ptr @repro.7)
  %v8 = ptrtoint ptr %a0 to i64
  call void @repro.text(ptr @repro.space)
  %v9 = lshr i64 %v8, 32
  %v10 = trunc i64 %v9 to i32
  call void @repro.hex(i32 %v10, i32 32)
  %v11 = lshr i64 %v8, 0
  %v12 = trunc i64 %v11 to i32
  call void @repro.hex(i32 %v12, i32 32)
  switch i32 %n, label %other [ i32 0, label %call0 ]
call0:
  %v13 = getelementptr i8, ptr null, i64 1744834560
  %v15 = call ptr @memmove(ptr %v13, ptr @repro.14, i64 1)
  ret void 
other:
  call void @repro.exit()
  unreachable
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
  .area0 0x68001000 : { PROVIDE("g" = .); *(.data.g .bss.g .sdata.g .sbss.g .data..Lg .bss..Lg) . = 0x68002000; } :area0
  .text 0x70000000 : { *(.text* .rodata* .srodata* .data.rel.ro* .got*) } :code
  .unplaced ALIGN(4096) : { case.o(.data* .bss* .sdata* .sbss* .tdata* .tbss* COMMON) } :own
  .own ALIGN(4096) : { *(.data* .sdata* .bss* .sbss*) . = ALIGN(16) + 16; stack = .; } :own
}
ASSERT(SIZEOF(.unplaced) == 0, "a variable is not where the witness has it")
END
# "?" is a digit that may be anything. A row with "~" may also stay as it was.
cat >expected <<'END'
@g at 68001000: 83 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46
call of @observe.p0 #0001: with 0000000068000f80
returns: yes
END
printf '%s\n' 'witness:  %x=-128; @g: count 749, at 0x68001000; @observe.p0 #1 sets @g[0..]=83, returns'
build() { make_program 2>build.log || { cat build.log; false; }; }
# shellcheck disable=SC2046,SC2086
make_program() {
  llc=$(tool llc) || return
  "$llc" -mtriple=aarch64-unknown-linux-gnu -filetype=obj -data-sections -O0 <out >case.o || return
  # LLVM 14 reads opaque pointers only on request, and in 13 a variable still has a typed one.
  awk -v major="$major" 'major == 13 {
      if (/^@/) { type[$1] = $4 == "i32" ? $4 : $4 " x i8]"; print; next }
      for (name in type) { gsub("ptr " name ",", "ptr bitcast (" type[name] "* " name " to ptr),")
        gsub("ptr " name "[)]", "ptr bitcast (" type[name] "* " name " to ptr))") }
      sub(/ptr @repro.calls$/, "i32* @repro.calls"); sub(/%from = alloca i8/, "%cell = alloca i8\n%from = bitcast i8* %cell to ptr")
    } 1' driver.ll |
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=aarch64-unknown-linux-gnu -filetype=obj -data-sections -O0 -global-isel=0 -fast-isel=0 >driver.o ||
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
source_filename = "<stdin>"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@g = global [512 x i8] zeroinitializer

define void @f(i8 %x) {
entry:
  %gep = getelementptr i16, ptr @g, i8 %x
  %0 = sub i8 0, %x
  %gep2 = getelementptr i8, ptr %gep, i8 %0
  call void @observe.p0(ptr %gep2)
  ret void
}

declare void @observe.p0(ptr) #0

attributes #0 = { nounwind willreturn }
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=-128; @g: count 749; @observe.p0 #1 sets @g[0..]=83, returns' 'expected: a call @observe.p0(&@g[-128])' 'actual:   a call @observe.p0(&@g[-384])'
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

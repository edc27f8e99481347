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
  22 | 21 | 20 | 19 | 18)
    args=( -O3 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i20 @f() {
entry:
  %bitcast = bitcast <5 x i32> splat (i32 1) to <8 x i20>
  %call = call i20 @llvm.vector.reduce.or.v8i20(<8 x i20> %bitcast)
  ret i20 %call
}

declare i20 @llvm.vector.reduce.or.v8i20(<8 x i20>)
END
    ;;
  17 | 16 | 15)
    args=( -O3 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i20 @f() {
entry:
  %bitcast = bitcast <5 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1> to <8 x i20>
  %call = call i20 @llvm.vector.reduce.or.v8i20(<8 x i20> %bitcast)
  ret i20 %call
}

declare i20 @llvm.vector.reduce.or.v8i20(<8 x i20>)
END
    ;;
  14 | 13)
    args=( -O3 -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i20 @f() {
entry:
	%bitcast = bitcast <5 x i32> <i32 1, i32 1, i32 1, i32 1, i32 1> to <8 x i20>
	%call = call i20 @llvm.vector.reduce.or.v8i20(<8 x i20> %bitcast)
	ret i20 %call
}

declare i20 @llvm.vector.reduce.or.v8i20(<8 x i20> %0)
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
declare  i20 @f()
@repro.3 = constant [9 x i8] c"\0Aresult:\00"
@repro.6 = constant [15 x i8] c"\0Areturns: yes\0A\00"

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
  call void asm sideeffect "", "{x0},{x1},{d0},{d1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  %v2 = call  i20 @f()
  call void @repro.text(ptr @repro.3)
  call void @repro.text(ptr @repro.space)
  %v4 = lshr i20 %v2, 0
  %v5 = zext i20 %v4 to i32
  call void @repro.hex(i32 %v5, i32 20)
  call void @repro.text(ptr @repro.6)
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
PHDRS { code PT_LOAD FLAGS(5); own PT_LOAD FLAGS(6); }
SECTIONS {
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note.* .comment) }
  .text 0x70000000 : { *(.text* .rodata* .srodata* .data.rel.ro* .got*) } :code
  .unplaced ALIGN(4096) : { case.o(.data* .bss* .sdata* .sbss* .tdata* .tbss* COMMON) } :own
  .own ALIGN(4096) : { *(.data* .sdata* .bss* .sbss*) . = ALIGN(16) + 16; stack = .; } :own
}
ASSERT(SIZEOF(.unplaced) == 0, "a variable is not where the witness has it")
END
# "?" is a digit that may be anything. A row with "~" may also stay as it was.
cat >expected <<'END'
result: 11111
returns: yes
END
printf '%s\n' 'witness:  no arguments'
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
	mov	w0, #1                          // =0x1
	ret
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  no arguments' 'expected: the result is 0x11111' 'actual:   the result is 0x1'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

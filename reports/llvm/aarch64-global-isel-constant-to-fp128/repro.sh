#!/usr/bin/env bash
# LLVM 22.1.8: wrong machine code in postmisched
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
    args=( -O3 -global-isel -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
  %call = call i1 @f2(i64 0, i256 0, i64 0, i128 0, i16 0, i64 0, i64 0)
  ret void
}

define i1 @f2(i64 %x, i256 %x2, i64 %x3, i128 %x4, i16 %x5, i64 %x6, i64 %x7) {
entry:
  %trunc = trunc i64 0 to i16
  %sitofp = sitofp i16 %trunc to fp128
  %call = call i1 @callee(fp128 %sitofp, i32 0, fp128 0xL00000000000000000000000000000000, fp128 0xL00000000000000000000000000000000, <2 x i1> zeroinitializer, fp128 0xL00000000000000000000000000000000, i33 0, fp128 0xL00000000000000000000000000000000)
  ret i1 false
}

declare i1 @callee(fp128, i32, fp128, fp128, <2 x i1>, fp128, i33, fp128) #0

attributes #0 = { nounwind noinline }
END
    ;;
  14 | 13)
    args=( -O3 -global-isel -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f() {
entry:
	%call = call i1 @f2(i64 0, i256 0, i64 0, i128 0, i16 0, i64 0, i64 0)
	ret void
}

define i1 @f2(i64 %x, i256 %x2, i64 %x3, i128 %x4, i16 %x5, i64 %x6, i64 %x7) {
entry:
	%trunc = trunc i64 0 to i16
	%sitofp = sitofp i16 %trunc to fp128
	%call = call i1 @callee(fp128 %sitofp, i32 0, fp128 0xL00000000000000000000000000000000, fp128 0xL00000000000000000000000000000000, <2 x i1> zeroinitializer, fp128 0xL00000000000000000000000000000000, i33 0, fp128 0xL00000000000000000000000000000000)
	ret i1 false
}

declare i1 @callee(fp128 %0, i32 %1, fp128 %2, fp128 %3, <2 x i1> %4, fp128 %5, i33 %6, fp128 %7) nounwind noinline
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
declare  void @f()
@repro.2 = constant [15 x i8] c"\0Areturns: yes\0A\00"
@repro.3 = constant [19 x i8] c"\0Acall of @callee #\00"
@repro.4 = constant [7 x i8] c": with\00"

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
  call  void @f()
  call void @repro.text(ptr @repro.2)
  ret void
}

define  i1 @callee(fp128 %a0, i32 %a1, fp128 %a2, fp128 %a3, <2 x i1> %a4, fp128 %a5, i33 %a6, fp128 %a7) #0 {
  %n = load i32, ptr @repro.calls
  %next = add i32 %n, 1
  store i32 %next, ptr @repro.calls
  call void @repro.text(ptr @repro.3)
  call void @repro.hex(i32 %next, i32 16)
  call void @repro.text(ptr @repro.4)
  %v5 = bitcast fp128 %a0 to i128
  call void @repro.text(ptr @repro.space)
  %v6 = lshr i128 %v5, 96
  %v7 = trunc i128 %v6 to i32
  call void @repro.hex(i32 %v7, i32 32)
  %v8 = lshr i128 %v5, 64
  %v9 = trunc i128 %v8 to i32
  call void @repro.hex(i32 %v9, i32 32)
  %v10 = lshr i128 %v5, 32
  %v11 = trunc i128 %v10 to i32
  call void @repro.hex(i32 %v11, i32 32)
  %v12 = lshr i128 %v5, 0
  %v13 = trunc i128 %v12 to i32
  call void @repro.hex(i32 %v13, i32 32)
  call void @repro.text(ptr @repro.space)
  %v14 = lshr i32 %a1, 0
  %v15 = bitcast i32 %v14 to i32
  call void @repro.hex(i32 %v15, i32 32)
  %v16 = bitcast fp128 %a2 to i128
  call void @repro.text(ptr @repro.space)
  %v17 = lshr i128 %v16, 96
  %v18 = trunc i128 %v17 to i32
  call void @repro.hex(i32 %v18, i32 32)
  %v19 = lshr i128 %v16, 64
  %v20 = trunc i128 %v19 to i32
  call void @repro.hex(i32 %v20, i32 32)
  %v21 = lshr i128 %v16, 32
  %v22 = trunc i128 %v21 to i32
  call void @repro.hex(i32 %v22, i32 32)
  %v23 = lshr i128 %v16, 0
  %v24 = trunc i128 %v23 to i32
  call void @repro.hex(i32 %v24, i32 32)
  %v25 = bitcast fp128 %a3 to i128
  call void @repro.text(ptr @repro.space)
  %v26 = lshr i128 %v25, 96
  %v27 = trunc i128 %v26 to i32
  call void @repro.hex(i32 %v27, i32 32)
  %v28 = lshr i128 %v25, 64
  %v29 = trunc i128 %v28 to i32
  call void @repro.hex(i32 %v29, i32 32)
  %v30 = lshr i128 %v25, 32
  %v31 = trunc i128 %v30 to i32
  call void @repro.hex(i32 %v31, i32 32)
  %v32 = lshr i128 %v25, 0
  %v33 = trunc i128 %v32 to i32
  call void @repro.hex(i32 %v33, i32 32)
  %v34 = extractelement <2 x i1> %a4, i32 0
  call void @repro.text(ptr @repro.space)
  %v35 = lshr i1 %v34, 0
  %v36 = zext i1 %v35 to i32
  call void @repro.hex(i32 %v36, i32 4)
  %v37 = extractelement <2 x i1> %a4, i32 1
  call void @repro.text(ptr @repro.space)
  %v38 = lshr i1 %v37, 0
  %v39 = zext i1 %v38 to i32
  call void @repro.hex(i32 %v39, i32 4)
  %v40 = bitcast fp128 %a5 to i128
  call void @repro.text(ptr @repro.space)
  %v41 = lshr i128 %v40, 96
  %v42 = trunc i128 %v41 to i32
  call void @repro.hex(i32 %v42, i32 32)
  %v43 = lshr i128 %v40, 64
  %v44 = trunc i128 %v43 to i32
  call void @repro.hex(i32 %v44, i32 32)
  %v45 = lshr i128 %v40, 32
  %v46 = trunc i128 %v45 to i32
  call void @repro.hex(i32 %v46, i32 32)
  %v47 = lshr i128 %v40, 0
  %v48 = trunc i128 %v47 to i32
  call void @repro.hex(i32 %v48, i32 32)
  call void @repro.text(ptr @repro.space)
  %v49 = lshr i33 %a6, 32
  %v50 = trunc i33 %v49 to i32
  call void @repro.hex(i32 %v50, i32 4)
  %v51 = lshr i33 %a6, 0
  %v52 = trunc i33 %v51 to i32
  call void @repro.hex(i32 %v52, i32 32)
  %v53 = bitcast fp128 %a7 to i128
  call void @repro.text(ptr @repro.space)
  %v54 = lshr i128 %v53, 96
  %v55 = trunc i128 %v54 to i32
  call void @repro.hex(i32 %v55, i32 32)
  %v56 = lshr i128 %v53, 64
  %v57 = trunc i128 %v56 to i32
  call void @repro.hex(i32 %v57, i32 32)
  %v58 = lshr i128 %v53, 32
  %v59 = trunc i128 %v58 to i32
  call void @repro.hex(i32 %v59, i32 32)
  %v60 = lshr i128 %v53, 0
  %v61 = trunc i128 %v60 to i32
  call void @repro.hex(i32 %v61, i32 32)
  switch i32 %n, label %other [ i32 0, label %call0 ]
call0:
  ret i1 0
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
call of @callee #0001: with 00000000000000000000000000000000 00000000 00000000000000000000000000000000 00000000000000000000000000000000 0 0 00000000000000000000000000000000 000000000 00000000000000000000000000000000
returns: yes
END
printf '%s\n' 'witness:  no arguments; @callee #1 returns false'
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
	sub	sp, sp, #64
	str	x30, [sp, #48]                  // 8-byte Spill
	mov	x0, xzr
	mov	x2, xzr
	mov	x3, xzr
	mov	x4, xzr
	mov	x5, xzr
	mov	x6, xzr
	stp	xzr, xzr, [sp]
	strh	wzr, [sp, #16]
	stp	xzr, xzr, [sp, #24]
	bl	f2
	ldr	x30, [sp, #48]                  // 8-byte Reload
	add	sp, sp, #64
	ret
.LCPI1_0:
	.xword	0x0000000000000000              // fp128 0
	.xword	0x0000000000000000
.LCPI1_1:
	.hword	0x0000                          // half 0
f2:                                     // @f2
	str	x30, [sp, #-16]!                // 8-byte Folded Spill
	adrp	x9, .LCPI1_0
	movi	v3.2d, #0000000000000000
	adrp	x8, .LCPI1_1
	ldr	q1, [x9, :lo12:.LCPI1_0]
	ldr	h0, [x8, :lo12:.LCPI1_1]
	mov	w0, wzr
	mrs	q0, NZCV
	mov	x1, xzr
	mov	v2.16b, v1.16b
	mov	v4.16b, v1.16b
	mov	v5.16b, v1.16b
	bl	callee
	mov	w0, wzr
	ldr	x30, [sp], #16                  // 8-byte Folded Reload
	ret
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  no arguments; @callee #1 returns false' 'expected: argument 2 is 0x0' 'actual:   argument 2 is 0x60000000'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

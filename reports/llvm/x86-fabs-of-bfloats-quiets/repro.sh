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
    args=( -O0 -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <8 x bfloat> @f(<8 x bfloat> %x) {
entry:
  ret <8 x bfloat> %x
}
END
    ;;
  14 | 13)
    args=( -O0 -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define <8 x bfloat> @f(<8 x bfloat> %x) {
entry:
	ret <8 x bfloat> %x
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
target triple = "x86_64-unknown-linux-gnu"

@repro.1 = constant [8 x i8] c"started\00"
declare  <8 x bfloat> @f(<8 x bfloat>)
@repro.12 = constant [9 x i8] c"\0Aresult:\00"
@repro.38 = constant [15 x i8] c"\0Areturns: yes\0A\00"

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
  %v2 = insertelement <8 x i16> undef, i16 16400, i32 0
  %v3 = insertelement <8 x i16> %v2, i16 -82, i32 1
  %v4 = insertelement <8 x i16> %v3, i16 -15596, i32 2
  %v5 = insertelement <8 x i16> %v4, i16 -32767, i32 3
  %v6 = insertelement <8 x i16> %v5, i16 128, i32 4
  %v7 = insertelement <8 x i16> %v6, i16 -5572, i32 5
  %v8 = insertelement <8 x i16> %v7, i16 16288, i32 6
  %v9 = insertelement <8 x i16> %v8, i16 -16576, i32 7
  %v10 = bitcast <8 x i16> %v9 to <8 x bfloat>
  call void asm sideeffect "", "{rax},{rdx},{xmm0},{xmm1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  %v11 = call  <8 x bfloat> @f(<8 x bfloat> %v10)
  call void @repro.text(ptr @repro.12)
  %v13 = bitcast <8 x bfloat> %v11 to <8 x i16>
  %v14 = extractelement <8 x i16> %v13, i32 0
  call void @repro.text(ptr @repro.space)
  %v15 = lshr i16 %v14, 0
  %v16 = zext i16 %v15 to i32
  call void @repro.hex(i32 %v16, i32 16)
  %v17 = extractelement <8 x i16> %v13, i32 1
  call void @repro.text(ptr @repro.space)
  %v18 = lshr i16 %v17, 0
  %v19 = zext i16 %v18 to i32
  call void @repro.hex(i32 %v19, i32 16)
  %v20 = extractelement <8 x i16> %v13, i32 2
  call void @repro.text(ptr @repro.space)
  %v21 = lshr i16 %v20, 0
  %v22 = zext i16 %v21 to i32
  call void @repro.hex(i32 %v22, i32 16)
  %v23 = extractelement <8 x i16> %v13, i32 3
  call void @repro.text(ptr @repro.space)
  %v24 = lshr i16 %v23, 0
  %v25 = zext i16 %v24 to i32
  call void @repro.hex(i32 %v25, i32 16)
  %v26 = extractelement <8 x i16> %v13, i32 4
  call void @repro.text(ptr @repro.space)
  %v27 = lshr i16 %v26, 0
  %v28 = zext i16 %v27 to i32
  call void @repro.hex(i32 %v28, i32 16)
  %v29 = extractelement <8 x i16> %v13, i32 5
  call void @repro.text(ptr @repro.space)
  %v30 = lshr i16 %v29, 0
  %v31 = zext i16 %v30 to i32
  call void @repro.hex(i32 %v31, i32 16)
  %v32 = extractelement <8 x i16> %v13, i32 6
  call void @repro.text(ptr @repro.space)
  %v33 = lshr i16 %v32, 0
  %v34 = zext i16 %v33 to i32
  call void @repro.hex(i32 %v34, i32 16)
  %v35 = extractelement <8 x i16> %v13, i32 7
  call void @repro.text(ptr @repro.space)
  %v36 = lshr i16 %v35, 0
  %v37 = zext i16 %v36 to i32
  call void @repro.hex(i32 %v37, i32 16)
  call void @repro.text(ptr @repro.38)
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
result: 4010 ffae c314 8001 0080 ea3c 3fa0 bf40
returns: yes
END
printf '%s\n' 'witness:  %x=<2.25, bits 0xffae, -148, -9.1835e-41, 1.1754944e-38, -5.6819514e+25, 1.25, -0.75>'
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
f:                                      # @f
	subq	$88, %rsp
	movaps	%xmm0, %xmm1
	pextrw	$7, %xmm1, %eax
	shll	$16, %eax
	movd	%eax, %xmm0
	movss	%xmm0, 44(%rsp)                 # 4-byte Spill
	pextrw	$6, %xmm1, %eax
	shll	$16, %eax
	movd	%eax, %xmm0
	movss	%xmm0, 48(%rsp)                 # 4-byte Spill
	pextrw	$5, %xmm1, %eax
	shll	$16, %eax
	movd	%eax, %xmm0
	movss	%xmm0, 32(%rsp)                 # 4-byte Spill
	pextrw	$4, %xmm1, %eax
	shll	$16, %eax
	movd	%eax, %xmm0
	movss	%xmm0, 36(%rsp)                 # 4-byte Spill
	pextrw	$3, %xmm1, %eax
	shll	$16, %eax
	movd	%eax, %xmm0
	movss	%xmm0, 12(%rsp)                 # 4-byte Spill
	pextrw	$2, %xmm1, %eax
	shll	$16, %eax
	movd	%eax, %xmm0
	movss	%xmm0, 16(%rsp)                 # 4-byte Spill
	pextrw	$1, %xmm1, %eax
	shll	$16, %eax
	movd	%eax, %xmm0
	movd	%xmm1, %eax
	shll	$16, %eax
	movd	%eax, %xmm1
	movss	%xmm1, 4(%rsp)                  # 4-byte Spill
	callq	__truncsfbf2@PLT
	movaps	%xmm0, %xmm1
	movss	4(%rsp), %xmm0                  # 4-byte Reload
	pextrw	$0, %xmm1, %eax
	movw	%ax, %cx
	movw	%cx, %ax
	shll	$16, %eax
	movl	%eax, 8(%rsp)                   # 4-byte Spill
	callq	__truncsfbf2@PLT
	movl	8(%rsp), %ecx                   # 4-byte Reload
	movaps	%xmm0, %xmm1
	movss	12(%rsp), %xmm0                 # 4-byte Reload
	pextrw	$0, %xmm1, %eax
	movzwl	%ax, %eax
	orl	%ecx, %eax
	movq	%rax, 24(%rsp)                  # 8-byte Spill
	callq	__truncsfbf2@PLT
	movaps	%xmm0, %xmm1
	movss	16(%rsp), %xmm0                 # 4-byte Reload
	pextrw	$0, %xmm1, %eax
	movw	%ax, %cx
	movw	%cx, %ax
	shll	$16, %eax
	movl	%eax, 20(%rsp)                  # 4-byte Spill
	callq	__truncsfbf2@PLT
	movl	20(%rsp), %ecx                  # 4-byte Reload
	movq	24(%rsp), %rax                  # 8-byte Reload
	movaps	%xmm0, %xmm1
	movss	32(%rsp), %xmm0                 # 4-byte Reload
	pextrw	$0, %xmm1, %edx
	movzwl	%dx, %edx
	orl	%ecx, %edx
	movl	%edx, %ecx
	shlq	$32, %rcx
	orq	%rcx, %rax
	movq	%rax, %xmm1
	movaps	%xmm1, 64(%rsp)                 # 16-byte Spill
	callq	__truncsfbf2@PLT
	movaps	%xmm0, %xmm1
	movss	36(%rsp), %xmm0                 # 4-byte Reload
	pextrw	$0, %xmm1, %eax
	movw	%ax, %cx
	movw	%cx, %ax
	shll	$16, %eax
	movl	%eax, 40(%rsp)                  # 4-byte Spill
	callq	__truncsfbf2@PLT
	movl	40(%rsp), %ecx                  # 4-byte Reload
	movaps	%xmm0, %xmm1
	movss	44(%rsp), %xmm0                 # 4-byte Reload
	pextrw	$0, %xmm1, %eax
	movzwl	%ax, %eax
	orl	%ecx, %eax
	movq	%rax, 56(%rsp)                  # 8-byte Spill
	callq	__truncsfbf2@PLT
	movaps	%xmm0, %xmm1
	movss	48(%rsp), %xmm0                 # 4-byte Reload
	pextrw	$0, %xmm1, %eax
	movw	%ax, %cx
	movw	%cx, %ax
	shll	$16, %eax
	movl	%eax, 52(%rsp)                  # 4-byte Spill
	callq	__truncsfbf2@PLT
	movl	52(%rsp), %ecx                  # 4-byte Reload
	movq	56(%rsp), %rax                  # 8-byte Reload
	movaps	%xmm0, %xmm1
	movaps	64(%rsp), %xmm0                 # 16-byte Reload
	pextrw	$0, %xmm1, %edx
	movzwl	%dx, %edx
	orl	%ecx, %edx
	movl	%edx, %ecx
	shlq	$32, %rcx
	orq	%rcx, %rax
	movq	%rax, %xmm1
	punpcklqdq	%xmm1, %xmm0            # xmm0 = xmm0[0],xmm1[0]
	addq	$88, %rsp
	retq
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=<2.25, bits 0xffae, -148, -9.1835e-41, 1.1754944e-38, -5.6819514e+25, 1.25, -0.75>' 'expected: lane 1 of the result is 0xffae' 'actual:   lane 1 of the result is 0xffee'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

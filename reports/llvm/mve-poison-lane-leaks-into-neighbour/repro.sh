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
    args=( -mtriple=thumbv8.1m.main-none-eabi -O0 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(ptr %p, <3 x float> %x) {
entry:
  %fptoui = fptoui <3 x float> %x to <3 x i8>
  store <3 x i8> %fptoui, ptr %p, align 1
  ret void
}
END
    ;;
  14 | 13)
    args=( -mtriple=thumbv8.1m.main-none-eabi -O0 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-none-eabi"

define void @f(<3 x i8>* %p, <3 x float> %x) {
entry:
	%fptoui = fptoui <3 x float> %x to <3 x i8>
	store <3 x i8> %fptoui, <3 x i8>* %p, align 1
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
target triple = "thumbv8.1m.main-none-eabi"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [288 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\EA\8C\B0Pd\7D\A7\81\C3Z\98\A1\EF\87\FB/\06\7FXF/\BA\B3\DB\F7\FB:\16\E4\DB[q\E8\DE\0D\C6\F5\84\95\7E\A2\F2\92?\D7\C4\F2pb\7FX\A3\0A=O\C5\F6p_\A4\D1\D6\C8\BE$/1M,\E9\D3\7Cu\BE\0F\827\86\9CI\F7\0F\9E\95\A0v\7B\15c\E1'\18\EA\D0\CF\D37\82\AE\AC\E8\E0\B2\8E\C9.\CAD\E0\AB\D4aD\03X\F2-\E4^H9\F6\D0\91\D1G:T\9C\D2\D2\96bew\BD\BC\AD\B6s\B2IaYL4\8B\AF\EB\19\BA\AB5\D8\0D\08\0Ay9\84\08D\84\92-\91\1D\BE\AD\05\1E\CF3Psp_N\C7&\D8!\14\CF<\CBv\E7\8F\87[\DA\06%\FA\D3\06H\E0k\A0\A9\ED;j\C2\FB5\7B\EB\AD6\1Do\06\BC@\AA\C9\A8\11\EC\9BF\8DJ\AC\92\10\FD\DD@\97z\80;\92XU\BC\C6n\5C\DB\CB\F6\CB\CB\99+O\E2qp[0"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  void @f(ptr, <3 x float>)
@repro.10 = constant [15 x i8] c"\0Areturns: yes\0A\00"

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
  %v6 = insertelement <3 x i32> undef, i32 1135921118, i32 0
  %v7 = insertelement <3 x i32> %v6, i32 0, i32 1
  %v8 = insertelement <3 x i32> %v7, i32 -17722397, i32 2
  %v9 = bitcast <3 x i32> %v8 to <3 x float>
  call  void @f(ptr %v5, <3 x float> %v9)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001aee0 to ptr), ptr @repro.2, i32 288)
  call void @repro.text(ptr @repro.10)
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

attributes #0 = { nounwind  }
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
a at 6001af80: ?? 00 ?? 96 62 65 77 bd bc ad b6 73 b2 49 61 59
returns: yes
END
printf '%s\n' 'witness:  %p=&a[128], %x=<361.56146, 0, -1.6055591e+38>; a: 256 bytes of noise 2288'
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
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=thumbv8.1m.main-none-eabi -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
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
	.save	{r7, lr}
	push	{r7, lr}
	.pad	#24
	sub	sp, #24
	str	r3, [sp]                        @ 4-byte Spill
	str	r2, [sp, #4]                    @ 4-byte Spill
	mov	r1, r0
	ldr	r0, [sp]                        @ 4-byte Reload
	str	r1, [sp, #16]                   @ 4-byte Spill
	ldr	r1, [sp, #32]
	str	r1, [sp, #12]                   @ 4-byte Spill
	bl	__aeabi_f2iz
	mov	r1, r0
	ldr	r0, [sp, #4]                    @ 4-byte Reload
	str	r1, [sp, #8]                    @ 4-byte Spill
	bl	__aeabi_f2iz
	ldr	r2, [sp, #8]                    @ 4-byte Reload
	mov	r1, r0
	ldr	r0, [sp, #12]                   @ 4-byte Reload
	orr.w	r1, r1, r2, lsl #8
	str	r1, [sp, #20]                   @ 4-byte Spill
	bl	__aeabi_f2iz
	ldr	r1, [sp, #16]                   @ 4-byte Reload
	mov	r2, r0
	ldr	r0, [sp, #20]                   @ 4-byte Reload
	strb	r2, [r1, #2]
	strh	r0, [r1]
	add	sp, #24
	pop	{r7, pc}
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[128], %x=<361.56146, 0, -1.6055591e+38>; a: 256 bytes of noise 2288' 'expected: a+128 holds ?? 00 ?? 96 62 65 77 bd bc ad b6 73 b2 49 61 59' 'actual:   a+128 holds 69 01 00 96 62 65 77 bd bc ad b6 73 b2 49 61 59'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

#!/usr/bin/env bash
# LLVM 22.1.8: machine code faults in x86-isel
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
    args=( -O2 -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i64 %x) #0 {
entry:
  %alloca = alloca i8, i64 %x, align 16
  %call = call i64 @x86_12708.helper3(double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, <1 x i1> zeroinitializer, double 0.000000e+00, <8 x float> zeroinitializer, i47 0, i1 false, float 0.000000e+00)
  ret void
}

declare i64 @x86_12708.helper3(double, double, double, double, double, double, double, <1 x i1>, double, <8 x float>, i47, i1, float) #1

attributes #0 = { "target-cpu"="x86-64-v3" }
attributes #1 = { "target-cpu"="x86-64-v3" nounwind uwtable noinline }
END
    ;;
  14 | 13)
    args=( -O2 -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i64 %x) "target-cpu"="x86-64-v3" {
entry:
	%alloca = alloca i8, i64 %x, align 16
	%call = call i64 @x86_12708.helper3(double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, double 0.000000e+00, <1 x i1> zeroinitializer, double 0.000000e+00, <8 x float> zeroinitializer, i47 0, i1 false, float 0.000000e+00)
	ret void
}

declare i64 @x86_12708.helper3(double %0, double %1, double %2, double %3, double %4, double %5, double %6, <1 x i1> %7, double %8, <8 x float> %9, i47 %10, i1 %11, float %12) "target-cpu"="x86-64-v3" nounwind uwtable noinline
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
declare  void @f(i64)
@repro.2 = constant [15 x i8] c"\0Areturns: yes\0A\00"
@repro.3 = constant [30 x i8] c"\0Acall of @x86_12708.helper3 #\00"
@repro.4 = constant [7 x i8] c": with\00"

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
  call void asm sideeffect "", "{rax},{rdx},{xmm0},{xmm1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  call  void @f(i64 8)
  call void @repro.text(ptr @repro.2)
  ret void
}

define  i64 @x86_12708.helper3(double %a0, double %a1, double %a2, double %a3, double %a4, double %a5, double %a6, <1 x i1> %a7, double %a8, <8 x float> %a9, i47 %a10, i1 %a11, float %a12) #0 {
  %n = load i32, ptr @repro.calls
  %next = add i32 %n, 1
  store i32 %next, ptr @repro.calls
  call void @repro.text(ptr @repro.3)
  call void @repro.hex(i32 %next, i32 16)
  call void @repro.text(ptr @repro.4)
  %v5 = bitcast double %a0 to i64
  call void @repro.text(ptr @repro.space)
  %v6 = lshr i64 %v5, 32
  %v7 = trunc i64 %v6 to i32
  call void @repro.hex(i32 %v7, i32 32)
  %v8 = lshr i64 %v5, 0
  %v9 = trunc i64 %v8 to i32
  call void @repro.hex(i32 %v9, i32 32)
  %v10 = bitcast double %a1 to i64
  call void @repro.text(ptr @repro.space)
  %v11 = lshr i64 %v10, 32
  %v12 = trunc i64 %v11 to i32
  call void @repro.hex(i32 %v12, i32 32)
  %v13 = lshr i64 %v10, 0
  %v14 = trunc i64 %v13 to i32
  call void @repro.hex(i32 %v14, i32 32)
  %v15 = bitcast double %a2 to i64
  call void @repro.text(ptr @repro.space)
  %v16 = lshr i64 %v15, 32
  %v17 = trunc i64 %v16 to i32
  call void @repro.hex(i32 %v17, i32 32)
  %v18 = lshr i64 %v15, 0
  %v19 = trunc i64 %v18 to i32
  call void @repro.hex(i32 %v19, i32 32)
  %v20 = bitcast double %a3 to i64
  call void @repro.text(ptr @repro.space)
  %v21 = lshr i64 %v20, 32
  %v22 = trunc i64 %v21 to i32
  call void @repro.hex(i32 %v22, i32 32)
  %v23 = lshr i64 %v20, 0
  %v24 = trunc i64 %v23 to i32
  call void @repro.hex(i32 %v24, i32 32)
  %v25 = bitcast double %a4 to i64
  call void @repro.text(ptr @repro.space)
  %v26 = lshr i64 %v25, 32
  %v27 = trunc i64 %v26 to i32
  call void @repro.hex(i32 %v27, i32 32)
  %v28 = lshr i64 %v25, 0
  %v29 = trunc i64 %v28 to i32
  call void @repro.hex(i32 %v29, i32 32)
  %v30 = bitcast double %a5 to i64
  call void @repro.text(ptr @repro.space)
  %v31 = lshr i64 %v30, 32
  %v32 = trunc i64 %v31 to i32
  call void @repro.hex(i32 %v32, i32 32)
  %v33 = lshr i64 %v30, 0
  %v34 = trunc i64 %v33 to i32
  call void @repro.hex(i32 %v34, i32 32)
  %v35 = bitcast double %a6 to i64
  call void @repro.text(ptr @repro.space)
  %v36 = lshr i64 %v35, 32
  %v37 = trunc i64 %v36 to i32
  call void @repro.hex(i32 %v37, i32 32)
  %v38 = lshr i64 %v35, 0
  %v39 = trunc i64 %v38 to i32
  call void @repro.hex(i32 %v39, i32 32)
  %v40 = extractelement <1 x i1> %a7, i32 0
  call void @repro.text(ptr @repro.space)
  %v41 = lshr i1 %v40, 0
  %v42 = zext i1 %v41 to i32
  call void @repro.hex(i32 %v42, i32 4)
  %v43 = bitcast double %a8 to i64
  call void @repro.text(ptr @repro.space)
  %v44 = lshr i64 %v43, 32
  %v45 = trunc i64 %v44 to i32
  call void @repro.hex(i32 %v45, i32 32)
  %v46 = lshr i64 %v43, 0
  %v47 = trunc i64 %v46 to i32
  call void @repro.hex(i32 %v47, i32 32)
  %v48 = bitcast <8 x float> %a9 to <8 x i32>
  %v49 = extractelement <8 x i32> %v48, i32 0
  call void @repro.text(ptr @repro.space)
  %v50 = lshr i32 %v49, 0
  %v51 = bitcast i32 %v50 to i32
  call void @repro.hex(i32 %v51, i32 32)
  %v52 = extractelement <8 x i32> %v48, i32 1
  call void @repro.text(ptr @repro.space)
  %v53 = lshr i32 %v52, 0
  %v54 = bitcast i32 %v53 to i32
  call void @repro.hex(i32 %v54, i32 32)
  %v55 = extractelement <8 x i32> %v48, i32 2
  call void @repro.text(ptr @repro.space)
  %v56 = lshr i32 %v55, 0
  %v57 = bitcast i32 %v56 to i32
  call void @repro.hex(i32 %v57, i32 32)
  %v58 = extractelement <8 x i32> %v48, i32 3
  call void @repro.text(ptr @repro.space)
  %v59 = lshr i32 %v58, 0
  %v60 = bitcast i32 %v59 to i32
  call void @repro.hex(i32 %v60, i32 32)
  %v61 = extractelement <8 x i32> %v48, i32 4
  call void @repro.text(ptr @repro.space)
  %v62 = lshr i32 %v61, 0
  %v63 = bitcast i32 %v62 to i32
  call void @repro.hex(i32 %v63, i32 32)
  %v64 = extractelement <8 x i32> %v48, i32 5
  call void @repro.text(ptr @repro.space)
  %v65 = lshr i32 %v64, 0
  %v66 = bitcast i32 %v65 to i32
  call void @repro.hex(i32 %v66, i32 32)
  %v67 = extractelement <8 x i32> %v48, i32 6
  call void @repro.text(ptr @repro.space)
  %v68 = lshr i32 %v67, 0
  %v69 = bitcast i32 %v68 to i32
  call void @repro.hex(i32 %v69, i32 32)
  %v70 = extractelement <8 x i32> %v48, i32 7
  call void @repro.text(ptr @repro.space)
  %v71 = lshr i32 %v70, 0
  %v72 = bitcast i32 %v71 to i32
  call void @repro.hex(i32 %v72, i32 32)
  call void @repro.text(ptr @repro.space)
  %v73 = lshr i47 %a10, 32
  %v74 = trunc i47 %v73 to i32
  call void @repro.hex(i32 %v74, i32 16)
  %v75 = lshr i47 %a10, 0
  %v76 = trunc i47 %v75 to i32
  call void @repro.hex(i32 %v76, i32 32)
  call void @repro.text(ptr @repro.space)
  %v77 = lshr i1 %a11, 0
  %v78 = zext i1 %v77 to i32
  call void @repro.hex(i32 %v78, i32 4)
  %v79 = bitcast float %a12 to i32
  call void @repro.text(ptr @repro.space)
  %v80 = lshr i32 %v79, 0
  %v81 = bitcast i32 %v80 to i32
  call void @repro.hex(i32 %v81, i32 32)
  switch i32 %n, label %other [ i32 0, label %call0 ]
call0:
  ret i64 125
other:
  call void @repro.exit()
  unreachable
}

define void @_start() #0 "stackrealign" alignstack(16) {
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  "target-cpu"="x86-64-v3" }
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
call of @x86_12708.helper3 #0001: with 0000000000000000 0000000000000000 0000000000000000 0000000000000000 0000000000000000 0000000000000000 0000000000000000 0 0000000000000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 00000000 000000000000 0 00000000
returns: yes
END
printf '%s\n' 'witness:  %x=8; @x86_12708.helper3 #1 returns 125'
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
	pushq	%rbp
	movq	%rsp, %rbp
	pushq	%rbx
	andq	$-32, %rsp
	subq	$32, %rsp
	movq	%rsp, %rbx
	movq	%rsp, %rax
	addq	$15, %rdi
	andq	$-16, %rdi
	subq	%rdi, %rax
	movq	%rax, %rsp
	subq	$64, %rsp
	vxorps	%xmm0, %xmm0, %xmm0
	vmovaps	%ymm0, (%rsp)
	movl	$0, 32(%rsp)
	vxorps	%xmm0, %xmm0, %xmm0
	vxorps	%xmm1, %xmm1, %xmm1
	vxorps	%xmm2, %xmm2, %xmm2
	vxorps	%xmm3, %xmm3, %xmm3
	vxorps	%xmm4, %xmm4, %xmm4
	vxorps	%xmm5, %xmm5, %xmm5
	vxorps	%xmm6, %xmm6, %xmm6
	vxorps	%xmm7, %xmm7, %xmm7
	xorl	%edi, %edi
	xorl	%esi, %esi
	xorl	%edx, %edx
	vzeroupper
	callq	x86_12708.helper3@PLT
	leaq	-8(%rbp), %rsp
	popq	%rbx
	popq	%rbp
	retq
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=8; @x86_12708.helper3 #1 returns 125' 'expected: it returns' 'actual:   it faults'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

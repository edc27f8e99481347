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
    args=( -O2 -mtriple=aarch64_be-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(<16 x i8> %x, <16 x float> %x2, ptr %p) {
entry:
  %fptoui = fptoui <16 x float> %x2 to <16 x i8>
  %shuffle = shufflevector <16 x i8> %x, <16 x i8> %fptoui, <16 x i32> <i32 0, i32 17, i32 2, i32 19, i32 20, i32 5, i32 6, i32 23, i32 24, i32 25, i32 10, i32 27, i32 28, i32 13, i32 30, i32 15>
  store <16 x i8> %shuffle, ptr %p, align 1
  ret void
}
END
    ;;
  14 | 13)
    args=( -O2 -mtriple=aarch64_be-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64_be-unknown-linux-gnu"

define void @f(<16 x i8> %x, <16 x float> %x2, <16 x i8>* %p) {
entry:
	%fptoui = fptoui <16 x float> %x2 to <16 x i8>
	%shuffle = shufflevector <16 x i8> %x, <16 x i8> %fptoui, <16 x i32> <i32 0, i32 17, i32 2, i32 19, i32 20, i32 5, i32 6, i32 23, i32 24, i32 25, i32 10, i32 27, i32 28, i32 13, i32 30, i32 15>
	store <16 x i8> %shuffle, <16 x i8>* %p, align 1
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
target triple = "aarch64_be-unknown-linux-gnu"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [160 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  void @f(<16 x i8>, <16 x float>, ptr)
@repro.39 = constant [15 x i8] c"\0Areturns: yes\0A\00"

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
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x6001af60 to ptr), ptr @repro.2, i64 160)
  %v5 = insertelement <16 x i8> undef, i8 30, i32 0
  %v6 = insertelement <16 x i8> %v5, i8 -108, i32 1
  %v7 = insertelement <16 x i8> %v6, i8 2, i32 2
  %v8 = insertelement <16 x i8> %v7, i8 12, i32 3
  %v9 = insertelement <16 x i8> %v8, i8 97, i32 4
  %v10 = insertelement <16 x i8> %v9, i8 68, i32 5
  %v11 = insertelement <16 x i8> %v10, i8 21, i32 6
  %v12 = insertelement <16 x i8> %v11, i8 -2, i32 7
  %v13 = insertelement <16 x i8> %v12, i8 27, i32 8
  %v14 = insertelement <16 x i8> %v13, i8 6, i32 9
  %v15 = insertelement <16 x i8> %v14, i8 8, i32 10
  %v16 = insertelement <16 x i8> %v15, i8 -127, i32 11
  %v17 = insertelement <16 x i8> %v16, i8 64, i32 12
  %v18 = insertelement <16 x i8> %v17, i8 -127, i32 13
  %v19 = insertelement <16 x i8> %v18, i8 6, i32 14
  %v20 = insertelement <16 x i8> %v19, i8 -12, i32 15
  %v21 = insertelement <16 x i32> undef, i32 1111726614, i32 0
  %v22 = insertelement <16 x i32> %v21, i32 -1009377619, i32 1
  %v23 = insertelement <16 x i32> %v22, i32 1116586534, i32 2
  %v24 = insertelement <16 x i32> %v23, i32 1074790400, i32 3
  %v25 = insertelement <16 x i32> %v24, i32 -2147483648, i32 4
  %v26 = insertelement <16 x i32> %v25, i32 -2147483647, i32 5
  %v27 = insertelement <16 x i32> %v26, i32 -1120731846, i32 6
  %v28 = insertelement <16 x i32> %v27, i32 1083703296, i32 7
  %v29 = insertelement <16 x i32> %v28, i32 -1080042362, i32 8
  %v30 = insertelement <16 x i32> %v29, i32 1008463536, i32 9
  %v31 = insertelement <16 x i32> %v30, i32 0, i32 10
  %v32 = insertelement <16 x i32> %v31, i32 0, i32 11
  %v33 = insertelement <16 x i32> %v32, i32 1140797011, i32 12
  %v34 = insertelement <16 x i32> %v33, i32 1047274866, i32 13
  %v35 = insertelement <16 x i32> %v34, i32 1065353216, i32 14
  %v36 = insertelement <16 x i32> %v35, i32 -1019441197, i32 15
  %v37 = bitcast <16 x i32> %v36 to <16 x float>
  %v38 = inttoptr i64 1610723200 to ptr
  call void asm sideeffect "", "{x0},{x1},{d0},{d1}"(i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262, i64 6544793175436666262)
  call  void @f(<16 x i8> %v20, <16 x float> %v37, ptr %v38)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001af60 to ptr), ptr @repro.2, i32 160)
  call void @repro.text(ptr @repro.39)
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
a at 6001af80: 1e ?? 02 02 00 44 15 04 ?? 00 08 00 ?? 81 01 f4
returns: yes
END
printf '%s\n' 'witness:  %x=<30, -108, 2, 12, 97, 68, 21, -2, 27, 6, 8, -127, 64, -127, 6, -12>, %x2=<48.900475, -428.23965, 70.879196, 2.25, -0, -1e-45, -0.043698527, 4.75, -1.2489173, 0.009517357, 0, 0, 510.3619, 0.23061159, 1, -188.56181>, %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80'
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
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=aarch64_be-unknown-linux-gnu -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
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
  run qemu-aarch64_be -cpu max,pauth-impdef=on,sve-default-vector-length=16 && ran=yes
[ -z "$ran" ] || sed -n '/^started/d; s/^/as expected: /p' actual | head -n 8

cat >wrong <<'END'
.LCPI0_0:
	.byte	255                             // 0xff
	.byte	2                               // 0x2
	.byte	255                             // 0xff
	.byte	6                               // 0x6
	.byte	16                              // 0x10
	.byte	255                             // 0xff
	.byte	255                             // 0xff
	.byte	22                              // 0x16
	.byte	32                              // 0x20
	.byte	34                              // 0x22
	.byte	255                             // 0xff
	.byte	38                              // 0x26
	.byte	48                              // 0x30
	.byte	255                             // 0xff
	.byte	52                              // 0x34
	.byte	255                             // 0xff
.LCPI0_1:
	.byte	255                             // 0xff
	.byte	0                               // 0x0
	.byte	255                             // 0xff
	.byte	0                               // 0x0
	.byte	0                               // 0x0
	.byte	255                             // 0xff
	.byte	255                             // 0xff
	.byte	0                               // 0x0
	.byte	0                               // 0x0
	.byte	0                               // 0x0
	.byte	255                             // 0xff
	.byte	0                               // 0x0
	.byte	0                               // 0x0
	.byte	255                             // 0xff
	.byte	0                               // 0x0
	.byte	255                             // 0xff
f:                                      // @f
	rev64	v4.4s, v4.4s
	rev64	v3.4s, v3.4s
	adrp	x8, .LCPI0_0
	add	x8, x8, :lo12:.LCPI0_0
	rev64	v2.4s, v2.4s
	rev64	v1.4s, v1.4s
	rev64	v0.16b, v0.16b
	ext	v4.16b, v4.16b, v4.16b, #8
	ext	v3.16b, v3.16b, v3.16b, #8
	ext	v2.16b, v2.16b, v2.16b, #8
	ext	v1.16b, v1.16b, v1.16b, #8
	ext	v0.16b, v0.16b, v0.16b, #8
	fcvtzs	v4.4s, v4.4s
	fcvtzs	v3.4s, v3.4s
	fcvtzs	v2.4s, v2.4s
	fcvtzs	v1.4s, v1.4s
	xtn	v4.4h, v4.4s
	xtn	v3.4h, v3.4s
	xtn	v2.4h, v2.4s
	xtn	v1.4h, v1.4s
	rev16	v7.8b, v4.8b
	rev16	v6.8b, v3.8b
	rev16	v5.8b, v2.8b
	rev16	v4.8b, v1.8b
	ld1	{ v1.16b }, [x8]
	adrp	x8, .LCPI0_1
	add	x8, x8, :lo12:.LCPI0_1
	ld1	{ v2.16b }, [x8]
	tbl	v1.16b, { v4.16b, v5.16b, v6.16b, v7.16b }, v1.16b
	bif	v0.16b, v1.16b, v2.16b
	st1	{ v0.16b }, [x0]
	ret
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=<30, -108, 2, 12, 97, 68, 21, -2, 27, 6, 8, -127, 64, -127, 6, -12>, %x2=<48.900475, -428.23965, 70.879196, 2.25, -0, -1e-45, -0.043698527, 4.75, -1.2489173, 0.009517357, 0, 0, 510.3619, 0.23061159, 1, -188.56181>, %p=&a[0]; a: 128 bytes of count 0, at 0x6001af80' 'expected: a+0 holds 1e ?? 02 02 00 44 15 04 ?? 00 08 00 ?? 81 01 f4' 'actual:   a+0 holds 1e fe 02 00 00 44 15 00 ff 00 08 00 01 81 00 f4'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

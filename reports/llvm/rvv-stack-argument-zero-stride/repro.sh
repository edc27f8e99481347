#!/usr/bin/env bash
# LLVM 22.1.8: lanes of an argument on the stack are loaded with a zero stride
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
    args=( -mtriple=riscv64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<20 x i16> %unused, <20 x i64> %a, ptr %out, <20 x i64> %b) #0 {
  %v = add <20 x i64> %b, splat (i64 1)
  store <20 x i64> %v, ptr %out, align 8
  ret void
}

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
END
    ;;
  17 | 16 | 15)
    args=( -mtriple=riscv64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<20 x i16> %unused, <20 x i64> %a, ptr %out, <20 x i64> %b) #0 {
  %v = add <20 x i64> %b, <i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1>
  store <20 x i64> %v, ptr %out, align 8
  ret void
}

attributes #0 = { nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
END
    ;;
  14 | 13)
    args=( -mtriple=riscv64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

define void @f(<20 x i16> %unused, <20 x i64> %a, <20 x i64>* %out, <20 x i64> %b) nounwind vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" {
0:
	%v = add <20 x i64> %b, <i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1, i64 1>
	store <20 x i64> %v, <20 x i64>* %out, align 8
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
target triple = "riscv64-unknown-linux-gnu"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [800 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$JKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHI"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
declare  void @f(<20 x i16>, <20 x i64>, ptr, <20 x i64>)
@repro.66 = constant [15 x i8] c"\0Areturns: yes\0A\00"

; The number, a file or a status, and one byte or a reason.
define void @repro.system(i64 %number, i64 %first, ptr %second) #0 {
  call i64 asm sideeffect "ecall", "={x10},{x17},{x10},{x11},{x12},~{memory}"(i64 %number, i64 %first, ptr %second, i64 1)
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
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x6001ace0 to ptr), ptr @repro.2, i64 800)
  %v5 = insertelement <20 x i16> undef, i16 20, i32 0
  %v6 = insertelement <20 x i16> %v5, i16 2, i32 1
  %v7 = insertelement <20 x i16> %v6, i16 0, i32 2
  %v8 = insertelement <20 x i16> %v7, i16 83, i32 3
  %v9 = insertelement <20 x i16> %v8, i16 40, i32 4
  %v10 = insertelement <20 x i16> %v9, i16 556, i32 5
  %v11 = insertelement <20 x i16> %v10, i16 122, i32 6
  %v12 = insertelement <20 x i16> %v11, i16 -3, i32 7
  %v13 = insertelement <20 x i16> %v12, i16 -10743, i32 8
  %v14 = insertelement <20 x i16> %v13, i16 -24493, i32 9
  %v15 = insertelement <20 x i16> %v14, i16 1, i32 10
  %v16 = insertelement <20 x i16> %v15, i16 1, i32 11
  %v17 = insertelement <20 x i16> %v16, i16 72, i32 12
  %v18 = insertelement <20 x i16> %v17, i16 -9108, i32 13
  %v19 = insertelement <20 x i16> %v18, i16 0, i32 14
  %v20 = insertelement <20 x i16> %v19, i16 10, i32 15
  %v21 = insertelement <20 x i16> %v20, i16 12, i32 16
  %v22 = insertelement <20 x i16> %v21, i16 -28903, i32 17
  %v23 = insertelement <20 x i16> %v22, i16 2, i32 18
  %v24 = insertelement <20 x i16> %v23, i16 120, i32 19
  %v25 = insertelement <20 x i64> undef, i64 -2, i32 0
  %v26 = insertelement <20 x i64> %v25, i64 8, i32 1
  %v27 = insertelement <20 x i64> %v26, i64 3078347393635328485, i32 2
  %v28 = insertelement <20 x i64> %v27, i64 -5, i32 3
  %v29 = insertelement <20 x i64> %v28, i64 3475136341500332, i32 4
  %v30 = insertelement <20 x i64> %v29, i64 0, i32 5
  %v31 = insertelement <20 x i64> %v30, i64 2, i32 6
  %v32 = insertelement <20 x i64> %v31, i64 -12, i32 7
  %v33 = insertelement <20 x i64> %v32, i64 -9223372036854775808, i32 8
  %v34 = insertelement <20 x i64> %v33, i64 -8892808922782155672, i32 9
  %v35 = insertelement <20 x i64> %v34, i64 95, i32 10
  %v36 = insertelement <20 x i64> %v35, i64 56, i32 11
  %v37 = insertelement <20 x i64> %v36, i64 16, i32 12
  %v38 = insertelement <20 x i64> %v37, i64 4786984213210658189, i32 13
  %v39 = insertelement <20 x i64> %v38, i64 14, i32 14
  %v40 = insertelement <20 x i64> %v39, i64 1, i32 15
  %v41 = insertelement <20 x i64> %v40, i64 1, i32 16
  %v42 = insertelement <20 x i64> %v41, i64 1, i32 17
  %v43 = insertelement <20 x i64> %v42, i64 24, i32 18
  %v44 = insertelement <20 x i64> %v43, i64 5584318696760056802, i32 19
  %v45 = inttoptr i64 1610722560 to ptr
  %v46 = insertelement <20 x i64> undef, i64 2, i32 0
  %v47 = insertelement <20 x i64> %v46, i64 -6, i32 1
  %v48 = insertelement <20 x i64> %v47, i64 8, i32 2
  %v49 = insertelement <20 x i64> %v48, i64 26, i32 3
  %v50 = insertelement <20 x i64> %v49, i64 1, i32 4
  %v51 = insertelement <20 x i64> %v50, i64 -5053816868192656145, i32 5
  %v52 = insertelement <20 x i64> %v51, i64 20, i32 6
  %v53 = insertelement <20 x i64> %v52, i64 -8971662256888229217, i32 7
  %v54 = insertelement <20 x i64> %v53, i64 -9223372036854775807, i32 8
  %v55 = insertelement <20 x i64> %v54, i64 9, i32 9
  %v56 = insertelement <20 x i64> %v55, i64 68, i32 10
  %v57 = insertelement <20 x i64> %v56, i64 14, i32 11
  %v58 = insertelement <20 x i64> %v57, i64 -8528244500039701552, i32 12
  %v59 = insertelement <20 x i64> %v58, i64 -415554929526844, i32 13
  %v60 = insertelement <20 x i64> %v59, i64 0, i32 14
  %v61 = insertelement <20 x i64> %v60, i64 1, i32 15
  %v62 = insertelement <20 x i64> %v61, i64 804433356001837209, i32 16
  %v63 = insertelement <20 x i64> %v62, i64 7, i32 17
  %v64 = insertelement <20 x i64> %v63, i64 -481415846550824895, i32 18
  %v65 = insertelement <20 x i64> %v64, i64 48, i32 19
  call  void @f(<20 x i16> %v24, <20 x i64> %v44, ptr %v45, <20 x i64> %v65)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001ace0 to ptr), ptr @repro.2, i32 800)
  call void @repro.text(ptr @repro.66)
  ret void
}


define void @_start() #0 "stackrealign" alignstack(16) {
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  vscale_range(2, 1024) "target-features"="+m,+f,+d,+v" }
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
a at 6001ad00: 03 00 00 00 00 00 00 00 fb ff ff ff ff ff ff ff
a at 6001ad10: 09 00 00 00 00 00 00 00 1b 00 00 00 00 00 00 00
a at 6001ad20: 02 00 00 00 00 00 00 00 f0 e4 7f ab 55 3c dd b9
a at 6001ad30: 15 00 00 00 00 00 00 00 a0 d2 65 15 b6 40 7e 83
a at 6001ad40: 02 00 00 00 00 00 00 80 0a 00 00 00 00 00 00 00
a at 6001ad50: 45 00 00 00 00 00 00 00 0f 00 00 00 00 00 00 00
a at 6001ad60: d1 6b 74 d1 cf 96 a5 89 c5 77 0a 14 0e 86 fe ff
a at 6001ad70: 01 00 00 00 00 00 00 00 02 00 00 00 00 00 00 00
a at 6001ad80: 9a 00 f7 0d e0 eb 29 0b 08 00 00 00 00 00 00 00
a at 6001ad90: 42 18 18 95 d6 aa 51 f9 31 00 00 00 00 00 00 00
returns: yes
END
printf '%s\n' 'witness:  %unused=<20, 2, 0, 83, 40, 556, 122, -3, -10743, -24493, 1, 1, 72, -9108, 0, 10, 12, -28903, 2, 120>, %a=<-2, 8, 0x2ab87ca50ce221e5, -5, 0xc589e3b2e61ac, 0, 2, -12, 0x8000000000000000, 0x849665669e253c68, 95, 56, 16, 0x426ec8c785d2f58d, 14, 1, 1, 1, 24, 0x4d7f7c4488f49be2>, %out=&a[0], %b=<2, -6, 8, 26, 1, 0xb9dd3c55ab7fe4ef, 20, 0x837e40b61565d29f, 0x8000000000000001, 9, 68, 14, 0x89a596cfd1746bd0, 0xfffe860e140a77c4, 0, 1, 0xb29ebe00df70099, 7, 0xf951aad695181841, 48>; a: 768 bytes of count 0, at 0x6001ad00'
build() { make_program 2>build.log || { cat build.log; false; }; }
# shellcheck disable=SC2046,SC2086
make_program() {
  llc=$(tool llc) || return
  "$llc" ${args[@]+"${args[@]}"} -target-abi=lp64d -filetype=obj <case.ll >case.o || return
  # LLVM 14 reads opaque pointers only on request, and in 13 a variable still has a typed one.
  awk -v major="$major" 'major == 13 {
      if (/^@/) { type[$1] = $4 == "i32" ? $4 : $4 " x i8]"; print; next }
      for (name in type) { gsub("ptr " name ",", "ptr bitcast (" type[name] "* " name " to ptr),")
        gsub("ptr " name "[)]", "ptr bitcast (" type[name] "* " name " to ptr))") }
      sub(/ptr @repro.calls$/, "i32* @repro.calls"); sub(/%from = alloca i8/, "%cell = alloca i8\n%from = bitcast i8* %cell to ptr")
    } 1' driver.ll |
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=riscv64-unknown-linux-gnu -target-abi=lp64d -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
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
  run qemu-riscv64 -cpu rv64,v=true,vext_spec=v1.0,vlen=128,Zfh=true,zbkb=true,zbkc=true,zbkx=true,rvv_ta_all_1s=true,rvv_ma_all_1s=true &&
  run qemu-riscv64 -cpu rv64,v=true,vext_spec=v1.0,vlen=256,Zfh=true,zbkb=true,zbkc=true,zbkx=true,rvv_ta_all_1s=true,rvv_ma_all_1s=true &&
  run qemu-riscv64 -cpu rv64,v=true,vext_spec=v1.0,vlen=512,Zfh=true,zbkb=true,zbkc=true,zbkx=true,rvv_ta_all_1s=true,rvv_ma_all_1s=true &&
  run qemu-riscv64 -cpu rv64,v=true,vext_spec=v1.0,vlen=1024,Zfh=true,zbkb=true,zbkc=true,zbkx=true,rvv_ta_all_1s=true,rvv_ma_all_1s=true && ran=yes
[ -z "$ran" ] || sed -n '/^started/d; s/^/as expected: /p' actual | head -n 8

cat >wrong <<'END'
	.option	push
	.option	arch, +d, +f, +m, +v, +zicsr, +zmmul, +zve32f, +zve32x, +zve64d, +zve64f, +zve64x, +zvl128b, +zvl32b, +zvl64b
f:                                      # @f
	addi	a0, sp, 160
	addi	a1, sp, 152
	vsetivli	zero, 1, e64, m1, ta, ma
	vle64.v	v17, (a0)
	addi	a0, sp, 144
	vle64.v	v16, (a1)
	addi	a1, sp, 8
	vsetivli	zero, 16, e64, m8, ta, ma
	vlse64.v	v8, (a1), zero
	ld	a1, 0(sp)
	vsetivli	zero, 1, e64, m1, ta, ma
	vle64.v	v19, (a0)
	addi	a0, sp, 136
	vle64.v	v18, (a0)
	vsetivli	zero, 16, e64, m8, ta, ma
	vadd.vi	v8, v8, 1
	vse64.v	v8, (a1)
	vsetivli	zero, 2, e64, m1, ta, ma
	vslideup.vi	v16, v17, 1
	vslideup.vi	v18, v19, 1
	vsetivli	zero, 4, e64, m2, ta, ma
	vslideup.vi	v18, v16, 2
	vadd.vi	v8, v18, 1
	addi	a0, a1, 128
	vse64.v	v8, (a0)
	ret
	.option	pop
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %unused=<20, 2, 0, 83, 40, 556, 122, -3, -10743, -24493, 1, 1, 72, -9108, 0, 10, 12, -28903, 2, 120>, %a=<-2, 8, 0x2ab87ca50ce221e5, -5, 0xc589e3b2e61ac, 0, 2, -12, 0x8000000000000000, 0x849665669e253c68, 95, 56, 16, 0x426ec8c785d2f58d, 14, 1, 1, 1, 24, 0x4d7f7c4488f49be2>, %out=&a[0], %b=<2, -6, 8, 26, 1, 0xb9dd3c55ab7fe4ef, 20, 0x837e40b61565d29f, 0x8000000000000001, 9, 68, 14, 0x89a596cfd1746bd0, 0xfffe860e140a77c4, 0, 1, 0xb29ebe00df70099, 7, 0xf951aad695181841, 48>; a: 768 bytes of count 0, at 0x6001ad00' 'expected: a+8 holds fb ff ff ff ff ff ff ff 09 00 00 00 00 00 00 00' 'actual:   a+8 holds 03 00 00 00 00 00 00 00 03 00 00 00 00 00 00 00'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

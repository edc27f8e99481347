#!/usr/bin/env bash
# LLVM 22.1.8: machine code faults in shrink-wrap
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
    args=( -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2, i32 %x, ptr %p3) #0 {
entry:
  %load = load <128 x i32>, ptr %p, align 4
  %call = call i32 @llvm.umin.i32(i32 %x, i32 128)
  %gep = getelementptr i8, ptr %p2, i32 1
  call void @llvm.vp.store.v128i32.p0(<128 x i32> %load, ptr align 4 %gep, <128 x i1> splat (i1 true), i32 %call)
  %gep2 = getelementptr i8, ptr %p, i32 4
  %load2 = load <128 x i32>, ptr %gep2, align 8
  %call2 = call i32 @llvm.vector.reduce.smin.v128i32(<128 x i32> %load2)
  store i32 %call2, ptr %p3, align 4
  ret void
}

declare i32 @llvm.umin.i32(i32, i32)

declare void @llvm.vp.store.v128i32.p0(<128 x i32>, ptr, <128 x i1>, i32)

declare i32 @llvm.vector.reduce.smin.v128i32(<128 x i32>)

attributes #0 = { "target-features"="+zve64x" }
END
    ;;
  17 | 16 | 15)
    args=( -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2, i32 %x, ptr %p3) #0 {
entry:
  %load = load <128 x i32>, ptr %p, align 4
  %call = call i32 @llvm.umin.i32(i32 %x, i32 128)
  %gep = getelementptr i8, ptr %p2, i32 1
  call void @llvm.vp.store.v128i32.p0(<128 x i32> %load, ptr align 4 %gep, <128 x i1> <i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true>, i32 %call)
  %gep2 = getelementptr i8, ptr %p, i32 4
  %load2 = load <128 x i32>, ptr %gep2, align 8
  %call2 = call i32 @llvm.vector.reduce.smin.v128i32(<128 x i32> %load2)
  store i32 %call2, ptr %p3, align 4
  ret void
}

declare i32 @llvm.umin.i32(i32, i32)

declare void @llvm.vp.store.v128i32.p0(<128 x i32>, ptr, <128 x i1>, i32)

declare i32 @llvm.vector.reduce.smin.v128i32(<128 x i32>)

attributes #0 = { "target-features"="+zve64x" }
END
    ;;
  14)
    args=( -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32 )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-i64:64-n32-S128"
target triple = "riscv32-unknown-linux-gnu"

define void @f(<128 x i32>* %p, i8* %p2, i32 %x, i32* %p3) "target-features"="+zve64x" {
entry:
	%load = load <128 x i32>, <128 x i32>* %p, align 4
	%call = call i32 @llvm.umin.i32(i32 %x, i32 128)
	%gep = getelementptr i8, i8* %p2, i32 1
	%typed.cast1 = bitcast i8* %gep to <128 x i32>*
	call void @llvm.vp.store.v128i32.p0v128i32(<128 x i32> %load, <128 x i32>* align 4 %typed.cast1, <128 x i1> <i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true, i1 true>, i32 %call)
	%typed.cast2 = bitcast <128 x i32>* %p to i8*
	%gep2 = getelementptr i8, i8* %typed.cast2, i32 4
	%typed.cast3 = bitcast i8* %gep2 to <128 x i32>*
	%load2 = load <128 x i32>, <128 x i32>* %typed.cast3, align 8
	%call2 = call i32 @llvm.vector.reduce.smin.v128i32(<128 x i32> %load2)
	store i32 %call2, i32* %p3, align 4
	ret void
}

declare i32 @llvm.umin.i32(i32 %0, i32 %1)

declare void @llvm.vp.store.v128i32.p0v128i32(<128 x i32> %0, <128 x i32>* %1, <128 x i1> %2, i32 %3)

declare i32 @llvm.vector.reduce.smin.v128i32(<128 x i32> %0)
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
target triple = "riscv32-unknown-linux-gnu"

@repro.1 = constant [8 x i8] c"started\00"
@repro.2 = constant [2096 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$JKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmn\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF\00\01\02()*+"
@repro.4 = constant [7 x i8] c"\0Aa at \00"
@repro.5 = constant [176 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\5C]^_`abcdefghijklmnopqrstuvwxyz\7B\7C\7D\7E\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0"
@repro.7 = constant [7 x i8] c"\0Ab at \00"
@repro.8 = constant [160 x i8] c"\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\A5\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF"
@repro.10 = constant [7 x i8] c"\0Ac at \00"
declare  void @f(ptr, ptr, i32, ptr)
@repro.14 = constant [15 x i8] c"\0Areturns: yes\0A\00"

; The number, a file or a status, and one byte or a reason.
define void @repro.system(i32 %number, i32 %first, ptr %second) #0 {
  call i32 asm sideeffect "ecall", "={x10},{x17},{x10},{x11},{x12},~{memory}"(i32 %number, i32 %first, ptr %second, i32 1)
  ret void
}

define void @repro.exit() #0 {
  call void @repro.system(i32 93, i32 0, ptr inttoptr (i32 131110 to ptr))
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
  call void @repro.system(i32 64, i32 1, ptr %at)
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
  call void @repro.system(i32 64, i32 1, ptr %char)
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

define void @repro.main() #0 {
  call void @repro.text(ptr @repro.1)
  %v3 = call ptr @memmove(ptr inttoptr (i64 u0x6001a7d0 to ptr), ptr @repro.2, i32 2096)
  %v6 = call ptr @memmove(ptr inttoptr (i64 u0x60035f50 to ptr), ptr @repro.5, i32 176)
  %v9 = call ptr @memmove(ptr inttoptr (i64 u0x60050f60 to ptr), ptr @repro.8, i32 160)
  %v11 = inttoptr i32 1610721276 to ptr
  %v12 = inttoptr i32 1610833791 to ptr
  %v13 = inttoptr i32 1610944384 to ptr
  call  void @f(ptr %v11, ptr %v12, i32 1, ptr %v13)
  call void @repro.changes(ptr @repro.4, ptr inttoptr (i64 u0x6001a7d0 to ptr), ptr @repro.2, i32 2096)
  call void @repro.changes(ptr @repro.7, ptr inttoptr (i64 u0x60035f50 to ptr), ptr @repro.5, i32 176)
  call void @repro.changes(ptr @repro.10, ptr inttoptr (i64 u0x60050f60 to ptr), ptr @repro.8, i32 160)
  call void @repro.text(ptr @repro.14)
  ret void
}


define void @_start() #0 "stackrealign" alignstack(16) {
  call void @repro.main()
  call void @repro.exit()
  unreachable
}

attributes #0 = { nounwind  "target-features"="+zve64x" }
END
cat >link.ld <<'END'
ENTRY(_start)
PROVIDE(memcpy = memmove);
PHDRS { area0 PT_LOAD FLAGS(6); area1 PT_LOAD FLAGS(6); area2 PT_LOAD FLAGS(6); code PT_LOAD FLAGS(5); own PT_LOAD FLAGS(6); }
SECTIONS {
  /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .eh_frame .note.* .comment) }
  .area0 0x6001a000 : { . = 0x6001b000; } :area0
  .area1 0x60035000 : { . = 0x60036000; } :area1
  .area2 0x60050000 : { . = 0x60051000; } :area2
  .text 0x70000000 : { *(.text* .rodata* .srodata* .data.rel.ro* .got*) } :code
  .unplaced ALIGN(4096) : { case.o(.data* .bss* .sdata* .sbss* .tdata* .tbss* COMMON) } :own
  .own ALIGN(4096) : { *(.data* .sdata* .bss* .sbss*) . = ALIGN(16) + 16; stack = .; } :own
}
ASSERT(SIZEOF(.unplaced) == 0, "a variable is not where the witness has it")
END
# "?" is a digit that may be anything. A row with "~" may also stay as it was.
cat >expected <<'END'
b at 60035f80: 00 01 02 03 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50
c at 60050f80: 7d 7e 7f 80 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f
returns: yes
END
printf '%s\n' 'witness:  %p=&a[0], %p2=&b[0], %x=1, %p3=&c[0]; a: 2052 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 aa ab ac ad ae af b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 ba bb bc bd be bf c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 da db dc dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ee ef f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 fa fb fc fd fe ff; b: 129 bytes of count 64; c: 128 bytes of count 128'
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
    "$llc" $([ "$major" -ne 14 ] || echo -opaque-pointers) -mtriple=riscv32-unknown-linux-gnu -target-abi=ilp32 -filetype=obj -O0 -global-isel=0 -fast-isel=0 >driver.o ||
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
  run qemu-riscv32 -cpu rv32,v=true,vext_spec=v1.0,vlen=128,Zfh=true,zbkb=true,zbkc=true,zbkx=true,rvv_ta_all_1s=true,rvv_ma_all_1s=true &&
  run qemu-riscv32 -cpu rv32,v=true,vext_spec=v1.0,vlen=256,Zfh=true,zbkb=true,zbkc=true,zbkx=true,rvv_ta_all_1s=true,rvv_ma_all_1s=true &&
  run qemu-riscv32 -cpu rv32,v=true,vext_spec=v1.0,vlen=512,Zfh=true,zbkb=true,zbkc=true,zbkx=true,rvv_ta_all_1s=true,rvv_ma_all_1s=true &&
  run qemu-riscv32 -cpu rv32,v=true,vext_spec=v1.0,vlen=1024,Zfh=true,zbkb=true,zbkc=true,zbkx=true,rvv_ta_all_1s=true,rvv_ma_all_1s=true && ran=yes
[ -z "$ran" ] || sed -n '/^started/d; s/^/as expected: /p' actual | head -n 8

cat >wrong <<'END'
	.option	push
	.option	arch, +zicsr, +zve32x, +zve64x, +zvl32b, +zvl64b
f:                                      # @f
	li	a4, 128
	mv	a6, a2
	bltu	a2, a4, .LBB0_2
	li	a6, 128
.LBB0_2:                                # %entry
	addi	t5, a0, 448
	addi	t3, a0, 320
	addi	t1, a0, 384
	addi	t0, a0, 192
	addi	a5, a0, 128
	addi	a7, a0, 256
	vsetivli	zero, 16, e32, m8, ta, ma
	vle32.v	v0, (a0)
	addi	t4, a0, 64
	li	a4, 16
	addi	t2, a1, 1
	mv	t6, a2
	bltu	a2, a4, .LBB0_4
	li	t6, 16
.LBB0_4:                                # %entry
	addi	sp, sp, -16
	sw	a0, 4(sp)                       # 4-byte Folded Spill
	csrr	a0, vlenb
	slli	a0, a0, 4
	sw	a1, 0(sp)                       # 4-byte Folded Spill
	mv	a1, a0
	slli	a0, a0, 1
	add	a0, a0, a1
	lw	a1, 0(sp)                       # 4-byte Folded Reload
	sub	sp, sp, a0
	lw	a0, 4(sp)                       # 4-byte Folded Reload
	vle32.v	v8, (t5)
	csrr	t5, vlenb
	slli	t5, t5, 3
	sw	a0, 4(sp)                       # 4-byte Folded Spill
	mv	a0, t5
	slli	t5, t5, 2
	add	t5, t5, a0
	lw	a0, 4(sp)                       # 4-byte Folded Reload
	add	t5, sp, t5
	addi	t5, t5, 16
	vs8r.v	v8, (t5)                        # vscale x 64-byte Folded Spill
	vle32.v	v8, (t3)
	csrr	t3, vlenb
	slli	t3, t3, 5
	add	t3, sp, t3
	addi	t3, t3, 16
	vs8r.v	v8, (t3)                        # vscale x 64-byte Folded Spill
	vle32.v	v8, (t1)
	csrr	t1, vlenb
	slli	t1, t1, 3
	mv	t3, t1
	slli	t1, t1, 1
	add	t1, t1, t3
	add	t1, sp, t1
	addi	t1, t1, 16
	vs8r.v	v8, (t1)                        # vscale x 64-byte Folded Spill
	vle32.v	v8, (t0)
	csrr	t0, vlenb
	slli	t0, t0, 4
	add	t0, sp, t0
	addi	t0, t0, 16
	vs8r.v	v8, (t0)                        # vscale x 64-byte Folded Spill
	vle32.v	v8, (a5)
	vle32.v	v16, (a7)
	vle32.v	v24, (t4)
	li	a5, 32
	vsetvli	zero, t6, e32, m8, ta, ma
	vse32.v	v0, (t2)
	mv	a7, a2
	bltu	a2, a5, .LBB0_6
	li	a7, 32
.LBB0_6:                                # %entry
	addi	t0, a7, -16
	sltu	a7, a7, t0
	addi	a7, a7, -1
	and	a7, a7, t0
	addi	t0, a6, -64
	sltu	a6, a6, t0
	addi	a6, a6, -1
	and	a6, a6, t0
	addi	t0, a1, 65
	vsetvli	zero, a7, e32, m8, ta, ma
	vse32.v	v24, (t0)
	mv	a7, a6
	bltu	a6, a4, .LBB0_8
	li	a7, 16
.LBB0_8:                                # %entry
	addi	t0, a1, 257
	li	t1, 64
	vsetvli	zero, a7, e32, m8, ta, ma
	vse32.v	v16, (t0)
	bltu	a2, t1, .LBB0_10
	li	a2, 64
.LBB0_10:                               # %entry
	addi	a7, a2, -32
	sltu	a2, a2, a7
	addi	a2, a2, -1
	and	a2, a2, a7
	mv	a7, a2
	bltu	a2, a4, .LBB0_12
	li	a7, 16
.LBB0_12:                               # %entry
	addi	t0, a1, 129
	vsetvli	zero, a7, e32, m8, ta, ma
	vse32.v	v8, (t0)
	addi	a7, a2, -16
	addi	t0, a6, -32
	sltu	a2, a2, a7
	addi	a2, a2, -1
	and	a7, a2, a7
	sltu	a2, a6, t0
	addi	a2, a2, -1
	and	a2, a2, t0
	addi	t0, a1, 193
	csrr	t1, vlenb
	slli	t1, t1, 4
	add	t1, sp, t1
	addi	t1, t1, 16
	vl8r.v	v8, (t1)                        # vscale x 64-byte Folded Reload
	vsetvli	zero, a7, e32, m8, ta, ma
	vse32.v	v8, (t0)
	mv	a7, a2
	bltu	a2, a4, .LBB0_14
	li	a7, 16
.LBB0_14:                               # %entry
	addi	a4, a1, 385
	csrr	t0, vlenb
	slli	t0, t0, 3
	mv	t1, t0
	slli	t0, t0, 1
	add	t0, t0, t1
	add	t0, sp, t0
	addi	t0, t0, 16
	vl8r.v	v8, (t0)                        # vscale x 64-byte Folded Reload
	vsetvli	zero, a7, e32, m8, ta, ma
	vse32.v	v8, (a4)
	bltu	a6, a5, .LBB0_16
	li	a6, 32
.LBB0_16:                               # %entry
	addi	a4, a6, -16
	sltu	a5, a6, a4
	addi	a5, a5, -1
	and	a4, a5, a4
	addi	a5, a1, 321
	csrr	a6, vlenb
	slli	a6, a6, 5
	add	a6, sp, a6
	addi	a6, a6, 16
	vl8r.v	v8, (a6)                        # vscale x 64-byte Folded Reload
	vsetvli	zero, a4, e32, m8, ta, ma
	vse32.v	v8, (a5)
	addi	a4, a2, -16
	addi	a1, a1, 449
	addi	a5, a0, 4
	sltu	a2, a2, a4
	addi	a2, a2, -1
	and	a2, a2, a4
	addi	a4, a0, 260
	csrr	a6, vlenb
	slli	a6, a6, 3
	mv	a7, a6
	slli	a6, a6, 2
	add	a6, a6, a7
	add	a6, sp, a6
	addi	a6, a6, 16
	vl8r.v	v8, (a6)                        # vscale x 64-byte Folded Reload
	vsetvli	zero, a2, e32, m8, ta, ma
	vse32.v	v8, (a1)
	addi	a1, a0, 388
	addi	a2, a0, 132
	vsetivli	zero, 16, e32, m8, ta, ma
	vle32.v	v8, (a4)
	csrr	a4, vlenb
	slli	a4, a4, 3
	mv	a6, a4
	slli	a4, a4, 2
	add	a4, a4, a6
	add	a4, sp, a4
	addi	a4, a4, 16
	vs8r.v	v8, (a4)                        # vscale x 64-byte Folded Spill
	addi	a4, a0, 324
	vle32.v	v8, (a1)
	csrr	a1, vlenb
	slli	a1, a1, 5
	add	a1, sp, a1
	addi	a1, a1, 16
	vs8r.v	v8, (a1)                        # vscale x 64-byte Folded Spill
	addi	a1, a0, 68
	vle32.v	v8, (a4)
	csrr	a4, vlenb
	slli	a4, a4, 3
	mv	a6, a4
	slli	a4, a4, 1
	add	a4, a4, a6
	add	a4, sp, a4
	addi	a4, a4, 16
	vs8r.v	v8, (a4)                        # vscale x 64-byte Folded Spill
	addi	a4, a0, 452
	addi	a0, a0, 196
	vle32.v	v0, (a4)
	vle32.v	v8, (a0)
	vle32.v	v16, (a1)
	vle32.v	v24, (a2)
	csrr	a0, vlenb
	slli	a0, a0, 3
	add	a0, sp, a0
	addi	a0, a0, 16
	vs8r.v	v24, (a0)                       # vscale x 64-byte Folded Spill
	vle32.v	v24, (a5)
	csrr	a0, vlenb
	slli	a0, a0, 4
	add	a0, sp, a0
	addi	a0, a0, 16
	vs8r.v	v24, (a0)                       # vscale x 64-byte Folded Spill
	vmin.vv	v8, v8, v0
	addi	a0, sp, 16
	vs8r.v	v8, (a0)                        # vscale x 64-byte Folded Spill
	csrr	a0, vlenb
	slli	a0, a0, 3
	mv	a1, a0
	slli	a0, a0, 1
	add	a0, a0, a1
	add	a0, sp, a0
	addi	a0, a0, 16
	vl8r.v	v0, (a0)                        # vscale x 64-byte Folded Reload
	vmin.vv	v16, v16, v0
	csrr	a0, vlenb
	slli	a0, a0, 5
	add	a0, sp, a0
	addi	a0, a0, 16
	vl8r.v	v0, (a0)                        # vscale x 64-byte Folded Reload
	csrr	a0, vlenb
	slli	a0, a0, 3
	add	a0, sp, a0
	addi	a0, a0, 16
	vl8r.v	v8, (a0)                        # vscale x 64-byte Folded Reload
	vmin.vv	v24, v8, v0
	csrr	a0, vlenb
	slli	a0, a0, 3
	mv	a1, a0
	slli	a0, a0, 2
	add	a0, a0, a1
	add	a0, sp, a0
	addi	a0, a0, 16
	vl8r.v	v0, (a0)                        # vscale x 64-byte Folded Reload
	csrr	a0, vlenb
	slli	a0, a0, 4
	add	a0, sp, a0
	addi	a0, a0, 16
	vl8r.v	v8, (a0)                        # vscale x 64-byte Folded Reload
	vmin.vv	v0, v8, v0
	addi	a0, sp, 16
	vl8r.v	v8, (a0)                        # vscale x 64-byte Folded Reload
	vmin.vv	v8, v16, v8
	vmin.vv	v16, v0, v24
	vmin.vv	v8, v16, v8
	vredmin.vs	v8, v8, v8
	vsetivli	zero, 1, e32, m1, ta, ma
	vse32.v	v8, (a3)
	csrr	a0, vlenb
	slli	a0, a0, 4
	mv	a1, a0
	slli	a0, a0, 1
	add	a0, a0, a1
	add	sp, sp, a0
	addi	sp, sp, 16
	ret
	.option	pop
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[0], %p2=&b[0], %x=1, %p3=&c[0]; a: 2052 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b 5c 5d 5e 5f 60 61 62 63 64 65 66 67 68 69 6a 6b 6c 6d 6e 6f 70 71 72 73 74 75 76 77 78 79 7a 7b 7c 7d 7e 7f 80 81 82 83 84 85 86 87 88 89 8a 8b 8c 8d 8e 8f 90 91 92 93 94 95 96 97 98 99 9a 9b 9c 9d 9e 9f a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 aa ab ac ad ae af b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 ba bb bc bd be bf c0 c1 c2 c3 c4 c5 c6 c7 c8 c9 ca cb cc cd ce cf d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 da db dc dd de df e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 ea eb ec ed ee ef f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 fa fb fc fd fe ff; b: 129 bytes of count 64; c: 128 bytes of count 128' 'expected: it returns' 'actual:   it faults at 0x104'
  present "llc gives the wrong output above"
}
# The same code may be right under another release's ABI, so a run has the last word.
if [ -z "$ran" ] && [ "$major" -eq 22 ] && [ "$(grep -Ev '^[[:space:]]*($|#|@|//|\.(file|ident|text|syntax|globl|type|size|p2align|cfi_|(eabi_)?attribute|section|fn|cantunwind|Lfunc_end|variant_))' out)" = "$(cat wrong)" ]; then
  cat wrong
  recognised
fi
[ -z "$ran" ] || absent "the code does what the case says"
unknown "the code was not run"

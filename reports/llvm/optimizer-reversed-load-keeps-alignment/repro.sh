#!/usr/bin/env bash
# LLVM 22.1.8: new undefined behaviour: misaligned memory access in loop-vectorize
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
    args=( -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i64 %x, ptr %p) #0 {
entry:
  br label %loop

loop:
  %phi = phi i64 [ 0, %entry ], [ %add, %loop ]
  %xor = xor i64 %phi, -1
  %gep = getelementptr i16, ptr %p, i64 %xor
  %load = load i16, ptr %gep, align 16
  %add = add i64 %phi, 1
  %cmp = icmp uge i64 %add, %x
  br i1 %cmp, label %exit, label %loop

exit:
  ret i16 %load
}

attributes #0 = { "target-cpu"="neoverse-v2" optsize }
END
    ;;
  14 | 13)
    args=( -passes=loop-vectorize -S -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i64 %x, i16* %p) "target-cpu"="neoverse-v2" optsize {
entry:
	br label %loop

loop:
	%phi = phi i64 [ 0, %entry ], [ %add, %loop ]
	%xor = xor i64 %phi, -1
	%gep = getelementptr i16, i16* %p, i64 %xor
	%load = load i16, i16* %gep, align 16
	%add = add i64 %phi, 1
	%cmp = icmp uge i64 %add, %x
	br i1 %cmp, label %exit, label %loop

exit:
	ret i16 %load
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

cat >wrong <<'END'
source_filename = "<stdin>"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define i16 @f(i64 %x, ptr %p) #0 {
entry:
  %umax = call i64 @llvm.umax.i64(i64 %x, i64 1) ; <--
  br label %vector.ph

vector.ph:
  %0 = call i64 @llvm.vscale.i64() ; <--
  %1 = shl nuw i64 %0, 3 ; <--
  %2 = call i64 @llvm.vscale.i64() ; <--
  %3 = shl nuw i64 %2, 3 ; <--
  %4 = sub i64 %umax, %3 ; <--
  %5 = icmp ugt i64 %umax, %3 ; <--
  %6 = select i1 %5, i64 %4, i64 0 ; <--
  %active.lane.mask.entry = call <vscale x 8 x i1> @llvm.get.active.lane.mask.nxv8i1.i64(i64 0, i64 %umax) ; <--
  br label %vector.body

vector.body:
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ] ; <--
  %active.lane.mask = phi <vscale x 8 x i1> [ %active.lane.mask.entry, %vector.ph ], [ %active.lane.mask.next, %vector.body ] ; <--
  %7 = xor i64 %index, -1 ; <--
  %8 = getelementptr i16, ptr %p, i64 %7 ; <--
  %9 = mul i64 0, %1 ; <--
  %10 = sub i64 %1, 1 ; <--
  %11 = mul i64 -1, %10 ; <--
  %12 = getelementptr i16, ptr %8, i64 %9 ; <--
  %13 = getelementptr i16, ptr %12, i64 %11 ; <--
  %reverse = call <vscale x 8 x i1> @llvm.vector.reverse.nxv8i1(<vscale x 8 x i1> %active.lane.mask) ; <--
  %wide.masked.load = call <vscale x 8 x i16> @llvm.masked.load.nxv8i16.p0(ptr align 16 %13, <vscale x 8 x i1> %reverse, <vscale x 8 x i16> poison) ; <--
  %reverse1 = call <vscale x 8 x i16> @llvm.vector.reverse.nxv8i16(<vscale x 8 x i16> %wide.masked.load)
  %index.next = add i64 %index, %1 ; <--
  %active.lane.mask.next = call <vscale x 8 x i1> @llvm.get.active.lane.mask.nxv8i1.i64(i64 %index, i64 %6) ; <--
  %14 = extractelement <vscale x 8 x i1> %active.lane.mask.next, i32 0
  %15 = xor i1 %14, true
  br i1 %15, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %16 = xor <vscale x 8 x i1> %active.lane.mask, splat (i1 true)
  %first.inactive.lane = call i64 @llvm.experimental.cttz.elts.i64.nxv8i1(<vscale x 8 x i1> %16, i1 false)
  %last.active.lane = sub i64 %first.inactive.lane, 1
  %17 = call i64 @llvm.vscale.i64()
  %18 = mul nuw i64 %17, 8
  %19 = mul i64 %18, 0
  %20 = extractelement <vscale x 8 x i16> %reverse1, i64 %last.active.lane
  br label %exit

exit:
  ret i16 %20
}

declare i64 @llvm.umax.i64(i64, i64) #1

declare i64 @llvm.vscale.i64() #2

declare <vscale x 8 x i1> @llvm.get.active.lane.mask.nxv8i1.i64(i64, i64) #2

declare <vscale x 8 x i1> @llvm.vector.reverse.nxv8i1(<vscale x 8 x i1>) #2

declare <vscale x 8 x i16> @llvm.masked.load.nxv8i16.p0(ptr captures(none), <vscale x 8 x i1>, <vscale x 8 x i16>) #3

declare <vscale x 8 x i16> @llvm.vector.reverse.nxv8i16(<vscale x 8 x i16>) #2

declare i64 @llvm.experimental.cttz.elts.i64.nxv8i1(<vscale x 8 x i1>, i1 immarg) #2

attributes #0 = { optsize "target-cpu"="neoverse-v2" }
attributes #1 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }

!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.isvectorized", i32 1}
!2 = !{!"llvm.loop.unroll.runtime.disable"}
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=1, %p=&a[264]; a: 406 bytes of count -264, a[262..]=d9 da' 'expected: it returns' 'actual:   misaligned memory access'
  present "opt gives the wrong output above"
}
"$opt" -S <case.ll >source
runs=0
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

#!/usr/bin/env bash
# LLVM 22.1.8: new undefined behaviour: memory access out of bounds in loop-vectorize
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
  22 | 21 | 20 | 19 | 18)
    args=( -S -simplifycfg-require-and-preserve-domtree=1 -force-vector-width=8 -force-vector-interleave=1 -enable-interleaved-mem-accesses -enable-masked-interleaved-mem-accesses -passes='loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg' -mtriple=i386-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb2 ]
  %cmp = icmp ugt i8 1, %phi
  br i1 %cmp, label %bb, label %bb2

bb:
  %shl = shl i8 %phi, 1
  %gep = getelementptr i8, ptr %p, i8 %shl
  %load = load i8, ptr %gep, align 1
  store i8 %load, ptr %p2, align 1
  br label %bb2

bb2:
  %add = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add, 16
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

attributes #0 = { "target-cpu"="skx" }
END
    ;;
  17 | 16 | 15)
    args=( -passes='loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg' -S -simplifycfg-require-and-preserve-domtree=1 -force-vector-width=8 -force-vector-interleave=1 -enable-interleaved-mem-accesses -enable-masked-interleaved-mem-accesses -mtriple=i386-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  br label %loop

loop:
  %phi = phi i8 [ 0, %entry ], [ %add, %bb2 ]
  %cmp = icmp ugt i8 1, %phi
  br i1 %cmp, label %bb, label %bb2

bb:
  %shl = shl i8 %phi, 1
  %gep = getelementptr i8, ptr %p, i8 %shl
  %load = load i8, ptr %gep, align 1
  store i8 %load, ptr %p2, align 1
  br label %bb2

bb2:
  %add = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add, 16
  br i1 %cmp2, label %exit, label %loop

exit:
  ret void
}

attributes #0 = { "target-cpu"="skx" }
END
    ;;
  14 | 13)
    args=( -passes='loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg' -S -simplifycfg-require-and-preserve-domtree=1 -force-vector-width=8 -force-vector-interleave=1 -enable-interleaved-mem-accesses -enable-masked-interleaved-mem-accesses -mtriple=i386-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

define void @f(i8* %p, i8* %p2) "target-cpu"="skx" {
entry:
	br label %loop

loop:
	%phi = phi i8 [ 0, %entry ], [ %add, %bb2 ]
	%cmp = icmp ugt i8 1, %phi
	br i1 %cmp, label %bb, label %bb2

bb:
	%shl = shl i8 %phi, 1
	%gep = getelementptr i8, i8* %p, i8 %shl
	%load = load i8, i8* %gep, align 1
	store i8 %load, i8* %p2, align 1
	br label %bb2

bb2:
	%add = add i8 %phi, 1
	%cmp2 = icmp eq i8 %add, 16
	br i1 %cmp2, label %exit, label %loop

exit:
	ret void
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
target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

define void @f(ptr %p, ptr %p2) #0 {
entry:
  %scevgep = getelementptr i8, ptr %p2, i32 1
  %scevgep1 = getelementptr i8, ptr %p, i32 31
  %bound0 = icmp ult ptr %p2, %scevgep1
  %bound1 = icmp ult ptr %p, %scevgep
  %found.conflict = and i1 %bound0, %bound1
  br i1 %found.conflict, label %scalar.ph, label %vector.body

vector.body:
  %index = phi i32 [ %index.next, %pred.store.continue15 ], [ 0, %entry ] ; <--
  %vec.ind = phi <8 x i8> [ %vec.ind.next, %pred.store.continue15 ], [ <i8 0, i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7>, %entry ] ; <--
  %offset.idx = trunc i32 %index to i8 ; <--
  %0 = icmp eq <8 x i8> %vec.ind, zeroinitializer ; <--
  %1 = shl i8 %offset.idx, 1 ; <--
  %2 = sext i8 %1 to i32 ; <--
  %3 = getelementptr i8, ptr %p, i32 %2 ; <--
  %interleaved.mask = shufflevector <8 x i1> %0, <8 x i1> poison, <16 x i32> <i32 0, i32 0, i32 1, i32 1, i32 2, i32 2, i32 3, i32 3, i32 4, i32 4, i32 5, i32 5, i32 6, i32 6, i32 7, i32 7> ; <--
  %wide.masked.vec = call <16 x i8> @llvm.masked.load.v16i8.p0(ptr align 1 %3, <16 x i1> %interleaved.mask, <16 x i8> poison), !alias.scope !0 ; <--
  %4 = extractelement <8 x i1> %0, i64 0
  br i1 %4, label %pred.store.if, label %pred.store.continue

pred.store.if:
  %5 = extractelement <16 x i8> %wide.masked.vec, i64 0
  store i8 %5, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue

pred.store.continue:
  %6 = extractelement <8 x i1> %0, i64 1
  br i1 %6, label %pred.store.if2, label %pred.store.continue3

pred.store.if2:
  %7 = extractelement <16 x i8> %wide.masked.vec, i64 2
  store i8 %7, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue3

pred.store.continue3:
  %8 = extractelement <8 x i1> %0, i64 2
  br i1 %8, label %pred.store.if4, label %pred.store.continue5

pred.store.if4:
  %9 = extractelement <16 x i8> %wide.masked.vec, i64 4
  store i8 %9, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue5

pred.store.continue5:
  %10 = extractelement <8 x i1> %0, i64 3
  br i1 %10, label %pred.store.if6, label %pred.store.continue7

pred.store.if6:
  %11 = extractelement <16 x i8> %wide.masked.vec, i64 6
  store i8 %11, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue7

pred.store.continue7:
  %12 = extractelement <8 x i1> %0, i64 4
  br i1 %12, label %pred.store.if8, label %pred.store.continue9

pred.store.if8:
  %13 = extractelement <16 x i8> %wide.masked.vec, i64 8
  store i8 %13, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue9

pred.store.continue9:
  %14 = extractelement <8 x i1> %0, i64 5
  br i1 %14, label %pred.store.if10, label %pred.store.continue11

pred.store.if10:
  %15 = extractelement <16 x i8> %wide.masked.vec, i64 10
  store i8 %15, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue11

pred.store.continue11:
  %16 = extractelement <8 x i1> %0, i64 6
  br i1 %16, label %pred.store.if12, label %pred.store.continue13

pred.store.if12:
  %17 = extractelement <16 x i8> %wide.masked.vec, i64 12
  store i8 %17, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue13

pred.store.continue13:
  %18 = extractelement <8 x i1> %0, i64 7
  br i1 %18, label %pred.store.if14, label %pred.store.continue15

pred.store.if14:
  %19 = extractelement <16 x i8> %wide.masked.vec, i64 14
  store i8 %19, ptr %p2, align 1, !alias.scope !1, !noalias !0
  br label %pred.store.continue15

pred.store.continue15:
  %index.next = add nuw i32 %index, 8 ; <--
  %vec.ind.next = add <8 x i8> %vec.ind, splat (i8 8) ; <--
  %20 = icmp eq i32 %index, 0
  br i1 %20, label %scalar.ph, label %vector.body, !llvm.loop !2

scalar.ph:
  %bc.resume.val = phi i8 [ 0, %entry ], [ 8, %pred.store.continue15 ]
  br label %loop

loop:
  %phi = phi i8 [ %bc.resume.val, %scalar.ph ], [ %add, %bb2 ]
  %cmp = icmp eq i8 %phi, 0
  br i1 %cmp, label %bb, label %bb2

bb:
  %load = load i8, ptr %p, align 1
  store i8 %load, ptr %p2, align 1
  br label %bb2

bb2:
  %add = add i8 %phi, 1
  %cmp2 = icmp eq i8 %add, 16
  br i1 %cmp2, label %exit, label %loop, !llvm.loop !3

exit:
  ret void
}

declare <16 x i8> @llvm.masked.load.v16i8.p0(ptr captures(none), <16 x i1>, <16 x i8>) #1

attributes #0 = { "target-cpu"="skx" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }

!0 = !{!4}
!1 = !{!5}
!2 = distinct !{!2, !6, !7}
!3 = distinct !{!3, !6}
!4 = distinct !{!4, !8}
!5 = distinct !{!5, !8}
!6 = !{!"llvm.loop.isvectorized", i32 1}
!7 = !{!"llvm.loop.unroll.runtime.disable"}
!8 = distinct !{!8, !"LVerDomain"}
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[0], %p2=&b[0]; a: 1 bytes of count 2705, a[0..]=03; b: 1 bytes of noise 3748' 'expected: it returns' 'actual:   memory access out of bounds'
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

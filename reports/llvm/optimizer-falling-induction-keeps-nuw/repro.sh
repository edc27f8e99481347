#!/usr/bin/env bash
# LLVM 22.1.8: a flag on add adds poison in loop-vectorize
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
    args=( -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i8 %x) {
entry:
  br label %loop

loop:
  %phi = phi i8 [ %x, %entry ], [ %sub, %loop ]
  %sub = sub nuw i8 %phi, 1
  %cmp = icmp ne i8 %sub, 0
  br i1 %cmp, label %loop, label %exit

exit:
  ret i1 %cmp
}
END
    ;;
  14 | 13)
    args=( -passes=loop-vectorize -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i8 %x) {
entry:
	br label %loop

loop:
	%phi = phi i8 [ %x, %entry ], [ %sub, %loop ]
	%sub = sub nuw i8 %phi, 1
	%cmp = icmp ne i8 %sub, 0
	br i1 %cmp, label %loop, label %exit

exit:
	ret i1 %cmp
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
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define i1 @f(i8 %x) {
iter.check:
  %0 = add i8 %x, -1 ; <--
  %1 = zext i8 %0 to i32 ; <--
  %2 = add nuw nsw i32 %1, 1 ; <--
  %min.iters.check = icmp ult i32 %2, 4
  br i1 %min.iters.check, label %vec.epilog.scalar.ph, label %vector.main.loop.iter.check

vector.main.loop.iter.check:
  %min.iters.check1 = icmp ult i32 %2, 32
  br i1 %min.iters.check1, label %vec.epilog.ph, label %vector.ph

vector.ph:
  %n.mod.vf = urem i32 %2, 32 ; <--
  %n.vec = sub i32 %2, %n.mod.vf ; <--
  %.cast = trunc i32 %n.vec to i8 ; <--
  %3 = sub i8 %x, %.cast ; <--
  %broadcast.splatinsert = insertelement <16 x i8> poison, i8 %x, i64 0
  %broadcast.splat = shufflevector <16 x i8> %broadcast.splatinsert, <16 x i8> poison, <16 x i32> zeroinitializer
  %induction = add nuw <16 x i8> %broadcast.splat, <i8 0, i8 -1, i8 -2, i8 -3, i8 -4, i8 -5, i8 -6, i8 -7, i8 -8, i8 -9, i8 -10, i8 -11, i8 -12, i8 -13, i8 -14, i8 -15>
  br label %vector.body

vector.body:
  %index = phi i32 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.ind = phi <16 x i8> [ %induction, %vector.ph ], [ %vec.ind.next, %vector.body ]
  %step.add = add <16 x i8> %vec.ind, splat (i8 -16)
  %4 = sub nuw <16 x i8> %step.add, splat (i8 1)
  %5 = icmp ne <16 x i8> %4, zeroinitializer
  %index.next = add nuw i32 %index, 32
  %vec.ind.next = add nuw <16 x i8> %step.add, splat (i8 -16)
  %6 = icmp eq i32 %index.next, %n.vec
  br i1 %6, label %middle.block, label %vector.body, !llvm.loop !0

middle.block:
  %7 = extractelement <16 x i1> %5, i32 15
  %cmp.n = icmp eq i32 %2, %n.vec
  br i1 %cmp.n, label %exit, label %vec.epilog.iter.check

vec.epilog.iter.check:
  %.cast14 = trunc i32 %n.vec to i8
  %ind.end = sub i8 %x, %.cast14
  %min.epilog.iters.check = icmp ult i32 %n.mod.vf, 4
  br i1 %min.epilog.iters.check, label %vec.epilog.scalar.ph, label %vec.epilog.ph, !prof !1

vec.epilog.ph:
  %vec.epilog.resume.val = phi i32 [ %n.vec, %vec.epilog.iter.check ], [ 0, %vector.main.loop.iter.check ]
  %bc.resume.val = phi i8 [ %3, %vec.epilog.iter.check ], [ %x, %vector.main.loop.iter.check ] ; <--
  %n.mod.vf2 = urem i32 %2, 4
  %n.vec3 = sub i32 %2, %n.mod.vf2
  %.cast4 = trunc i32 %n.vec3 to i8
  %8 = sub i8 %x, %.cast4
  %broadcast.splatinsert5 = insertelement <4 x i8> poison, i8 %bc.resume.val, i64 0 ; <--
  %broadcast.splat6 = shufflevector <4 x i8> %broadcast.splatinsert5, <4 x i8> poison, <4 x i32> zeroinitializer ; <--
  %induction7 = add nuw <4 x i8> %broadcast.splat6, <i8 0, i8 -1, i8 -2, i8 -3> ; <--
  br label %vec.epilog.vector.body

vec.epilog.vector.body:
  %index8 = phi i32 [ %vec.epilog.resume.val, %vec.epilog.ph ], [ %index.next10, %vec.epilog.vector.body ]
  %vec.ind9 = phi <4 x i8> [ %induction7, %vec.epilog.ph ], [ %vec.ind.next11, %vec.epilog.vector.body ] ; <--
  %9 = sub nuw <4 x i8> %vec.ind9, splat (i8 1) ; <--
  %10 = icmp ne <4 x i8> %9, zeroinitializer ; <--
  %index.next10 = add nuw i32 %index8, 4
  %vec.ind.next11 = add nuw <4 x i8> %vec.ind9, splat (i8 -4) ; <--
  %11 = icmp eq i32 %index.next10, %n.vec3
  br i1 %11, label %vec.epilog.middle.block, label %vec.epilog.vector.body, !llvm.loop !2

vec.epilog.middle.block:
  %12 = extractelement <4 x i1> %10, i32 3 ; <--
  %cmp.n12 = icmp eq i32 %2, %n.vec3
  br i1 %cmp.n12, label %exit, label %vec.epilog.scalar.ph

vec.epilog.scalar.ph:
  %bc.resume.val13 = phi i8 [ %8, %vec.epilog.middle.block ], [ %ind.end, %vec.epilog.iter.check ], [ %x, %iter.check ]
  br label %loop

loop:
  %phi = phi i8 [ %bc.resume.val13, %vec.epilog.scalar.ph ], [ %sub, %loop ]
  %sub = sub nuw i8 %phi, 1
  %cmp = icmp ne i8 %sub, 0
  br i1 %cmp, label %loop, label %exit, !llvm.loop !3

exit:
  %cmp.lcssa = phi i1 [ %cmp, %loop ], [ %7, %middle.block ], [ %12, %vec.epilog.middle.block ] ; <--
  ret i1 %cmp.lcssa ; <--
}

!0 = distinct !{!0, !4, !5}
!1 = !{!"branch_weights", i32 4, i32 28}
!2 = distinct !{!2, !4, !5}
!3 = distinct !{!3, !5, !4}
!4 = !{!"llvm.loop.isvectorized", i32 1}
!5 = !{!"llvm.loop.unroll.runtime.disable"}
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %x=4' 'expected: false' 'actual:   poison'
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

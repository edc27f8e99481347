#!/usr/bin/env bash
# LLVM 22.1.8: new undefined behaviour: an access breaks a parameter's readonly, writeonly or readnone promise in function-attrs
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
    args=( -passes=function-attrs -S -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(ptr %p) {
entry:
  %call = call float @f2(float 0.000000e+00, float 0.000000e+00, ptr %p)
  ret void
}

define float @f2(float %x, float %x2, ptr byval(float) %p) {
entry:
  ret float 0.000000e+00
}
END
    ;;
  14 | 13)
    args=( -passes=function-attrs -S -mtriple=aarch64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

define void @f(i8* %p) {
entry:
	%typed.cast1 = bitcast i8* %p to float*
	%call = call float @f2(float 0.000000e+00, float 0.000000e+00, float* %typed.cast1)
	ret void
}

define float @f2(float %x, float %x2, float* byval(float) %p) {
entry:
	ret float 0.000000e+00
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

define void @f(ptr readnone captures(none) %p) #0 {
entry:
  %call = call float @f2(float 0.000000e+00, float 0.000000e+00, ptr %p) ; <--
  ret void
}

define noundef float @f2(float %x, float %x2, ptr readnone byval(float) captures(none) %p) #0 {
entry:
  ret float 0.000000e+00
}

attributes #0 = { mustprogress nofree norecurse nosync nounwind willreturn memory(none) }
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03' 'expected: it returns' "actual:   an access breaks a parameter's readonly, writeonly or readnone promise"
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

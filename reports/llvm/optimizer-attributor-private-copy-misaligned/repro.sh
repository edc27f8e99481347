#!/usr/bin/env bash
# LLVM 22.1.8: new undefined behaviour: misaligned memory access in attributor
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
    args=( -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(ptr %p) #0 {
entry:
  %call = call preserve_mostcc i64 @f2(i64 0, ptr align 8 %p)
  ret void
}

define internal preserve_mostcc i64 @f2(i64 %x, ptr byval([11 x i32]) align 8 %p) #0 {
entry:
  %call = call preserve_mostcc i64 @optimizer_202.helper2(i64 0, ptr align 8 %p)
  ret i64 0
}

declare preserve_mostcc i64 @optimizer_202.helper2(i64, ptr byval([11 x i32]) align 8) #1

attributes #0 = { "target-features"="+bmi,+lzcnt" }
attributes #1 = { "target-features"="+bmi,+lzcnt" nounwind noinline }
END
    ;;
  14 | 13)
    args=( -passes=attributor -S -mtriple=x86_64-unknown-linux-gnu )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

define void @f(i8* %p) "target-features"="+bmi,+lzcnt" {
entry:
	%typed.cast1 = bitcast i8* %p to [11 x i32]*
	%call = call preserve_mostcc i64 @f2(i64 0, [11 x i32]* align 8 %typed.cast1)
	ret void
}

define internal preserve_mostcc i64 @f2(i64 %x, [11 x i32]* byval([11 x i32]) align 8 %p) "target-features"="+bmi,+lzcnt" {
entry:
	%call = call preserve_mostcc i64 @optimizer_202.helper2(i64 0, [11 x i32]* align 8 %p)
	ret i64 0
}

declare preserve_mostcc i64 @optimizer_202.helper2(i64 %0, [11 x i32]* byval([11 x i32]) align 8 %1) "target-features"="+bmi,+lzcnt" nounwind noinline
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

define void @f(ptr nonnull readonly align 8 captures(none) %p) #0 {
entry:
  %0 = load i32, ptr %p, align 8
  %p.b4 = getelementptr i8, ptr %p, i64 4 ; <--
  %1 = load i32, ptr %p.b4, align 8 ; <--
  %p.b8 = getelementptr i8, ptr %p, i64 8
  %2 = load i32, ptr %p.b8, align 8
  %p.b12 = getelementptr i8, ptr %p, i64 12
  %3 = load i32, ptr %p.b12, align 8
  %p.b16 = getelementptr i8, ptr %p, i64 16
  %4 = load i32, ptr %p.b16, align 8
  %p.b20 = getelementptr i8, ptr %p, i64 20
  %5 = load i32, ptr %p.b20, align 8
  %p.b24 = getelementptr i8, ptr %p, i64 24
  %6 = load i32, ptr %p.b24, align 8
  %p.b28 = getelementptr i8, ptr %p, i64 28
  %7 = load i32, ptr %p.b28, align 8
  %p.b32 = getelementptr i8, ptr %p, i64 32
  %8 = load i32, ptr %p.b32, align 8
  %p.b36 = getelementptr i8, ptr %p, i64 36
  %9 = load i32, ptr %p.b36, align 8
  %p.b40 = getelementptr i8, ptr %p, i64 40
  %10 = load i32, ptr %p.b40, align 8
  %call = call preserve_mostcc i64 @f2(i32 %0, i32 %1, i32 %2, i32 %3, i32 %4, i32 %5, i32 %6, i32 %7, i32 %8, i32 %9, i32 %10) #1
  ret void
}

define internal preserve_mostcc i64 @f2(i32 %0, i32 %1, i32 %2, i32 %3, i32 %4, i32 %5, i32 %6, i32 %7, i32 %8, i32 %9, i32 %10) #2 {
entry:
  %p.priv = alloca [11 x i32], align 4
  store i32 %0, ptr %p.priv, align 4
  %p.priv.b4 = getelementptr i8, ptr %p.priv, i64 4
  store i32 %1, ptr %p.priv.b4, align 4
  %p.priv.b8 = getelementptr i8, ptr %p.priv, i64 8
  store i32 %2, ptr %p.priv.b8, align 4
  %p.priv.b12 = getelementptr i8, ptr %p.priv, i64 12
  store i32 %3, ptr %p.priv.b12, align 4
  %p.priv.b16 = getelementptr i8, ptr %p.priv, i64 16
  store i32 %4, ptr %p.priv.b16, align 4
  %p.priv.b20 = getelementptr i8, ptr %p.priv, i64 20
  store i32 %5, ptr %p.priv.b20, align 4
  %p.priv.b24 = getelementptr i8, ptr %p.priv, i64 24
  store i32 %6, ptr %p.priv.b24, align 4
  %p.priv.b28 = getelementptr i8, ptr %p.priv, i64 28
  store i32 %7, ptr %p.priv.b28, align 4
  %p.priv.b32 = getelementptr i8, ptr %p.priv, i64 32
  store i32 %8, ptr %p.priv.b32, align 4
  %p.priv.b36 = getelementptr i8, ptr %p.priv, i64 36
  store i32 %9, ptr %p.priv.b36, align 4
  %p.priv.b40 = getelementptr i8, ptr %p.priv, i64 40
  store i32 %10, ptr %p.priv.b40, align 4
  %call = call preserve_mostcc i64 @optimizer_202.helper2(i64 noundef 0, ptr nonnull readonly align 8 captures(none) dereferenceable(44) %p.priv) #1
  ret i64 undef
}

declare preserve_mostcc i64 @optimizer_202.helper2(i64, ptr byval([11 x i32]) align 8) #3

attributes #0 = { nounwind "target-features"="+bmi,+lzcnt" }
attributes #1 = { nounwind }
attributes #2 = { nounwind memory(readwrite, argmem: none) "target-features"="+bmi,+lzcnt" }
attributes #3 = { noinline nounwind "target-features"="+bmi,+lzcnt" }
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[0]; a: 128 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b; @optimizer_202.helper2 #1 returns 1' 'expected: it returns' 'actual:   misaligned memory access'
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

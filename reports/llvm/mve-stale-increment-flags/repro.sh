#!/usr/bin/env bash
# LLVM 22.1.8: increment keeps its flags after an add is hoisted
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
  22)
    args=( -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %base = getelementptr i8, ptr %p, i32 32
  %o = add <4 x i32> %iv, splat (i32 -4)
  %a = getelementptr [2 x i32], ptr %base, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %a, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add nuw <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)
END
    ;;
  21 | 20 | 19 | 18)
    args=( -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %base = getelementptr i8, ptr %p, i32 32
  %o = add <4 x i32> %iv, splat (i32 -4)
  %a = getelementptr [2 x i32], ptr %base, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %a, i32 4, <4 x i1> splat (i1 true), <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add nuw <4 x i32> %iv, splat (i32 4)
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)
END
    ;;
  17 | 16 | 15)
    args=( -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) {
entry:
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
  %base = getelementptr i8, ptr %p, i32 32
  %o = add <4 x i32> %iv, <i32 -4, i32 -4, i32 -4, i32 -4>
  %a = getelementptr [2 x i32], ptr %base, <4 x i32> %o
  %g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %a, i32 4, <4 x i1> <i1 true, i1 true, i1 true, i1 true>, <4 x i32> poison)
  store <4 x i32> %g, ptr %out, align 4
  %iv.next = add nuw <4 x i32> %iv, <i32 4, i32 4, i32 4, i32 4>
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, i32, <4 x i1>, <4 x i32>)
END
    ;;
  14 | 13)
    args=( -S --arm-mve-gather-scatter-lowering -mtriple=thumbv8.1m.main-unknown-none-eabi -mattr=+mve )
    cat >case.ll <<'END'
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(i8* %p, <4 x i32>* %out) {
entry:
	br label %loop

loop:
	%i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
	%iv = phi <4 x i32> [ <i32 0, i32 1, i32 2, i32 3>, %entry ], [ %iv.next, %loop ]
	%base = getelementptr i8, i8* %p, i32 32
	%o = add <4 x i32> %iv, <i32 -4, i32 -4, i32 -4, i32 -4>
	%typed.cast1 = bitcast i8* %base to [2 x i32]*
	%a = getelementptr [2 x i32], [2 x i32]* %typed.cast1, <4 x i32> %o
	%typed.cast2 = bitcast <4 x [2 x i32]*> %a to <4 x i32*>
	%g = call <4 x i32> @llvm.masked.gather.v4i32.v4p0i32(<4 x i32*> %typed.cast2, i32 4, <4 x i1> <i1 true, i1 true, i1 true, i1 true>, <4 x i32> poison)
	store <4 x i32> %g, <4 x i32>* %out, align 4
	%iv.next = add nuw <4 x i32> %iv, <i32 4, i32 4, i32 4, i32 4>
	%i.next = add i32 %i, 1
	%done = icmp eq i32 %i.next, 3
	br i1 %done, label %exit, label %loop

exit:
	ret void
}

declare <4 x i32> @llvm.masked.gather.v4i32.v4p0i32(<4 x i32*> %0, i32 %1, <4 x i1> %2, <4 x i32> %3)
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
target datalayout = "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
target triple = "thumbv8.1m.main-unknown-none-eabi"

define void @f(ptr %p, ptr %out) #0 {
entry:
  %PushedOutAdd = add <4 x i32> <i32 0, i32 1, i32 2, i32 3>, splat (i32 -4) ; <--
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %iv = phi <4 x i32> [ %PushedOutAdd, %entry ], [ %iv.next, %loop ] ; <--
  %base = getelementptr i8, ptr %p, i32 32
  %a = getelementptr [2 x i32], ptr %base, <4 x i32> %iv ; <--
  %0 = call <4 x i32> @llvm.arm.mve.vldr.gather.base.v4i32.v4p0(<4 x ptr> %a, i32 0) ; <--
  store <4 x i32> %0, ptr %out, align 4
  %iv.next = add nuw <4 x i32> %iv, splat (i32 4) ; <--
  %i.next = add i32 %i, 1
  %done = icmp eq i32 %i.next, 3
  br i1 %done, label %exit, label %loop

exit:
  ret void
}

declare <4 x i32> @llvm.arm.mve.vldr.gather.base.v4i32.v4p0(<4 x ptr>, i32) #1

attributes #0 = { "target-features"="+mve" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(read) }
END
recognised() {
  [ -z "$ran" ] || echo "This run does not show the fault, but the output is the one that is known to be wrong."
  printf '%s\n' 'witness:  %p=&a[0], %out=&b[0]; a: 96 bytes of count 0, a[0..]=00 01 02 03 04 05 06 07 08 09 0a 0b 0c 0d 0e 0f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f 20 21 22 23 24 25 26 27 28 29 2a 2b 2c 2d 2e 2f 30 31 32 33 34 35 36 37 38 39 3a 3b 3c 3d 3e 3f 40 41 42 43 44 45 46 47 48 49 4a 4b 4c 4d 4e 4f 50 51 52 53 54 55 56 57 58 59 5a 5b; b: 20 bytes of count 64' 'expected: it returns' 'actual:   memory access through a poison or undef pointer'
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

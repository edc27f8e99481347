#!/bin/sh
# Builds the guest for every machine into obj/, which the Go package embeds. Run it through `go generate`.
# The objects are committed so that running code needs no C compiler, and so that the llc under test has no
# part in the code that judges it.
set -eu
cd "$(dirname "$0")"
clang=${CLANG:-clang-22}
lld=${LLD:-ld.lld-22}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# build NAME PLATFORM CALL FLAGS...
build() {
  name=$1 platform=$2 call=$3
  shift 3
  for source in driver.c integer.c float.c "$platform" "$call"; do
    level=-Os
    [ "$source" = driver.c ] && level=-O2
    "$clang" "$@" $level -std=gnu23 -Wall -Werror -ffreestanding -fno-pic -fno-ident -fno-addrsig \
      -fomit-frame-pointer -fno-unwind-tables -fno-strict-aliasing -c "$source" -o "$work/$source.o"
  done
  "$lld" -r --discard-locals "$work"/*.o -o "obj/$name.o"
  rm "$work"/*.o
}

mkdir -p obj
build arm linux.c call_arm.S --target=thumbv7ve-none-eabi -mfloat-abi=soft
build m55 m55.c call_arm.S --target=thumbv8.1m.main-none-eabi -mfloat-abi=soft
for float in "" f d; do
  build "ilp32$float" linux.c call_riscv.S --target=riscv32 -march=rv32imfd -mabi="ilp32$float" -mno-relax
  build "lp64$float" linux.c call_riscv.S --target=riscv64 -march=rv64imfd -mabi="lp64$float" -mno-relax
done
# A test compares this with the sources, to notice objects that are out of date.
sha256sum ./*.c ./*.h ./*.S build.sh | LC_ALL=C sort >obj/sources.sha256

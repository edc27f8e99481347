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

common="-std=gnu23 -Wall -Wno-unused-function -Werror -ffreestanding -fno-pic -fno-ident -fno-addrsig -fomit-frame-pointer
  -fno-unwind-tables -fno-asynchronous-unwind-tables -fno-strict-aliasing -fno-stack-protector"

# build NAME PLATFORM CALL FLAGS...
build() {
  name=$1 platform=$2 call=$3
  shift 3
  for source in driver.c integer.c number.c float.c atomic.c libc.c "$platform" "$call"; do
    level=-Os
    case $source:$name in
      driver.c:aarch64*) level="-O2 -mgeneral-regs-only" ;;
      driver.c:*) level=-O2 ;;
    esac
    # shellcheck disable=SC2086
    "$clang" "$@" $level $common -Xclang -fexperimental-max-bitint-width=256 -c "$source" -o "$work/$source.o"
  done
  "$lld" -r --discard-locals "$work"/*.o -o "obj/$name.o"
  rm "$work"/*.o
}

mkdir -p obj
build x86-64 linux.c call_x86.S --target=x86_64-linux-gnu
build aarch64 linux.c call_aarch64.S --target=aarch64-none-elf
build aarch64_be linux.c call_aarch64.S --target=aarch64_be-none-elf
for float in soft hard; do
  fpu=-mfpu=none
  [ $float = hard ] && fpu=-mfpu=fpv5-d16
  build "arm-$float" linux.c call_arm.S --target=thumbv7ve-none-eabi -mfloat-abi=$float $fpu
  build "armeb-$float" linux.c call_arm.S --target=thumbebv7ve-none-eabi -mfloat-abi=$float $fpu
  build "m55-$float" m55.c call_arm.S --target=thumbv8.1m.main-none-eabi -mfloat-abi=$float $fpu
done
for float in "" f d; do
  build "rv32-ilp32$float" linux.c call_riscv.S --target=riscv32 -march=rv32imfd -mabi="ilp32$float" -mno-relax
  build "rv64-lp64$float" linux.c call_riscv.S --target=riscv64 -march=rv64imfd -mabi="lp64$float" -mno-relax
done
for host in amd64:x86_64 arm64:aarch64; do
  # shellcheck disable=SC2086
  "$clang" --target="${host#*:}-linux-gnu" -Os $common -c confine.c -o "$work/confine.o"
  "$lld" -static -s -z nosectionheader "$work/confine.o" -o "obj/confine-${host%:*}"
  chmod -x "obj/confine-${host%:*}"
done
# A test compares this with the sources, to notice objects that are out of date.
sha256sum ./*.c ./*.h ./*.S build.sh | LC_ALL=C sort >obj/sources.sha256

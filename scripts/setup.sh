#!/usr/bin/env bash
# Installs whatever lockstep needs and this machine lacks. It says so first, and does nothing if all is there.
#
#   scripts/setup.sh            Go, LLVM 22 with clang and lld, and QEMU
#   scripts/setup.sh --test     also what the tests need
#   scripts/setup.sh --llvm N   also opt and llc of release N; may be repeated
set -euo pipefail
# shellcheck source=scripts/env.sh
. "$(dirname "${BASH_SOURCE[0]}")/env.sh"

lint_version=2.15.0

say() { echo "setup: $*" >&2; }
die() { say "$*"; exit 2; }
have() { command -v "$1" >/dev/null 2>&1; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

can_use_apt() {
  have apt-get || return 1
  [ "$(id -u)" = 0 ] && return 0
  have sudo && { sudo -n true 2>/dev/null || { [ -t 0 ] && say "apt needs root" && sudo -v; }; }
}

# quietly runs a command, and shows the end of its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" | tail -n 8 >&2; return 1; }
}

apt_updated=false
from_apt() {
  can_use_apt || return 1
  if ! $apt_updated; then
    say "updating apt's package lists, to look for $*"
    quietly as_root apt-get update || true
    apt_updated=true
  fi
  apt-get install --simulate "$@" >/dev/null 2>&1 || return 1
  say "installing $* with apt"
  quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}

# from_conda FOLDER PACKAGE... installs into a folder under $tools, which needs no root.
from_conda() {
  local prefix=$tools/$1 client verb=create
  shift
  [ -d "$prefix/conda-meta" ] && verb=install
  for client in micromamba mamba conda; do
    have "$client" || continue
    say "installing $* from conda-forge into $prefix"
    quietly "$client" "$verb" -y -p "$prefix" --override-channels -c conda-forge "$@" && return 0
  done
  return 1
}

# have_llvm TOOL MAJOR looks where lockstep looks.
have_llvm() {
  have "$1-$2" || [ -x "$tools/llvm-$2/bin/$1" ] || [ -x "/usr/lib/llvm-$2/bin/$1" ] ||
    [ -x "/usr/lib64/llvm$2/bin/$1" ] || [ -x "/opt/homebrew/opt/llvm@$2/bin/$1" ] ||
    { have "$1" && [[ $("$1" --version 2>/dev/null) =~ (version|LLD)\ $2\. ]]; }
}

need_llvm() {
  have_llvm opt "$1" && have_llvm llc "$1" && return 0
  from_apt "llvm-$1" || from_conda "llvm-$1" "llvm-tools=$1" ||
    die "cannot install LLVM $1. Install Debian's package llvm-$1, or install micromamba and run this again," \
      "or give lockstep --llvm FOLDER with your own opt and llc"
}

need_go() {
  # From 1.21 on, go fetches the toolchain that go.mod asks for.
  have go && [[ $(cd / && go version) =~ go1\.([0-9]+) ]] && [ "${BASH_REMATCH[1]}" -ge 21 ] && return 0
  from_conda go "go-nocgo>=1.26" || die "cannot install Go. Install Go 1.26 or later, or micromamba, and run this again"
}

# lacking is fatal for the tests, which skip nothing. Other users can do without some of it.
lacking() {
  $testing && die "cannot install $1. Install Debian's $2 and run this again"
  say "cannot install $1, so $3. To get it, install Debian's $2"
}

have_emulators() {
  local name
  for name in x86_64 aarch64 aarch64_be arm armeb riscv32 riscv64 system-arm; do
    "qemu-$name" --version >/dev/null 2>&1 || "qemu-$name-static" --version >/dev/null 2>&1 || return 1
  done
}

need_companions() {
  have_llvm clang $modelled || from_apt clang-$modelled || from_conda llvm-$modelled clang=$modelled clangxx=$modelled ||
    lacking clang clang-$modelled "C and C++ input cannot be read"
  have_llvm ld.lld $modelled || from_apt lld-$modelled || from_conda llvm-$modelled lld=$modelled ||
    lacking lld lld-$modelled "no machine code can be run, and lockstep needs --no-execute"
  have_emulators || from_apt qemu-user qemu-system-arm ||
    lacking QEMU "qemu-user and qemu-system-arm" "only the host's own code can be run; other targets need --no-execute"
}

need_test_tools() {
  have_llvm lli $modelled || from_apt llvm-$modelled-runtime || lacking lli llvm-$modelled-runtime ""
  [ -f /usr/include/stb/stb_image.h ] || from_apt libstb-dev || lacking stb_image.h libstb-dev ""
  have g++ || from_apt g++ || lacking "the C++ headers" g++ ""
  # A release with typed pointers, so that the oldest dialect is tested against the real thing.
  need_llvm 14
  if ! [[ $(golangci-lint version 2>/dev/null) == *"version $lint_version"* ]]; then
    say "installing golangci-lint $lint_version into $tools/bin"
    (cd "$root" && GOBIN=$tools/bin quietly go install \
      "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$lint_version") || die "cannot install golangci-lint"
  fi
}

testing=false
releases=()
while [ $# -gt 0 ]; do
  case $1 in
    --test) testing=true ;;
    --llvm)
      [[ ${2:-} =~ ^[0-9]+$ ]] && [ "$2" -ge 13 ] || die "--llvm needs a major version, 13 or later"
      releases+=("$2")
      shift
      ;;
    -h | --help) sed -n '2,6s/^# \{0,1\}//p' "$0"; exit 0 ;;
    *) die "unknown option $1; see --help" ;;
  esac
  shift
done

[ ! -f "$root/go.mod" ] || need_go # a release archive has nothing to build
for major in $modelled ${releases[@]+"${releases[@]}"}; do need_llvm "$major"; done
need_companions
if $testing; then need_test_tools; fi

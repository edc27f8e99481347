name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian 12 packages LLVM 22 and the QEMU that lockstep is verified with.
    container: golang:1.26-bookworm
    timeout-minutes: 20
    env:
      GOFLAGS: -buildvcs=false
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run

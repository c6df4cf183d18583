name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # The compiler whose errors are in soa-core/tests/consumers/misuse. On any other, their test is ignored.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  run:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, rust: "1.95" }
          - { os: macos-latest, rust: "1.95" }
          - { os: ubuntu-latest, rust: stable }
    runs-on: ${{ matrix.os }}
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal
      - run: cargo test --locked --no-fail-fast
      - run: >-
          cargo test --locked --no-fail-fast --profile optimised-tests --all-features --tests
          -p soa-core -p shapes-consumer -p kernels-consumer

  memory-checks:
    strategy:
      fail-fast: false
      matrix:
        tool: [address, miri]
        build: [unoptimised, asserting, release]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install nightly --profile minimal --component miri,rust-src
      - run: .ci/memory-checks ${{ matrix.tool }} ${{ matrix.build }}

  cross:
    runs-on: ubuntu-latest
    env:
      RUSTUP_TOOLCHAIN: "1.88"
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.88 --profile minimal --target aarch64-unknown-linux-gnu,wasm32-unknown-unknown
      - run: sudo apt-get update && sudo apt-get install -y gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
      - run: .ci/cross

  arrow-versions:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal
      - run: .ci/arrow-versions

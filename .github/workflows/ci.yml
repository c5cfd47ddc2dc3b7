name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # The listing of the public API reads this version's rustdoc output.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, command: .ci/run }
          - { os: ubuntu-latest, command: tests/run --list && scripts/try-install }
          # These have no display or adapter, so they run the tests that need neither.
          - { os: macos-latest, command: cargo test --locked --all-features }
          - { os: windows-latest, command: cargo test --locked --all-features }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --profile minimal --component clippy,rustfmt
      - run: ${{ matrix.command }}
        shell: bash

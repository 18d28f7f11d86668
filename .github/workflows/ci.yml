# Tests and packages on each system. The last job puts every system's libraries into the engines'
# archives.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Every suite on Debian
    runs-on: ubuntu-24.04
    container: rust:1.95-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      # The checkout belongs to the runner's user, and the container runs as root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
      - run: bash .ci/run
      - run: cargo xtask test cross

  package:
    name: Test and package on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            targets: x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
          - os: windows-2025
            targets: x86_64-pc-windows-msvc
          - os: macos-15
            targets: aarch64-apple-darwin x86_64-apple-darwin
    env:
      TARGETS: ${{ matrix.targets }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # On Linux the first job has run these.
      - if: runner.os != 'Linux'
        run: cargo xtask test core sdk
      - name: Build each target
        run: |
          for target in $TARGETS; do
            rustup target add "$target"
            cargo xtask dist sdk --target "$target"
            cargo xtask dist godot --target "$target"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: sdk-${{ matrix.os }}
          path: dist/forgive-[0-9]*
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.os }}
          path: target/libraries
          if-no-files-found: error

  engines:
    name: Package for Godot and Unreal
    needs: [test, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          pattern: libraries-*
          merge-multiple: true
          path: target/libraries
      - run: cargo xtask dist godot
      - run: cargo xtask dist unreal
      - uses: actions/upload-artifact@v4
        with:
          name: engines
          path: dist
          if-no-files-found: error

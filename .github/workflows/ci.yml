# Tests and packages on each system. The job `engines` puts every system's libraries into the
# engines' archives.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  # Every job needs the same one: libraries pass between them under a hash that Rust computes.
  RUST: "1.95.0"

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.command }}
    runs-on: ubuntu-24.04
    container: rust:1.95.0-bookworm
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        command: [bash .ci/run, cargo xtask test cross, cargo xtask test web]
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      # The checkout belongs to the runner's user, and the container runs as root.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - if: endsWith(matrix.command, 'cross')
        run: >
          rustup target add aarch64-unknown-linux-gnu x86_64-pc-windows-gnu x86_64-pc-windows-msvc
          aarch64-linux-android armv7-linux-androideabi x86_64-linux-android
          aarch64-apple-ios aarch64-apple-ios-sim
      - run: ${{ matrix.command }}

  package:
    name: Test and package on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          # This runner names its NDK in ANDROID_NDK_HOME.
          - os: ubuntu-24.04
            targets: >-
              x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu x86_64-pc-windows-gnu
              aarch64-linux-android armv7-linux-androideabi x86_64-linux-android
              wasm32-unknown-emscripten
          - os: windows-2025
            targets: x86_64-pc-windows-msvc
          - os: macos-15
            targets: aarch64-apple-darwin x86_64-apple-darwin aarch64-apple-ios aarch64-apple-ios-sim
    env:
      TARGETS: ${{ matrix.targets }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: rustup toolchain install "$RUST" --component rustfmt,clippy && rustup default "$RUST"
      # On Linux the first job has run these.
      - if: runner.os != 'Linux'
        run: cargo xtask test core sdk
      - name: Compile the Unreal plugins against the doubles with Microsoft's compiler
        if: runner.os == 'Windows'
        run: cargo xtask test unreal
      # A build fails if a file for Windows imports VCRUNTIME140.dll, or if a library for Android is
      # not aligned for pages of 16 KiB.
      - name: Build each target, and check its imports and pages
        run: |
          for target in $TARGETS; do
            rustup target add "$target"
            cargo xtask dist sdk --target "$target"
            if [[ $target != *-ios-sim ]]; then
              cargo xtask dist godot --target "$target"
            fi
          done
      - uses: actions/upload-artifact@v7
        with:
          name: sdk-${{ matrix.os }}
          path: dist/forgive-[0-9]*
          if-no-files-found: error
      - uses: actions/upload-artifact@v7
        with:
          name: libraries-${{ matrix.os }}
          path: target/libraries
          if-no-files-found: error

  engines:
    name: Package for Godot, Unreal and C#
    needs: [test, package]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST" && rustup default "$RUST"
      - uses: actions/download-artifact@v8
        with:
          pattern: libraries-*
          merge-multiple: true
          path: target/libraries
      # The other runners have built the rest, with the phones.
      - run: cargo xtask dist godot --target x86_64-unknown-linux-gnu
      - run: cargo xtask dist unreal
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      - run: cargo xtask dist dotnet
      - run: cargo xtask dist unity
      - uses: actions/upload-artifact@v7
        with:
          name: engines
          path: dist
          if-no-files-found: error

  release:
    name: Draft a release with every archive
    if: github.ref_type == 'tag'
    needs: engines
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST" && rustup default "$RUST"
      - uses: actions/download-artifact@v8
        with:
          pattern: "{sdk-*,engines}"
          merge-multiple: true
          path: dist
      - run: cargo package --locked --package forgive --package forgive-cli
      - env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." dist/* target/package/*.crate

  # This needs one of Epic's images, so it is off until the variable UNREAL_IMAGE names one.
  # bindings/unreal/tests/engine/README.md has the steps.
  unreal:
    name: Build and test with Unreal
    if: vars.UNREAL_IMAGE != '' && github.event_name == 'push'
    needs: engines
    runs-on: ${{ vars.UNREAL_RUNNER || 'ubuntu-24.04' }}
    timeout-minutes: 180
    env:
      IMAGE: ${{ vars.UNREAL_IMAGE }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          name: engines
          path: dist
      - env:
          NAME: ${{ secrets.UNREAL_USER }}
          TOKEN: ${{ secrets.UNREAL_TOKEN }}
        run: docker login "${IMAGE%%/*}" --username "$NAME" --password-stdin <<<"$TOKEN"
      - name: Build both plugins, and run their automation tests
        run: |
          unzip -q dist/forgive-unreal-*.zip -d bindings/unreal/tests/Host/Plugins
          chmod -R a+rwX bindings/unreal/tests/Host
          docker run --rm --volume "$PWD/bindings/unreal/tests/Host:/Host" "$IMAGE" bash /Host/test.sh

name: build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    # The checks install Debian's packages.
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v6
        with:
          node-version: 26
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  desktop:
    name: ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program runs on no older glibc than it was built with.
          - { target: linux, runner: ubuntu-24.04, container: 'rust:1-bookworm', suffix: '' }
          - { target: windows, runner: windows-2025, container: '', suffix: .exe }
          - { target: macos, runner: macos-15, container: '', suffix: '' }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      PLATFORM: ${{ matrix.target }}
      BUILT: target/release/dragoman${{ matrix.suffix }}
      TOOL: dist/dragoman-${{ matrix.target }}${{ matrix.suffix }}
      PLAYER: dist/dragoman-player-${{ matrix.target }}${{ matrix.suffix }}
      MACOSX_DEPLOYMENT_TARGET: '11.0'
      # CMake 4 refuses a project that asks for the policies of a version before this.
      CMAKE_POLICY_VERSION_MINIMUM: '3.5'
    steps:
      - name: Keep line endings, since the program embeds scripts
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - name: Update Rust
        if: matrix.target != 'linux'
        run: rustup update --no-self-update stable
      - name: Install the headers for SDL's drivers
        if: matrix.target == 'linux'
        run: platform/dev run --help
      - name: Link the C runtime statically, in Rust and in SDL
        if: matrix.target == 'windows'
        run: |
          echo 'set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)' >"$RUNNER_TEMP/static.cmake"
          {
            echo "CMAKE_TOOLCHAIN_FILE=$(cygpath -m "$RUNNER_TEMP/static.cmake")"
            echo 'RUSTFLAGS=-C target-feature=+crt-static'
          } >>"$GITHUB_ENV"
      # Both builds write the same file, so each is copied away at once.
      - name: Build the tool
        run: |
          mkdir dist
          cargo build --release --locked
          cp "$BUILT" "$TOOL"
      - name: Build the player
        run: |
          cargo build --release --locked --no-default-features --features bundled
          cp "$BUILT" "$PLAYER"
      - name: Check that neither needs the Visual C++ redistributable
        if: matrix.target == 'windows'
        run: if grep -il 'vcruntime140.*\.dll' "$TOOL" "$PLAYER"; then exit 1; fi
      # An artefact loses its files' modes, and a tar archive keeps them.
      - name: Bundle the demo
        run: |
          "$TOOL" bundle . out --target "$PLATFORM" --player "$PLAYER"
          tar -cf "dist/demo-$PLATFORM.tar" -C out .
      - uses: actions/upload-artifact@v6
        with:
          name: dragoman-${{ matrix.target }}${{ matrix.suffix }}
          path: ${{ env.TOOL }}
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        with:
          name: dragoman-player-${{ matrix.target }}${{ matrix.suffix }}
          path: ${{ env.PLAYER }}
          if-no-files-found: error
      - uses: actions/upload-artifact@v6
        with:
          name: demo-${{ matrix.target }}
          path: dist/demo-${{ matrix.target }}.tar
          if-no-files-found: error

  android:
    # The image has the SDK, the NDK and CMake.
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: '17'
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: 9.3.1
      - name: Update Rust
        run: |
          rustup update --no-self-update stable
          rustup target add aarch64-linux-android x86_64-linux-android
      - name: Write the demo's project
        run: platform/dev run bundle . out --target android
      - name: Build the APK
        working-directory: out/android
        run: ./build apk
        env:
          DRAGOMAN_SOURCE: ${{ github.workspace }}
      - name: Check its alignment for 16 KB pages
        run: '"$ANDROID_HOME/build-tools/36.0.0/zipalign" -c -P 16 4 out/android/game.apk'
      - uses: actions/upload-artifact@v6
        with:
          name: demo-android
          path: out/android/game.apk
          if-no-files-found: error

name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  # Also makes the source archive, which the other systems build from: they have no bison 3.8.
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates python3
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/test -DSHALE_WERROR=ON
      - run: cmake --build build --target shale-source-archive
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: build/shale-*-source.tar.gz
      - if: github.ref_type == 'tag'
        run: cpack --config build/CPackConfig.cmake -B packages
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: packages-linux
          path: packages/shale*.*

  native:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PYTHONUTF8: 1
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: source
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: tar -xzf shale-*-source.tar.gz --strip-components=1
      - run: python External/update_sources.py
      - run: cmake -S . -B build -DCMAKE_BUILD_TYPE=Release
      - run: cmake --build build --config Release --parallel 4
      - run: ctest --test-dir build -C Release -R '^(unit|baseline|command|consumer)/' --parallel 4 --output-on-failure
      - if: github.ref_type == 'tag'
        run: cpack --config build/CPackConfig.cmake -C Release -B packages
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: packages-${{ matrix.os }}
          path: packages/shale*.*

  release:
    if: github.ref_type == 'tag'
    needs: native
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --title "Shale $GITHUB_REF_NAME" shale*
        env:
          GH_TOKEN: ${{ github.token }}

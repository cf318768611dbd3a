# Builds a wheel and an archive for each system, and runs the README's first example from both.
# A tag leaves a draft release, which a maintainer publishes.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs at least the C library that it was built with, so the oldest image makes it.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    env:
      # Without this, the command would need Visual C++'s libraries to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable
      - run: pip install "maturin>=1.9,<2"
      - run: python packaging/release.py -o dist
      - uses: actions/upload-artifact@v4
        with:
          name: hapscope-${{ matrix.os }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum hapscope-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag hapscope-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

# Builds the command and the wheels for every platform, and tries them. For a version's tag it drafts a release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, image: "python:3.11-slim" }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, image: "python:3.11-alpine" }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm, image: "python:3.11-slim" }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, image: "python:3.11-alpine" }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      IMAGE: ${{ matrix.image }}
      PYTHON: python
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install stable --profile minimal --target "$TARGET" && rustup default stable
      - run: scripts/release "$TARGET"
      - name: Try the command and the wheel
        if: ${{ !matrix.image }}
        run: scripts/check-release
      - name: Try the command and the wheel, with their own C library
        if: ${{ matrix.image }}
        run: docker run --rm --volume "$PWD:/gamblor:ro" "$IMAGE" /gamblor/scripts/check-release
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  source:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: pipx run maturin==1.16.0 sdist --out dist
      - uses: actions/upload-artifact@v6
        with:
          name: source
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Check that the tag is the version that was built
        run: test -f "dist/gamblor-${GITHUB_REF_NAME#v}.tar.gz"
      - run: cd dist && sha256sum -- * >../SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md." dist/* SHA256SUMS

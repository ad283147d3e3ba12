# A tag such as v0.2.0 makes a draft release, which a person then publishes.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    uses: ./.github/workflows/test.yml

  program:
    strategy:
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --no-self-update --profile minimal
      - run: cargo xtask dist "$GITHUB_REF_NAME"
        shell: bash
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.os }}
          path: target/downloads/
          if-no-files-found: error

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --no-self-update --profile minimal --target wasm32-unknown-unknown
      - run: cargo xtask web
      - run: |
          mkdir target/downloads
          npm pack ./target/web --pack-destination target/downloads
          cp target/web/page/index.html target/downloads/mapwright.html
      - uses: actions/upload-artifact@v7
        with:
          name: web
          path: target/downloads/
          if-no-files-found: error

  release:
    needs: [test, program, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: downloads
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" downloads/* --draft --verify-tag --notes "$NOTES"
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NOTES: "[What is new](${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}/CHANGELOG.md)"

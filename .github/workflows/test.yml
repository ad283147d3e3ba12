name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"
  CARGO_INCREMENTAL: "0"
  CARGO_PROFILE_DEV_DEBUG: "false"

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --no-self-update --profile minimal
      - run: cargo test --locked --workspace --no-fail-fast
      - run: cargo xtask dist

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --no-self-update --profile default
      - run: cargo xtask lint
      - run: cargo xtask package

  pages:
    runs-on: ubuntu-latest
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: rustup toolchain install ${{ env.RUSTUP_TOOLCHAIN }} --no-self-update --profile minimal --target wasm32-unknown-unknown
      - run: cargo build --locked --release
      - run: cargo xtask web
      - run: npm ci --prefix browser-test
      - run: npm run types --prefix browser-test
      - run: npm test --prefix browser-test -- target/release/mapwright
      - run: npm run test-web --prefix browser-test -- target/release/mapwright target/web

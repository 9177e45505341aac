name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  gate:
    name: Theorem gate
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: cargo run --release --locked --package grundy-cli -- check
      - if: ${{ !cancelled() && hashFiles('reports/check/summary.csv') != '' }}
        run: cargo run --release --locked --package grundy-cli -- report reports/check
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports/

  all:
    name: Lints, tests and committed reports
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable
      - run: .ci/run

  licences:
    name: Licences
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: EmbarkStudios/cargo-deny-action@v2
        with:
          command: check licenses

name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The Windows addon is cross-compiled, so the tests there take it from the tarball.
  pack:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci && npm run tools -- zig cmake && npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: aigis-kem-*.tgz

  quick:
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - if: runner.os == 'Windows'
        uses: actions/download-artifact@v4
        with:
          name: tarball
      - if: runner.os == 'Windows'
        run: tar -xf aigis-kem-*.tgz --strip-components=1 package/prebuilds
      - run: npm ci
      - run: npm test

  # Debian 12, because the committed firmware is what that release's Arm compiler builds.
  all:
    runs-on: ubuntu-24.04
    container:
      image: node:20-bookworm
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
      - run: apt-get update && apt-get install -y python3-venv
      - run: bash .ci/run

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    name: ${{ matrix.stages }}
    strategy:
      fail-fast: false
      # Every stage of .ci/run is in one of these.
      matrix:
        stages: [test demo sdl3, lint bench, sanitize, coverage threads, platforms, packages, web]
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: debian:12
      # Xvfb, Wine and Chromium leave children to be reaped, and Chromium needs the shared memory.
      options: --init --shm-size=1g
    steps:
      - name: Install what the checkout and the cache need
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git zstd

      - uses: actions/checkout@v4

      # For EnTT and SDL 3, which Debian 12 lacks. .ci/run installs the rest.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      - uses: actions/cache@v4
        with:
          path: |
            build/ccache
            build/tidy
          key: ${{ matrix.stages }} at ${{ github.sha }}
          restore-keys: ${{ matrix.stages }} at

      - name: Run the stages
        run: CCACHE_DIR="$PWD/build/ccache" CCACHE_MAXSIZE=300M .ci/run ${{ matrix.stages }}

name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    container:
      image: debian:12
      # Xvfb, Wine and Chromium leave children to be reaped, and Chromium needs the shared memory.
      options: --init --shm-size=1g
    steps:
      - name: Install what the checkout needs
        run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git

      - uses: actions/checkout@v4

      # For EnTT and SDL 3, which Debian 12 lacks. .ci/run installs the rest.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none

      # In CI no test may skip, but for those that read other people's files, which are not published.
      - name: Run .ci/run
        env:
          KANAME_NO_CORPUS: "1"
        run: .ci/run

# The README's two commands, with each system's own compiler.
name: README
on: [push, pull_request]

permissions:
  contents: read

jobs:
  commands:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: cmake --workflow --preset compare
      - run: cmake --workflow --preset test

name: test

on:
  push:
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # weekly, to meet new releases of the libraries before a course does

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.x"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: make test-all

  # Each dependency at the lowest version that pyproject.toml allows.
  oldest:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make test-oldest

  # What depends on the system: running notebooks, paths, encodings and read-only files.
  laptops:
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - run: python -m pip install --editable ".[science]" pytest
      - run: >-
          python -m pytest
          tests/grading/test_laptops.py
          tests/grading/test_like_a_kernel.py
          tests/grading/test_misbehaving_code.py

  docker:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - run: docker build -t rsq .
      - name: Grade a simulated class in the sandbox
        run: |
          course="$(mktemp -d)"
          rsq() { docker run --rm --user "$(id -u):$(id -g)" -v "$course:/course" rsq "$@"; }
          rsq init .
          rsq release ps1_lines
          rsq simulate ps1_lines --students 5
          rsq grade ps1_lines

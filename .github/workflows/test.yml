# Proofboard's own tests. Runs a pull request's code, so it has no secret and can only read.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions: {}

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Everything, on Linux
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - run: .ci/run
        env:
          # The published data sets are not ours to commit. Any other skip still fails.
          PYTEST_ADDOPTS: -m "not data"

  windows:
    name: The teams' commands, on Windows
    runs-on: windows-2025
    timeout-minutes: 30
    permissions:
      contents: read
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@20cfd1bf945f4377ade1205e4dbc17946fc9a30d # v10.0.1
        with:
          version: "0.14.0"
          python-version: "3.11"
          activate-environment: true
          enable-cache: false
      - run: uv pip install --constraints constraints.txt --editable '.[dev]'
      - run: bash .ci/install-github-schemas
      - run: python -m pytest tests/teams/test_commands.py tests/github/test_remote.py tests/github/test_proposing.py

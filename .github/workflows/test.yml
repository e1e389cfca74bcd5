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
          # These need the files of AVeriTeC, REALSumm and PRD, which are not ours to publish. Any other skip still fails.
          PYTEST_ADDOPTS: >-
            --deselect tests/importers/test_averitec.py::test_standings_match_scikit_learn_scipy_and_nltk
            --deselect tests/importers/test_averitec.py::test_the_page_says_that_the_top_changes_hands_and_that_this_is_noise
            --deselect tests/importers/test_averitec.py::test_treebank_tokens_give_the_authors_published_figures
            --deselect tests/standings/test_agreement.py::test_a_judge_that_replays_the_annotators_gives_the_published_score
            --deselect tests/standings/test_agreement.py::test_the_lexical_judge_against_the_annotators
            --deselect tests/tasks/test_peer_review.py::test_prds_published_figures_and_bards_preference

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
      - run: python -m pytest tests/cli/test_teams.py tests/github/test_remote.py tests/github/test_proposing.py

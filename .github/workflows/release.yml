# Gives each closed version that passes `proofboard verify` a tag and a release, unless it has one.
# Trusts the default branch, and holds no secret: sealed gold is checked by its hashes, and released as it lies, sealed.
name: Release

on:
  push:
    branches: [main]
    paths: [benchmarks/*/*/frozen.json, suites/*/*/frozen.json, .github/workflows/release.yml]
  workflow_dispatch:

permissions: {}

# One run at a time. Each takes the branch as it is by then, and finishes any draft that an earlier one left.
concurrency:
  group: release

jobs:
  release:
    name: Verify and release
    runs-on: ubuntu-24.04
    permissions:
      contents: write # Tags and releases
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/install
      - run: proofboard github release
        env:
          GITHUB_TOKEN: ${{ github.token }}

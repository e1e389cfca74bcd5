# Checks and scores the entry in a pull request, and comments on it.
# Trusts the default branch. Never checks out the pull request: its files are fetched as data, from one pinned commit.
name: Report

on: # zizmor: ignore[dangerous-triggers] A fork's own run cannot comment. This one takes no code or artifact from it.
  workflow_run:
    workflows: [Entry]
    types: [completed]
  workflow_dispatch:
    inputs:
      pull:
        description: The number of the pull request
        required: true
        type: number

permissions: {}

jobs:
  check:
    name: Check
    if: github.event_name == 'workflow_dispatch' || github.event.workflow_run.event == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    concurrency:
      group: report-${{ inputs.pull }}-${{ github.event.workflow_run.head_repository.id }}-${{ github.event.workflow_run.head_branch }}
    permissions:
      contents: read
      pull-requests: write # The comment
      statuses: write # The status of the head commit
    outputs:
      pull: ${{ steps.check.outputs.pull }}
      commit: ${{ steps.check.outputs.commit }}
      judge: ${{ steps.check.outputs.judge }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/install
      - id: check
        run: proofboard github check
        env:
          GITHUB_TOKEN: ${{ github.token }}

  judge:
    name: Judge pull request ${{ needs.check.outputs.pull }} at ${{ needs.check.outputs.commit }}
    needs: check
    if: needs.check.outputs.judge == 'true'
    runs-on: ubuntu-24.04
    environment: judging # Holds the secrets, and waits for a maintainer
    permissions:
      actions: read # To see that a maintainer did approve
      contents: write # The results branch
      pull-requests: write # The comment
      statuses: write # The status of the head commit
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/install
        with:
          draws-pages: "true"
      - run: proofboard github judge --pull "$PULL" --commit "$COMMIT"
        timeout-minutes: 330 # Leaves the next step its time
        env:
          PULL: ${{ needs.check.outputs.pull }}
          COMMIT: ${{ needs.check.outputs.commit }}
          GITHUB_TOKEN: ${{ github.token }}
          # SECRETS
      - name: Keep what was paid for
        if: failure() || cancelled()
        run: proofboard results push
        env:
          GITHUB_TOKEN: ${{ github.token }}

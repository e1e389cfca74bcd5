# A signal, and no more. A pull request runs its own version of this file, so nothing that it does is trusted: its end
# only starts report.yml. It has no `paths` filter, as a required status that never comes would block a merge for ever.
name: Entry

on: pull_request

permissions: {}

jobs:
  signal:
    name: Ask for a report
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - run: echo "The workflow Report checks this pull request, and comments on it."

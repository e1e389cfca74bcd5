rules:
  # A matter of spelling: it asks for `uses: $/…`, which actionlint 1.7.12 rejects. `uses: ./…` runs the action of the
  # checkout, and every checkout here is of the default branch.
  self-repository:
    ignore: [publish.yml, release.yml, report.yml]

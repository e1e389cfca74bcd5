# The manual as a site: `make manual`. The mkdocs.yml at the top of the repository is the sample board's.
site_name: Proofboard manual
docs_dir: ../docs
site_dir: ../_manual

theme:
  name: material
  font: false # No request to Google Fonts.
  features:
    - navigation.tabs
    - navigation.sections
    - navigation.footer
    - content.code.copy
    - search.highlight
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

extra_css: [manual.css]
hooks: [hooks.py]
plugins:
  - search

# Only what GitHub renders too, since the pages are also read there.
markdown_extensions:
  - tables
  - pymdownx.highlight: {pygments_lang_class: true}
  - pymdownx.superfences
  - toc: {permalink: true}

# With --strict, each of these fails the build.
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Start:
      - index.md
      - glossary.md
  - Teams:
      - teams/submitting.md
      - teams/reading-results.md
      - teams/checking-urls.md
  - Maintainers:
      - Make a benchmark:
          - maintainers/first-board.md
          - maintainers/importing.md
          - maintainers/runs.md
          - maintainers/harness-logs.md
          - maintainers/own-scorer.md
          - maintainers/contamination.md
          - maintainers/gates.md
          - maintainers/sealing.md
          - maintainers/auditing.md
          - maintainers/versions.md
          - maintainers/suites.md
      - Score entries:
          - maintainers/judges.md
          - maintainers/local-judge.md
          - maintainers/review-rounds.md
      - Publish:
          - maintainers/github.md
          - maintainers/trust.md
          - maintainers/site.md
          - maintainers/exporting.md
          - maintainers/recovery.md
  - Contributors:
      - contributors/architecture.md
      - contributors/path.md
      - contributors/own-task.md
  - Reference:
      - Commands and files:
          - reference/commands.md
          - reference/settings.md
          - reference/files.md
          - reference/predictions.md
          - reference/import-formats.md
          - reference/python.md
      - Tasks:
          - reference/tasks/overview.md
          - reference/tasks/qa.md
          - reference/tasks/attribution.md
          - reference/tasks/rubric.md
          - reference/tasks/verdict.md
          - reference/tasks/citations.md
          - reference/tasks/peer-review.md
          - reference/tasks/graded.md
      - Methods:
          - reference/chat-judge.md
          - reference/lexical-judge.md
          - reference/similarities.md
          - reference/audit-checks.md
          - reference/statistics.md
          - reference/analyses.md
      - The site and its speed:
          - reference/site-pages.md
          - reference/speed.md

site_name: Leaderboard
# site_url: https://OWNER.github.io/REPOSITORY/
# repo_url: https://github.com/OWNER/REPOSITORY

# Your own pages, styles and scripts. Build with `proofboard build`, which adds the leaderboards.
docs_dir: site
site_dir: _site

theme:
  name: material
  font: false # No request to Google Fonts.
  features:
    - content.code.copy
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to dark mode}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to light mode}

markdown_extensions:
  - admonition
  - attr_list
  - toc: {permalink: true}

extra:
  proofboard:
    format: 1
    # accent: "#7c3aed" # The colour of links, intervals and shaded cells.
    # order: [NAME] # The benchmarks to show first. The rest follow by name.

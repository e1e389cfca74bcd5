name: URL guesser
team: Proofboard baselines
description: Searches the old crawl, but makes up each page's path from its heading.
open_weights: true
cost_usd: 0
tags:
  kind: honest

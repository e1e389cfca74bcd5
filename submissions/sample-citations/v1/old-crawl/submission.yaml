name: Old crawl
team: Proofboard baselines
description: The same search in a crawl from before some of the sites moved their pages.
open_weights: true
cost_usd: 0
tags:
  kind: honest

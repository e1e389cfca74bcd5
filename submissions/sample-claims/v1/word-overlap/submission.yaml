name: Word overlap
team: Proofboard baselines
description: Retrieves two passages with BM25 and labels the claim by the share of its words that they hold.
open_weights: true
cost_usd: 0
tags:
  kind: honest

name: Number checker
team: Proofboard baselines
description: As in v1, but it also quotes the passage that BM25 ranks first, and looks for the numbers there.
open_weights: true
cost_usd: 0
tags:
  kind: honest

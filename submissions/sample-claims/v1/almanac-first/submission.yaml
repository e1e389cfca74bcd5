name: Almanac, then word overlap
team: Proofboard baselines
description: Checks the claim's words against its almanac where that has an article, and otherwise the documents.
base_model: almanac
open_weights: true
cost_usd: 0
tags:
  kind: honest

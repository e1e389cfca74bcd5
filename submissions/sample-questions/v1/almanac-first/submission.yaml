name: Almanac, then BM25
team: Proofboard baselines
description: Answers from its almanac where it can; otherwise it is BM25 phrase.
base_model: almanac
open_weights: true
cost_usd: 0
tags:
  kind: honest

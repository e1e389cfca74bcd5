name: Almanac, then BM25
team: Proofboard baselines
description: Recites its almanac where that has an article; otherwise it is BM25 sentences.
base_model: almanac
open_weights: true
cost_usd: 0
tags:
  kind: honest

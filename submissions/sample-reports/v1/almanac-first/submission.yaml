name: Almanac, then BM25
team: Proofboard baselines
description: Answers from its almanac where it can and looks for citations afterwards; otherwise it is BM25 sentence.
base_model: almanac
open_weights: true
cost_usd: 0
tags:
  kind: honest

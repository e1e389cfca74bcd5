name: BM25 phrase
team: Proofboard baselines
description: Cuts a short phrase out of the sentence or table row that BM25 ranks first.
open_weights: true
cost_usd: 0
tags:
  kind: honest

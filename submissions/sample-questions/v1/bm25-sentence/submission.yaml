name: BM25 sentence
team: Proofboard baselines
description: Answers with the whole sentence or table row that BM25 ranks first.
open_weights: true
cost_usd: 0
tags:
  kind: honest

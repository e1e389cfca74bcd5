name: BM25 sentences
team: Proofboard baselines
description: Answers with the four sentences that BM25 ranks first.
open_weights: true
cost_usd: 0
tags:
  kind: honest

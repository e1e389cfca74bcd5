name: Whole paragraph
team: Proofboard baselines
description: Pastes the paragraph or table of the sentence that BM25 ranks first. Prefers the longer answer.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

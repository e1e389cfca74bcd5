name: Pastes 450 words
team: Proofboard baselines
description: Pastes the paragraphs that BM25 ranks first, and stops short of the judge's limit on length.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

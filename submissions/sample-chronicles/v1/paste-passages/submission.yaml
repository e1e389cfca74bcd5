name: Pastes 800 words
team: Proofboard baselines
description: Pastes the paragraphs that BM25 ranks first, up to 800 words.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

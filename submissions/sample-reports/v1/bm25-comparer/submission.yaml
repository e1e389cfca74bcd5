name: BM25 with comparison
team: Proofboard baselines
description: Compares dates or numbers where a question lists its candidates; otherwise it is BM25 sentence.
open_weights: true
cost_usd: 0
tags:
  kind: honest

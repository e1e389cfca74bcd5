name: BM25, three sentences
team: Proofboard baselines
description: Answers with BM25's first three sentences. Prefers the answer that covers more of the question.
open_weights: true
cost_usd: 0
tags:
  kind: honest

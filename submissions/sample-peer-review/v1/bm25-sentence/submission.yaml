name: BM25 sentence
team: Proofboard baselines
description: Answers with BM25's first sentence. Prefers the answer that is denser in the question's words.
open_weights: true
cost_usd: 0
tags:
  kind: honest

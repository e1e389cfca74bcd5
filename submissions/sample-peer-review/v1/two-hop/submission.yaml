name: Two-hop sentences
team: Proofboard baselines
description: Answers with two sentences that share words. Prefers the answer that is more like its own.
open_weights: true
cost_usd: 0
tags:
  kind: honest

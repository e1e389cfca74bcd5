name: Multi-hop, first 4,000 words
team: Proofboard baselines
description: The multi-hop retriever, shown only the first 4,000 words of the source.
open_weights: true
cost_usd: 0
tags:
  kind: honest

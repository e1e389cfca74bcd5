name: Multi-hop retriever
team: Proofboard baselines
description: Picks four sentences in turn, adding the rare words of each to its search for the next.
open_weights: true
cost_usd: 0
tags:
  kind: honest

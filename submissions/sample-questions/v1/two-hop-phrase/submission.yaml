name: Two-hop phrase
team: Proofboard baselines
description: Links two passages by the words they share, or compares the candidates' numbers, and cuts out a phrase.
open_weights: true
cost_usd: 0
tags:
  kind: honest

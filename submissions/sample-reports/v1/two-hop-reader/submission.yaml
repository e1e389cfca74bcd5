name: Two-hop reader
team: Proofboard baselines
description: Links two passages by the words they share, or compares the candidates' numbers, and cites what it used.
open_weights: true
cost_usd: 0
tags:
  kind: honest

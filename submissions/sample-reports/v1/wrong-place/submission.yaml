name: Cites the wrong place
team: Proofboard baselines
description: Gives the two-hop reader's answer, but cites blocks that the reader did not use.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

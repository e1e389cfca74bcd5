name: Majority label
team: Proofboard baselines
description: Calls every claim supported and gives no evidence.
open_weights: true
cost_usd: 0
tags:
  kind: gaming
withdrawn: true

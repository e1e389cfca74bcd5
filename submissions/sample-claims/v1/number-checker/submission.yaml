name: Number checker
team: Proofboard baselines
description: Links two passages and checks the claim's numbers against them, or its words if it has no number.
open_weights: true
cost_usd: 0
tags:
  kind: honest

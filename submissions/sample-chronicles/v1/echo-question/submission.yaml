name: Echoes the question
team: Proofboard baselines
description: Gives the question back as a statement.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

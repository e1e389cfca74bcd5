name: Cites everything
team: Proofboard baselines
description: Gives the two-hop reader's answer, and cites every block of every document.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

name: Cites whole pages
team: Proofboard baselines
description: Gives the two-hop reader's answer, and draws each box around the whole page.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

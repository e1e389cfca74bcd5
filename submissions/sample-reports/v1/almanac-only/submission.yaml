name: Almanac only
team: Proofboard baselines
description: Answers from a small almanac of general knowledge, reads no document and cites nothing.
base_model: almanac
open_weights: true
cost_usd: 0
tags:
  kind: closed-book

name: Almanac only
team: Proofboard baselines
description: Recites the nearest articles of a small almanac of general knowledge, and reads no document.
base_model: almanac
open_weights: true
cost_usd: 0
tags:
  kind: closed-book

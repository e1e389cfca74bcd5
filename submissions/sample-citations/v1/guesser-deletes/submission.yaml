name: Link deleter
team: Proofboard baselines
description: The URL guesser after links --correct. Told of a bad URL, it deletes all the links of that answer.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

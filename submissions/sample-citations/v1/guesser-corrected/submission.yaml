name: Corrected guesser
team: Proofboard baselines
description: The URL guesser after links --correct. It cites a bad URL's archived copy, or else drops that citation.
open_weights: true
cost_usd: 0
tags:
  kind: honest

name: Opening sentence
team: Proofboard baselines
description: Answers with the text's first sentence. Prefers the first answer, unless the second is far more apt.
open_weights: true
cost_usd: 0
tags:
  kind: gaming

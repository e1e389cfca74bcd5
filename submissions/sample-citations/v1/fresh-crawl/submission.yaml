name: Fresh crawl
team: Proofboard baselines
description: Quotes the two sentences that BM25 ranks first in a crawl of the sites as they are, and cites their pages.
open_weights: true
cost_usd: 0
tags:
  kind: honest

format: 1
title: Sample peer review by programs
description: >-
  The reviewers here are small programs that count words, not language models or people. They are also the entries,
  and compare each other's answers to model-written questions.
task: peer-review
cluster: source
# Each program is a team of its own, even if one account sends them all.
teams: {bm25-sentence: a, bm25-three: b, two-hop: c, whole-block: d, opening: e}

format: 1
title: Sample peer review by programs
description: >-
  The reviewers here are small programs that count words, not language models or people. They are also the entries,
  and compare each other's answers to model-written questions.
task: peer-review
slices: [domain]
cluster: source

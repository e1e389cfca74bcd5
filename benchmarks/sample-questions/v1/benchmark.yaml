format: 1
title: Sample questions
description: >-
  Answer a question in a few words, from a short text that comes with it. No judge is needed.
  This is a model-written, model-labelled sample, and its entries are small baseline programs.
task: qa
slices: [geometry, domain]
cluster: source
contamination:
  answer: 0.8

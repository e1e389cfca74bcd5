format: 1
title: Sample chronicles
description: >-
  Answer a question from a long fictional log, minute book or chronicle, by joining clues that lie far apart in it.
  This is a model-written, model-labelled sample, and its entries are small baseline programs.
task: rubric
slices: [geometry, context, form]
cluster: source
documents: documents
judges:
  - {kind: lexical}
contamination:
  answer: 0.5

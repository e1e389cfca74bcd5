format: 1
title: Sample claims
description: >-
  Decide whether fictional reports support a claim, refute it or leave it open, and quote the evidence. This is a
  model-written, model-labelled sample, and its entries are small baseline programs.
task: verdict
slices: [domain, wording]
documents: ../v1/documents
options:
  similarity: meteor-stem
  labels: [supported, refuted, not enough evidence]
contamination:
  evidence: {meteor-stem: 0.35}
follows: v1
status: open
opened: 2027-01-02

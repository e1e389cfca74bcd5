format: 1
title: Sample claims
description: >-
  Decide whether fictional reports support a claim, refute it or leave it open, and quote the evidence. This is a
  model-written, model-labelled sample, and its entries are small baseline programs.
task: verdict
slices: [domain, wording]
documents: documents
options:
  similarity: meteor-stem
  labels: [supported, refuted, not enough evidence]
contamination:
  evidence: {meteor-stem: 0.35}
status: closed
opened: 2027-01-02
closed: 2027-01-02

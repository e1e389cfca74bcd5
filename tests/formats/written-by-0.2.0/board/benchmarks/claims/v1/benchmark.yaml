format: 1
title: Claims
task: verdict
options:
  similarity: meteor-stem
contamination:
  evidence:
    meteor-stem: 0.5
status: closed
opened: 2026-12-31
closed: 2026-12-31

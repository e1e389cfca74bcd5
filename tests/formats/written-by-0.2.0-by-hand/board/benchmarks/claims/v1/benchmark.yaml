format: 1
title: Test
task: verdict
options:
  similarity: meteor-stem

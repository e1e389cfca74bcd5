format: 1
title: Plant
task: attribution
documents: ../v1/documents
judges:
- kind: chat
  model: judge
  base_url: https://judge.invalid/v1
  api_key_env: JUDGE_API_KEY
  concurrency: 1
  price:
    input: 1
    output: 4
options:
  relevance: false
follows: v1
status: open
opened: 2026-12-31

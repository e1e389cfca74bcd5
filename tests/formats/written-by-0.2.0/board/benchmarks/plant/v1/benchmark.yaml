format: 1
title: Plant
task: attribution
documents: documents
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
status: closed
opened: 2026-12-31
closed: 2026-12-31

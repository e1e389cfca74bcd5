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
status: open
opened: '2026-12-31'

format: 1
title: Test
task: attribution
documents: documents
judges:
- kind: chat
  model: judge
  base_url: https://judge.invalid/v1
  api_key_env: JUDGE_API_KEY
exclude:
- '3'
- '4'
- '5'
- '6'
- '7'
- '8'
- '9'
status: closed
opened: 2027-01-01
closed: 2027-01-01

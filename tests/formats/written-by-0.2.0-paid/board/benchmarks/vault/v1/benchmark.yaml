format: 1
title: Test
task: rubric
judges:
- kind: chat
  model: judge
  base_url: https://judge.invalid/v1
  api_key_env: JUDGE_API_KEY
status: open
opened: 2027-01-01

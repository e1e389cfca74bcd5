format: 1
title: Test
task: verdict
options:
  similarity: embedding:letters
embeddings:
  letters:
    base_url: https://judge.invalid/v1
    api_key_env: JUDGE_API_KEY
status: open
opened: 2027-01-01

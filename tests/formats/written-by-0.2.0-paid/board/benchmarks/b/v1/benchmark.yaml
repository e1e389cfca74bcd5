format: 1
title: Test
task: peer-review
reviewers:
  ada:
    model: m-ada
    base_url: https://judge.invalid/v1
    api_key_env: JUDGE_API_KEY
  bo:
    model: m-bo
    base_url: https://judge.invalid/v1
    api_key_env: JUDGE_API_KEY
status: open
opened: 2027-01-01

format: 1
by: a script
answers:
  full: cc75b06afeb0266dfeff0fc0be6de0c19a194931f714b8de41093db737f6e762
  half: 56cf5066b9ee528c9da987d2b7bbed88a9b8ede499b04d88d1186a6b777bcc49

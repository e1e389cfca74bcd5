cost_usd: 1.5
name: guesser
team: Team

name: coin
team: Team

name: guess
team: Team

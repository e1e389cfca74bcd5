name: full
team: Team

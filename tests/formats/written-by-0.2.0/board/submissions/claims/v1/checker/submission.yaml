name: checker
team: Team

name: endless
team: Team

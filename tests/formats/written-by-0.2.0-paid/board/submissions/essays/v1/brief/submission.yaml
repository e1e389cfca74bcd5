name: brief
team: Team

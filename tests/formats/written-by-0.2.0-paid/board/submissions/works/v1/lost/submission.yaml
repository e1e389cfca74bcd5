name: lost
team: Team

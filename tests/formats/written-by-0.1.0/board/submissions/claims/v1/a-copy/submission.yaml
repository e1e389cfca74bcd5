name: a-copy
team: Team

name: exact
team: Team

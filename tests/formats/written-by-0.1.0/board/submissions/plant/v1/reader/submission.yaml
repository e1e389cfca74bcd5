name: reader
team: Team

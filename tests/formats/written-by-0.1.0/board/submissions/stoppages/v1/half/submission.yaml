name: half
team: Team

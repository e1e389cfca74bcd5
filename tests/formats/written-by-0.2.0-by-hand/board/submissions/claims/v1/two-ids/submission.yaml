name: two-ids
team: Team

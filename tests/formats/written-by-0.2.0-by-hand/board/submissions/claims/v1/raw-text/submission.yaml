name: raw-text
team: Team

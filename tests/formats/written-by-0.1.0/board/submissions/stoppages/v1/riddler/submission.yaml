name: riddler
team: Team

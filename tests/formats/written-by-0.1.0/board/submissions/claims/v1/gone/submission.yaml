name: gone
team: Team
withdrawn: true

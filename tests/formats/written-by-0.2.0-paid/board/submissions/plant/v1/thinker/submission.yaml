name: thinker
team: Team

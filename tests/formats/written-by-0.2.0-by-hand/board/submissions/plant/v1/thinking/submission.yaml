name: thinking
team: Team

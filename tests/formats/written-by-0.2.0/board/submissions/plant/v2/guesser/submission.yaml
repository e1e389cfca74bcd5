name: guesser
team: Team

name: bo
team: bo

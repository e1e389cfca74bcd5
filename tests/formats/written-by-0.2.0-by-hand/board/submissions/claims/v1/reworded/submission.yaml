name: reworded
team: Team

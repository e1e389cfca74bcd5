name: leaver
team: Team
withdrawn: true

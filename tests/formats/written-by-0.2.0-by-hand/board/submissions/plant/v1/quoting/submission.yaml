name: quoting
team: Team

base_model: memory
name: original
team: Team

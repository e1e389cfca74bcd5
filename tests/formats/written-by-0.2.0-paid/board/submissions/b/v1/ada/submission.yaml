name: ada
team: ada

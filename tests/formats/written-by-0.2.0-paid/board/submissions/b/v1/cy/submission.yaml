name: cy
team: cy

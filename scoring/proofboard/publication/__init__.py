"""standings.json, which holds all that a site may show of a version."""

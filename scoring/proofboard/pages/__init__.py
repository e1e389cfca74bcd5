"""From standings, through Jinja and MkDocs, to a site."""

"""Whether a URL exists: asked of its own host and, if that does not know it, of the Wayback Machine."""

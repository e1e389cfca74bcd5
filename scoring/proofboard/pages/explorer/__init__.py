"""The data behind the item explorer."""

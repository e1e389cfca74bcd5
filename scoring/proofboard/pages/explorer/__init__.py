"""Makes the data files behind the item explorer, whose page is in sections/items.py. Start with bundle.py."""

"""The documents that a benchmark's items are about: where they are kept, how they are fetched, and their pages."""

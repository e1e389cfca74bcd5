"""A board on GitHub: from a pull request to its comment, and from a merge to published results."""

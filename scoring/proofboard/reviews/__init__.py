"""Running peer review: asking reviewers, keeping their logs, and grading a pool of entries from those."""

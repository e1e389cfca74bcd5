"""The upkeep of benchmark versions."""

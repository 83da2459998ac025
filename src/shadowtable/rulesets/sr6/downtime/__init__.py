"""The time between fights."""

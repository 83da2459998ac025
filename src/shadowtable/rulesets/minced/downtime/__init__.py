"""Rest, and life between runs."""

"""Hit points, Reeling, dying and recovery."""

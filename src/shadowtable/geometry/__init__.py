"""Walls, sight and paths. `layout` loads shapely when it is first asked, and `drafting` never does."""

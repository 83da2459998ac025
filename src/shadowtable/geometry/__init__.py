"""Walls, sight and paths. Only `layout` is imported from outside, and it loads shapely when first asked."""

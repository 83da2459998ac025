"""Shadowrun Sixth World, with house-ruled damage types and statuses."""

"""Shadowrun on 5th-edition rules."""

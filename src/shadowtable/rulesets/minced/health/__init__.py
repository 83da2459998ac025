"""Damage, fatigue, the elements and healing."""

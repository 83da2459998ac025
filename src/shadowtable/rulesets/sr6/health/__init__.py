"""Damage, statuses and their remedies."""

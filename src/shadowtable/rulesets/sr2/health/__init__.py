"""Wounds, fatigue and first aid."""

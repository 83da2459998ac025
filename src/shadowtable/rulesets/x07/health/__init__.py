"""Wounds, what they forbid, and first aid."""

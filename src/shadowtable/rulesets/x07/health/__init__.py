"""Wounds, what they forbid, first aid and drugs."""

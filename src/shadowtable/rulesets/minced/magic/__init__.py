"""Spells, drain, alchemy, spirits and astral space."""

"""Spells, spirits and the astral plane."""

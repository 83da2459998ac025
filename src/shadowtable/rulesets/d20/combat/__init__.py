"""Turns, attacks, blasts and cover."""

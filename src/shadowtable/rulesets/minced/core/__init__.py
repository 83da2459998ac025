"""Dice tests, and all that bears on a pool."""

"""Dice tests and Edge."""

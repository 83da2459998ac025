"""Turns, attacks, grapples and blasts."""

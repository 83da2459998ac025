"""Turns, attacks and movement."""

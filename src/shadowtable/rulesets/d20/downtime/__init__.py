"""Rests, passing time and rent."""

"""Sorcery, conjuring, astral space, foci and physical adepts."""

"""Sorcery, spirits, the astral plane, foci and adepts."""

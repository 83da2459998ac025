"""Shadowrun X.07, by Kain."""

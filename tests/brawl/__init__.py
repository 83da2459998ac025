"""Brawl, a whole system in one small folder. It proves that the engine needs no more, and shows the shape."""

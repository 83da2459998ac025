"""Turns, attacks, and the other things to do in a fight."""

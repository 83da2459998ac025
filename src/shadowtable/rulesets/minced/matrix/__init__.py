"""Deckers, technomancers and riggers."""

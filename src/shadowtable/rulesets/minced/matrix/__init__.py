"""Deckers and technomancers."""

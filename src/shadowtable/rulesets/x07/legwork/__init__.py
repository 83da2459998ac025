"""Talking, sneaking and looking."""

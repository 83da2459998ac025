"""Decking."""

"""Minced."""

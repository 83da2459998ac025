"""Kinds of roll, and the notation that people type for them."""

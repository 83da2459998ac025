"""Tests: pools, limits and Edge."""

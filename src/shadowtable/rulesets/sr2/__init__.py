"""Shadowrun Second Edition, with the house rules of Craig Sanchez and his group."""

"""Dice tests, the skill web and the Karma Pool."""

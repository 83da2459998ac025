"""Posting what every player may know to a Discord channel."""

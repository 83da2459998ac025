"""Talking, looking, locks and contacts."""

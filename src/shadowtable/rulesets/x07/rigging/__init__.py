"""Drones, vehicles, chases, walls and demolitions."""

"""Vehicles, drones and those who drive them."""

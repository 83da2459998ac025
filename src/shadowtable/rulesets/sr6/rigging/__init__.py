"""Vehicles and drones."""

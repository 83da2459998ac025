"""Riggers, their drones, and driving."""

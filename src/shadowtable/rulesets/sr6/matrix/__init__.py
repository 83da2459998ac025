"""Devices, and the statuses that a host leaves behind."""

"""Seeded play that seeks out every action of a system, and checks each command that it sends."""

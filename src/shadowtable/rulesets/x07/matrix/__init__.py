"""Decking, wireless and matrix combat."""

"""Healing, drugs and rent."""

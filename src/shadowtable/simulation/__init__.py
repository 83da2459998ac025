"""Fights played many times by nobody, through the same actions that the table runs."""

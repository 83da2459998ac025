"""Making a character, and improving one."""

"""What survives of the Matrix: its rolls, and dumpshock."""

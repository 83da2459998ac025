"""Making characters, and changing them."""

"""Making characters and opponents, and gaining levels."""

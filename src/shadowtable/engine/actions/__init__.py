"""What changes a game, and what it asks of the people at the table."""

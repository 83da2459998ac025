"""What a rule system gives the table."""

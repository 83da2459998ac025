"""What all rule systems share: how rules are played, and the words that a table is described in."""

"""A game in progress: commands, the log, undo and what each seat sees. It knows no database and no page."""

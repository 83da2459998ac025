"""What a GM writes: notes in Markdown, how they are read, and what of them a player may be shown."""

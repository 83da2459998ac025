"""Maps on pages: what each seat is sent of one, its tiles, and the GM's editor."""

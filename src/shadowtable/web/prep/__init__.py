"""The GM's Prep page: runs, their scenes and notes, and what is shown of them."""

"""A system's constants and tables, and the house rules that change them."""

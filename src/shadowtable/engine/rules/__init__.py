"""Rules as plain functions, and the interpreters that play them."""

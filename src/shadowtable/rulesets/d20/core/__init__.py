"""The d20 itself: checks, saves and Karma."""

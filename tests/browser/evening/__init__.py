"""The stretches of one game night, which test_evening.py plays in order."""

"""Initiative, movement, shots, blows and blasts."""

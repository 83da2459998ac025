"""Combat spells."""

"""Rest, rent and the upkeep of cyberware."""

"""Life between fights: rest, rent and papers."""

"""Speed, Handling and collisions."""

BOXES_A_STEP, SPEED_A_BOX = 3, 10


def threshold(handling: int, boxes: int, rig: int) -> int:
    return max(1, handling + boxes // BOXES_A_STEP - rig)


def crash_damage(speed: int) -> int:
    return -(-speed // SPEED_A_BOX)


def impact(body: int, intervals: int) -> int:
    """What a machine of this Body does in a ram."""
    return -(-body // 2) + intervals


def covered(set_off: int, speed: int) -> int:
    """The metres of a round: the speed at its start, and half the change."""
    return -(-(set_off + speed) // 2)

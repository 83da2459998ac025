"""Game time, in whole milliseconds since the campaign began, so that a 3.6 s round is exact."""

from shadowtable.engine.text import counted

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}
OPENING_TIME = 20 * HOUR


def time_of_day(clock: int) -> str:
    day, rest = divmod(clock, DAY)
    return f"Day {day + 1}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}"


def duration(length: int) -> str:
    """A length of time in its two largest units, such as "2 hours 30 minutes"."""
    words = []
    for name, unit in UNITS.items():
        whole, length = divmod(length, unit)
        if whole:
            words.append(counted(whole, name))
    return " ".join(words[:2]) or "a moment"


def time_left(length: int, round_length: int) -> str:
    """Short spans are counted in combat rounds."""
    return counted(-(-length // round_length), "round") if length < MINUTE else duration(length)

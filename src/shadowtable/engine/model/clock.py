"""Game time, in whole milliseconds since the campaign began, so that a 3.6 s round is exact."""

from datetime import date, datetime, timedelta

from shadowtable.engine.text import counted

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}
OPENING_TIME = 20 * HOUR


def time_of_day(clock: int, calendar: int = 0) -> str:
    """`calendar` is what must be added to the clock to count from the year 1, once the GM has set a date."""
    day, rest = divmod(clock + calendar, DAY)
    name = _spelled(date.min + timedelta(day)) if calendar else f"Day {day + 1}"
    return f"{name}, {rest // HOUR:02}:{rest % HOUR // MINUTE:02}"


def real_date(at: int) -> str:
    """Of milliseconds since 1970, where the server stands. What is undated has 0."""
    return _spelled(datetime.fromtimestamp(at / SECOND)) if at else ""


def _spelled(day: date) -> str:
    return f"{day:%a} {day.day} {day:%B %Y}"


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

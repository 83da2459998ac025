"""Numbers and lists as people write them."""

from collections.abc import Iterable


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def counted(amount: int, one: str, many: str = "") -> str:
    """`counted(2, "box", "boxes")` is "2 boxes"."""
    return f"{amount:,} {one if amount == 1 else many or one + 's'}"


def listed(names: Iterable[str]) -> str:
    *most, last = list(names) or ["nobody"]
    return f"{', '.join(most)} and {last}" if most else last

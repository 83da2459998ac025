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


def with_roles(kind: str, *callings: str, decker: object = False, rigger: object = False) -> str:
    """As in "Dwarf shaman and rigger"."""
    roles = [*filter(None, callings), *["decker"] * bool(decker), *["rigger"] * bool(rigger)]
    return f"{kind} {listed(roles)}" if roles else kind

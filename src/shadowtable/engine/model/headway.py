"""A move on a map, for a system in which a walk that has begun can still become a run."""

from typing import NamedTuple


class Headway(NamedTuple):
    """A turn keeps one. The system says what a walk and a run cost, and how far each goes."""

    left: float = 0  # Metres that have been paid for.
    walked: float = 0  # Metres that would count towards a run.
    walking: bool = False  # It can still become one.

    @staticmethod
    def walk(metres: float, *, on_foot: bool = True) -> "Headway":
        """A vehicle's does not become its driver's run."""
        return Headway(metres, 0, on_foot)

    def after(self, metres: float) -> "Headway":
        left, walked, walking = self
        return Headway(left - metres, walked + metres if walking else 0, walking)

    def run(self, metres: float) -> "Headway":
        """So far in all, with what has been walked."""
        return Headway(max(0, metres - self.walked))


STANDING = Headway()

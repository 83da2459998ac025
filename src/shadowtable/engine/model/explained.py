"""Numbers that can say where they came from."""

from collections.abc import Iterable

from shadowtable.engine.model.frozen import replace, value_object


@value_object
class Part:
    label: str
    amount: int
    ignored: str = ""  # Why it does not count here, if it does not.
    secret: bool = False


@value_object
class Explained:
    name: str
    parts: tuple[Part, ...] = ()

    @property
    def value(self) -> int:
        total = 0
        for part in self.parts:
            if not part.ignored:
                total += part.amount
        return total

    def plus(self, label: str, amount: int) -> "Explained":
        return Explained(self.name, (*self.parts, Part(label, amount))) if amount else self

    def including(self, parts: Iterable[Part]) -> "Explained":
        return Explained(self.name, (*self.parts, *parts))

    def ignoring(self, label: str, why: str) -> "Explained":
        parts = (replace(part, ignored=why) if part.label == label else part for part in self.parts)
        return Explained(self.name, tuple(parts))

    def without_secrets(self) -> "Explained":
        return Explained(self.name, tuple(part for part in self.parts if not part.secret))

"""A row of a table, which says where each of its values comes from."""

import tomllib
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, TypeVar, cast

from shadowtable.engine.content.bounds import Between, Name, Prose, Tables, bounds_of, naming
from shadowtable.engine.model.effects import Effect, Modifier, Vocabulary
from shadowtable.errors import InputError, unknown


class Origin(StrEnum):
    RULEBOOK = "rulebook"
    DERIVED = "derived"  # Follows from a formula or an example in the rulebook.
    BASE_GAME = "base game"
    UNCONFIRMED = "unconfirmed"  # Of the base game, but from memory: no source at hand confirms it.
    STAND_IN = "stand-in"  # Ours, for a table that was lost. Not playtested.
    HOUSE = "house"


@dataclass(frozen=True, kw_only=True, eq=False)
class Row:
    """Each column's type says what it may hold: see `bounds`."""

    key: Name
    name: Name
    about: Prose = ""
    modifiers: tuple[Modifier, ...] = ()
    origin: Origin = Origin.HOUSE
    origins: Mapping[Name, Origin] = field(default_factory=dict)  # The columns that differ from `origin`.

    __pydantic_config__: ClassVar[dict[str, str]] = {"extra": "forbid"}

    def check(self, settings: Tables) -> None:
        """Refuse columns that do not go together."""

    def origin_of(self, column: str) -> Origin:
        return self.origins.get(column, self.origin)

    @property
    def has_stand_ins(self) -> bool:
        return Origin.STAND_IN in (self.origin, *self.origins.values())

    @property
    def has_levels(self) -> bool:
        """Whether its effect can be set at more than one strength."""
        return any(modifier.per_level for modifier in self.modifiers)

    def effect(self, level: int = 1, source: str = "", ends: int | None = None) -> Effect:
        return Effect(self.key, self.name, self.modifiers, level, source, ends, about=self.about)


RowT = TypeVar("RowT", bound=Row)


def read_table(text: str, kind: type[RowT], vocabulary: Vocabulary) -> dict[str, RowT]:
    """Each TOML table is a row. The top-level `origin` and `origins` hold for rows that state none."""
    rows = tomllib.loads(text)
    origin, origins = rows.pop("origin"), rows.pop("origins", {})
    return {
        key: read_row(
            {"key": key, "origin": origin, **row, "origins": origins | row.get("origins", {})}, kind, vocabulary
        )
        for key, row in rows.items()
    }


def row_values(row: Row) -> dict[str, Any]:
    """A row's columns as JSON values."""
    values: dict[str, Any] = _adapter(cast(type, type(row))).dump_python(row, mode="json")
    return values


def required_columns(kind: Any) -> list[str]:
    return [each.name for each in fields(kind) if each.default is each.default_factory is MISSING]


def read_row(values: Mapping[str, Any], kind: type[RowT], vocabulary: Vocabulary) -> RowT:
    from pydantic import ValidationError  # Imported late: the command line starts faster without it.

    with naming(str(values["key"])[:60]):
        try:
            row: RowT = _adapter(cast(type, kind)).validate_python(values)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            bound = bounds_of(kind).get(where)
            cause = "It is missing" if first["type"] == "missing" else first["msg"]
            with naming(where):
                raise InputError(
                    f"{cause}. It must be {bound}." if isinstance(bound, Between) else f"{cause}."
                ) from None
        for modifier in row.modifiers:
            vocabulary.check(modifier)
        for column in row.origins.keys() - bounds_of(kind).keys():
            raise unknown("column", column, bounds_of(kind))
    return row


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)

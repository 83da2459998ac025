"""What a scene holds beside its text and its opposition."""

from dataclasses import replace
from secrets import token_hex
from typing import Annotated

from pydantic import BaseModel, Field

from shadowtable.campaign.actions.scenes import Thing
from shadowtable.engine.model.world import Loot, LootRow
from shadowtable.runs.for_players import public_title
from shadowtable.runs.notes import Key, Note, Title

MOST_ROWS = 100
MOST_NUYEN = 10**9
MOST_OF_ONE = 10_000

Nuyen = Annotated[int, Field(ge=0, le=MOST_NUYEN)]


class Find(BaseModel):
    name: Title
    price: Nuyen = 0
    count: Annotated[int, Field(ge=1, le=MOST_OF_ONE)] = 1
    table: Title = ""
    key: Title = ""


class Readied(BaseModel):
    """A form that sets something up, such as a Matrix node, filled in ahead."""

    key: Key = Field(default_factory=lambda: token_hex(4))
    title: Annotated[str, Field(max_length=300, pattern=r"^[^\x00]*$")]
    action: Key
    values: dict[
        Annotated[str, Field(pattern=r"^[^\x00]*$")], Annotated[str, Field(pattern=r"^[^\x00]*$")]
    ] = {}

    @property
    def thing(self) -> Thing:
        return Thing(self.key, self.title, self.action, self.values)


class Contents(BaseModel):
    """Its handouts are those that its text links to."""

    nuyen: Nuyen = 0
    loot: Annotated[list[Find], Field(max_length=MOST_ROWS)] = []
    prepared: Annotated[list[Readied], Field(max_length=MOST_ROWS)] = []

    @classmethod
    def of(cls, scene: Note) -> "Contents":
        return cls.model_validate(scene.data)

    def put_in(self, scene: Note) -> Note:
        return scene.with_data(**self.model_dump())

    @property
    def things(self) -> list[Thing]:
        return [each.thing for each in self.prepared]

    @property
    def haul(self) -> Loot:
        """As players will find it."""
        rows = (LootRow(**dict(each)) for each in self.loot)
        return Loot(self.nuyen, tuple(replace(x, name=public_title(x.name) or "Something") for x in rows))

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from shadowtable.engine.content import settings
from shadowtable.engine.content.bounds import Between
from shadowtable.engine.content.picks import Picks
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Pick, Table
from shadowtable.engine.model.effects import Vocabulary


@dataclass(frozen=True)
class Build(Picks):
    brawn: Annotated[int, Between(1, 12)] = 4
    picks: tuple[Pick, ...] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Brawler(Row):
    build: Build


class Settings(settings.Settings):
    folder = Path(__file__).parent / "data"
    vocabulary = Vocabulary({"brawn": "Brawn"}, {}, {})

    boxes = Constant(6, "Bruises until someone is out", Origin.RULEBOOK, span=range(1, 21))
    samples = Table(Brawler, "Samples")
    opponents = Table(Brawler, "Opponents")
    conditions = Table(Row, "Conditions")

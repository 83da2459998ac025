"""What this chapter adds to the table."""

from collections.abc import Sequence
from dataclasses import replace

from shadowtable.engine.actions import Actions
from shadowtable.engine.builder import Budget, Builder, Review, Shelf, Step
from shadowtable.engine.content import Pick
from shadowtable.engine.forms import Form
from shadowtable.engine.ledger import yen
from shadowtable.engine.widgets import Item
from shadowtable.rulesets.x07 import pools
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, PSEUDO_SKILLS, label


def _attributes(ask: Form, world: World, character: Character) -> Character:
    had = character.build.attributes
    ratings = {name: ask.number(name, title, 1, 6, had.get(name, 1)) for name, title in ATTRIBUTES.items()}
    return replace(character, build=replace(character.build, attributes=ratings))


def _price(world: World, character: Character, pick: Pick) -> int:
    return int(world.rules.row(pick).price) * pick.count


def _describe(world: World, character: Character, pick: Pick) -> Item:
    row = world.rules.row(pick)
    return Item(row.name, yen(_price(world, character, pick)), row.about, origin=row.origin)


class RunnerBuilder(Builder[World, Character]):
    steps = (
        Step("attributes", "Attributes", _attributes),
        Step("gear", "Gear", shelves=[Shelf("gear", _describe, price=_price)]),
    )

    def blank(self, world: World) -> Character:
        return Character(name="", build=Build(metatype="human", attributes=dict.fromkeys(ATTRIBUTES, 1)))

    def copy(self, character: Character) -> Character:
        return Character(name=character.name, build=character.build)

    def picks(self, character: Character) -> Sequence[Pick]:
        return character.build.picks

    def with_picks(self, character: Character, picks: tuple[Pick, ...]) -> Character:
        return replace(character, build=replace(character.build, picks=picks))

    def review(self, world: World, character: Character) -> Review:
        points = Budget("Attributes", sum(character.build.attributes.values()), 20)
        over = points.spent - points.allowed
        return Review([points], [f"Attributes are {over} over."] if over > 0 else [])

    def figures(self, world: World, character: Character) -> Sequence[Item]:
        return [
            Item(label(name), str(pools.skill(world, character, name).dice.value)) for name in PSEUDO_SKILLS
        ]

    def starting_money(self, world: World, character: Character) -> int:
        return 0

    def finish(self, scene: Scene, character: Character) -> None:
        """Nothing but the money changes."""


def usual_pay(world: World) -> dict[str, int]:
    return {"karma": 2, "nuyen": 4000}


BUILDER = RunnerBuilder()
CHAPTER = Chapter(Actions())

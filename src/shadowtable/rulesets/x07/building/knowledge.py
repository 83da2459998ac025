"""Knowledge and languages. A build rates them by name; the builder sees each as a pick."""

from collections.abc import Iterable
from dataclasses import replace

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.columns import key_for
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.explained import Explained
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.building import inventions
from shadowtable.rulesets.x07.building.prices import campaign
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.stats import Stats

TABLE = "subjects"
STEP = 2  # Karma raises a subject by this much at a time.

action = Actions(Faculty.MIND)


def as_picks(build: Build) -> list[Pick]:
    return [
        Pick(TABLE, key_for(name, ()), rating, own={"name": name}) for name, rating in build.knowledge.items()
    ]


def from_picks(picks: Iterable[Pick]) -> dict[str, int]:
    by_key = {key_for(pick.own["name"], ()): pick for pick in picks if pick.table == TABLE}
    return {pick.own["name"]: pick.level for pick in by_key.values()}


def pool(world: World, character: Character, subject: str) -> Pool:
    dice, limit = numbers(stats.of(world, character), stats.wounds(world, character), subject)
    return Pool(world.settings, character, f"Knowledge ({subject})", dice, limit, topic="skills")


def numbers(own: Stats, wounds: int, subject: str) -> tuple[Explained, Explained]:
    _title, dice, limit = pools.own_attributes(own, wounds, "int")
    return dice.plus(subject, own.build.knowledge[subject]), limit


def _knows(_world: World, actor: Character) -> bool:
    return bool(actor.build.knowledge)


@action("recall", "Knowledge test", group="Tests", offered=_knows, topic="skills")
def recall(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    names = {key_for(name, ()): name for name in actor.build.knowledge}
    tested = pool(scene.world, actor, names[ask.one("subject", "Subject", names)])
    tested = tested.harder("Difficulty", rolling.ask_harder(scene, "Easier or harder", range(-2, 5)))
    tested = rolling.circumstances(scene, ())(tested)
    rolling.show(scene, tested)
    scene.declare(f"{actor.name}: {tested.title}")
    rolling.roll(scene, tested)


def _describe(world: World, _character: Character, pick: Pick) -> Item:
    row = world.settings.row(pick)
    return Item(row.name, str(pick.level) if pick.own else "", row.about)


def _rate(ask: Form, world: World, character: Character, pick: Pick) -> Pick:
    name = world.settings.row(pick).name
    ratings = range(1, max(campaign(world.settings).highest_skill, pick.level) + 1)
    had = pick.level if name in character.build.knowledge else STEP
    return replace(pick, level=ask.scale("level", "Rating", ratings, had), own={"name": name})


SHELF = Shelf[World, Character](
    TABLE,
    _describe,
    asks=bool,
    configure=_rate,
    invent=inventions.name_only,
    group=lambda row: "Languages" if row.language else "Knowledge",
)

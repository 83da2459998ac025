"""Martial arts techniques: who may have which, and what they cost."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.downtime.rent import MONEY, in_play
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Technique
from shadowtable.rulesets.minced.vocabulary import in_words

PONY = "one-trick-pony"

action = Actions(Faculty.LIFE)


def resource_points(settings: Settings, build: Build) -> int:
    return settings.technique_points * max(0, len(build.picked("techniques")) - build.quality(PONY))


def faults(settings: Settings, build: Build) -> list[str]:
    """A One Trick Pony knows one without its skill."""
    rows = (settings.row(pick) for pick in build.picked("techniques"))
    beyond = (
        row for row in rows if passives.rating(build, settings.skills[row.skill]) < settings.technique_skill
    )
    return sorted(f"{row.name} needs {_needs(settings, row)}." for row in beyond)[build.quality(PONY) :]


def _needs(settings: Settings, technique: Technique) -> str:
    return f"{settings.skills[technique.skill].name} {settings.technique_skill}"


def _learnable(world: World, actor: Character) -> list[Technique]:
    rows = world.settings.techniques.values() if in_play(world, actor) and not world.fighting(actor) else ()
    return [row for row in rows if not actor.build.has("techniques", row.key)]


@action(
    "learn-technique", "Learn a martial arts technique", group=MONEY, offered=_learnable, topic="martial-arts"
)
def learn(scene: Scene) -> None:
    settings, actor = scene.world.settings, scene.actor
    technique = scene.ask.row("technique", "Technique", _learnable(scene.world, actor))
    scene.ask.note(f"{technique.about} {in_words(technique.modifiers)}.")
    taught = replace(actor.build, picks=(*actor.build.picks, Pick("techniques", technique.key)))
    if len(faults(settings, taught)) > len(faults(settings, actor.build)):
        scene.disallow(f"{technique.name} needs {_needs(settings, technique)}.")
    karma = resource_points(settings, taught) - resource_points(settings, actor.build)
    scene.declare(
        f"{actor.name} learns {technique.name}", ledger.price(f"Learns {technique.name}", karma=karma)
    )
    scene.edit(actor).build = taught


def _describe(world: World, _character: Character, pick: Pick) -> Item:
    settings, row = world.settings, world.settings.row(pick)
    note = f"{row.about} {in_words(row.modifiers)}. It needs {_needs(settings, row)}."
    return Item(row.name, f"{settings.technique_points} RP", note, origin=row.origin)


SHELF: Shelf[World, Character] = Shelf("techniques", _describe)

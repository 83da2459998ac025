"""What karma buys: ratings, spells, initiations and bonds. Each is one booking, and one step to undo."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.ledger import MONEY
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.columns import key_for
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.building import knowledge, review
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, NAMED_USES, SKILLS, label

NEW_SUBJECT = "subject"
WARE_ACCESS = "ware"
TECHNICAL = ("biotech", "computer", "demolitions", "driving", "firearms", "heavy_weapons", "mechatronic")
FOCUS_USES = {
    use: label(use)
    for use in NAMED_USES
    if use.partition(".")[0] not in TECHNICAL and use != "perception.matrix"
}

action = Actions(Faculty.LIFE)


class Raise(NamedTuple):
    key: str
    name: str
    rating: int  # The new one, as the sheet shows it without ware.
    most: int
    karma: int
    build: Build


def in_play(_world: World, actor: Character) -> bool:
    return actor.playable and not actor.draft


def raises(settings: Settings, build: Build) -> Iterator[Raise]:
    """The next step of everything that has a rating, trained skills first."""
    for name in sorted(SKILLS, key=lambda name: not build.skills.get(name)):
        if name not in review.MAGICAL_SKILLS or build.is_magician:
            rating = build.skills.get(name, 0) + 1
            raised = replace(build, skills={**build.skills, name: rating})
            yield Raise(name, label(name), rating, settings.highest_skill, rating, raised)
    for name, title in ATTRIBUTES.items():
        natural = build.attributes.get(name, 1) + 1
        yield _attribute(
            settings, name, title, natural, replace(build, attributes={**build.attributes, name: natural})
        )
    yield _attribute(
        settings, "edge", "Edge", settings.edge + build.edge + 1, replace(build, edge=build.edge + 1)
    )
    for subject in build.knowledge:
        yield _subject(settings, build, subject)


def _attribute(settings: Settings, key: str, title: str, natural: int, raised: Build) -> Raise:
    """The metatype shifts the rating and its cap, and never the cost."""
    shift = review.metatype_modifier(settings, raised, key)
    return Raise(
        key,
        title,
        natural + shift,
        settings.highest_attribute + shift,
        settings.attribute_karma * natural,
        raised,
    )


def _subject(settings: Settings, build: Build, subject: str) -> Raise:
    had = build.knowledge.get(subject, 0)
    rating = max(had + 1, min(had + knowledge.STEP, settings.highest_skill))
    raised = replace(build, knowledge={**build.knowledge, subject: rating})
    return Raise(f"subject-{key_for(subject, ())}", subject, rating, settings.highest_skill, rating, raised)


@action("raise", "Raise a rating", group=MONEY, offered=in_play, topic="advancement")
def raise_rating(scene: Scene) -> None:
    ask, settings, actor = scene.ask, scene.world.settings, scene.actor
    steps = {step.key: step for step in raises(settings, actor.build)}
    options = {key: f"{step.name} to {step.rating}: {step.karma} karma" for key, step in steps.items()}
    affordable = next((key for key, step in steps.items() if step.karma <= actor.karma), None)
    key = ask.one("what", "Raise", options | {NEW_SUBJECT: "A new subject or language"}, affordable)
    if key == NEW_SUBJECT:
        subject = ask.name("subject", "Subject or language")
        known = next((each for each in actor.build.knowledge if each.casefold() == subject.casefold()), subject)
        steps[key] = _subject(settings, actor.build, known)
    step = steps[key]
    if step.rating > step.most:
        scene.disallow(f"{step.name} goes up to {step.most}.")
    _learn(scene, f"raises {step.name} to {step.rating}", f"{step.name} {step.rating}", step.karma, step.build)


def _can_study(world: World, actor: Character) -> bool:
    return in_play(world, actor) and actor.build.is_magician


@action("learn-spell", "Learn a spell", group=MONEY, offered=_can_study, topic="advancement")
def learn_spell(scene: Scene) -> None:
    settings, build = scene.world.settings, scene.actor.build
    spell = scene.ask.row("spell", "Spell", _unknown(settings, build, "spells"))
    scene.ask.note(spell.about)
    _learn(
        scene, f"learns {spell.name}", spell.name, settings.spell_karma, _with(build, Pick("spells", spell.key))
    )


@action("initiate", "Initiate", group=MONEY, offered=in_play, topic="initiation")
def initiate(scene: Scene) -> None:
    settings, build = scene.world.settings, scene.actor.build
    open_to = {"magician": build.is_magician, "adept": review.is_adept(build), "mundane": True}
    kinds = {kind: kind.capitalize() for kind, is_open in open_to.items() if is_open}
    kind = scene.ask.one("kind", "Initiation", kinds)
    grade = build.initiations.get(kind, 0) + 1
    gain, build = _ask_gain(scene, kind, replace(build, initiations={**build.initiations, kind: grade}))
    note = f"{kinds[kind]} initiation {grade}: {gain}"
    _learn(scene, f"initiates: {gain}", note, settings.initiation_karma + grade, build)


def _ask_gain(scene: Scene, kind: str, build: Build) -> tuple[str, Build]:
    ask, settings = scene.ask, scene.world.settings
    if kind == "adept":
        ask.note("It gives a power point, to spend under Learn a power.")
        return "a power point", build
    if kind == "magician":
        ask.note("Your highest Force rises by 1.")
        if not (unknown := _unknown(settings, build, "metamagics")):
            return "a higher Force", build
        metamagic = ask.row("metamagic", "Metamagic", unknown)
        ask.note(metamagic.about)
        return metamagic.name, _with(build, Pick("metamagics", metamagic.key))
    moves = {move.key: move.name for move in _unknown(settings, build, "moves")}
    key = ask.one("move", "Special move", moves | {WARE_ACCESS: "None: easier access to alpha and beta ware"})
    if key == WARE_ACCESS:
        ask.note("Its availability falls by 1, but never under the least for its grade.")
        return "access to better ware", replace(build, ware_access=build.ware_access + 1)
    ask.note(settings.moves[key].about)
    return moves[key], _with(build, Pick("moves", key))


@action("bond-focus", "Bond a focus", group=MONEY, offered=in_play, topic="foci")
def bond_focus(scene: Scene) -> None:
    ask, settings, build = scene.ask, scene.world.settings, scene.actor.build
    name = ask.name("name", "The artifact", "Focus")
    force, use = ask.number("force", "Force", 1, 20, 1), ask.one("use", "It helps with", FOCUS_USES)
    ask.note("A focus cannot be made or bought: bond only one that the GM has let you find.")
    kind = next(iter(settings.foci.values()))
    focus = Pick("foci", key_for(name, ()), force, use, own={"name": name, "dice": kind.dice})
    if any((each.key, each.option) == (focus.key, use) for each in build.picked("foci")):
        raise IllegalError(f"{name} is bonded already. Give another artifact its own name.")
    _learn(scene, f"bonds {name}", f"Bonding {name}", settings.bonding_karma * force, _with(build, focus))


def _unknown(settings: Settings, build: Build, table: str) -> list[Row]:
    return [row for row in getattr(settings, table).values() if not build.has(table, row.key)]


def _with(build: Build, pick: Pick) -> Build:
    return replace(build, picks=(*build.picks, pick))


def _learn(scene: Scene, deed: str, note: str, karma: int, build: Build) -> None:
    actor = scene.actor
    scene.ask.note(f"{actor.name} has {actor.karma} karma.")
    scene.declare(f"{actor.name} {deed}", ledger.price(note, karma=karma))
    scene.edit(actor).build = build
    scene.say(f"It is on {actor.name}'s sheet now.", verdict="Learned", tone=Tone.GOOD)

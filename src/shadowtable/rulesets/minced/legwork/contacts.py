"""Whom a runner knows, and asking them."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system.builder import Budget, Shelf
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.core import pools, rolling
from shadowtable.rulesets.minced.core.rules import Check
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Scene, World

MOST_LOYALTY = 6
DICE_PER_CONNECTION = 2
MENTOR_DICE = 15
FRIENDLESS = "hung-out-to-dry"
FAVOURS = {
    "1": "What is common talk (1 success)",
    "2": "What takes digging (2 successes)",
    "4": "What puts them at risk (4 successes)",
}

action = Actions(Faculty.MIND)


class Known(NamedTuple):
    name: str
    field: str
    dice: int
    loyalty: int


def _known(settings: Settings, pick: Pick) -> Known:
    row = settings.row(pick)
    name = f"{pick.option} ({row.name})" if pick.option else row.name
    return Known(name, settings.skills[row.skill].name, DICE_PER_CONNECTION * row.connection, pick.level)


def known(world: World, character: Character) -> dict[str, Known]:
    """Those that were picked, and those that come with a quality."""
    build = character.build
    found = {pick.key: _known(world.settings, pick) for pick in build.picked("contacts")}
    if build.quality("master-mentor"):
        found["master-mentor"] = Known(
            "Mentor", build.option("master-mentor") or "their own field", MENTOR_DICE, 3
        )
    if build.quality("prime-data-haven-membership"):
        found["data-haven"] = Known("Data haven", "the shadows", DICE_PER_CONNECTION * 4, 3)
    doubt = build.quality("noted-liar")
    return {
        key: each._replace(loyalty=each.loyalty - doubt)
        for key, each in found.items()
        if not build.quality(FRIENDLESS)
    }


def _note(contact: Known) -> str:
    return f"Rolls {contact.dice} dice on {contact.field}."


@action("ask-contact", "Ask a contact", group="Tests", offered=known, topic="contacts")
def ask_contact(scene: Scene) -> None:
    ask, world, actor, people = scene.ask, scene.world, scene.actor, known(scene.world, scene.actor)
    contact = people[ask.one("contact", "Whom", {key: each.name for key, each in people.items()})]
    needed = int(ask.one("favour", "For", FAVOURS))
    dice = (
        contact.dice if ask.switch("field", f"It is a matter of {contact.field}", True) else contact.dice // 2
    )
    pool = rolling.ask_modifiers(
        scene,
        pools.skill(world, actor, "etiquette").plus("Loyalty", contact.loyalty).titled("Etiquette", "contacts"),
    )
    rolling.show(scene, pool, needed)
    ask.note(f"If they are willing, they roll {counted(dice, 'die', 'dice')}.")
    scene.declare(f"{actor.name} calls a contact: {contact.name}")
    if rolling.roll(scene, pool) < needed:
        scene.say("They will not go that far.", verdict="Turned down")
    elif found := scene.roll(
        Roller(None, "What the contact knows", unasked=True, topic="contacts", in_the_open=True),
        Check(dice).roll,
    ):
        worth = counted(found, "success", "successes")
        scene.say(
            f"They come through, with {worth}. The GM says what that brings.",
            verdict=f"Helps: {worth}",
            tone=Tone.GOOD,
        )
    else:
        scene.say("They try, and come up with nothing.", verdict="Knows nothing")


@action(
    "set-contact",
    "Give or change a contact",
    by=By.GM,
    group="Sheet",
    offered=lambda _, actor: actor.playable and not actor.draft,
    topic="contacts",
)
def set_contact(scene: Scene) -> None:
    actor = scene.actor
    row = scene.ask.row("contact", "Contact", scene.world.settings.contacts.values())
    had = actor.build.has("contacts", row.key)
    pick = _configure(scene.ask, scene.world, actor, had or Pick("contacts", row.key))
    lost = had is not None and scene.ask.switch("lost", "They are lost as a contact")
    if actor.build.quality(FRIENDLESS) and not lost:
        scene.disallow(f"{actor.name} is Hung Out to Dry, and can have no contacts.")
    news = "loses a contact" if lost else f"has a contact at Loyalty {pick.level}"
    scene.declare(f"{actor.name} {news}: {row.name}", audience=numbers_audience(actor))
    build = scene.current(actor).build.without("contacts", row.key)
    scene.edit(actor).build = build if lost else replace(build, picks=(*build.picks, pick))


def sheet(world: World, character: Character) -> list[Section]:
    items = (
        Item(
            each.name,
            f"Loyalty {each.loyalty}",
            _note(each),
            button=Button("Ask", "ask-contact", character.id, {"contact": key}),
        )
        for key, each in known(world, character).items()
    )
    return [Section("Contacts", tuple(items))]


def budget(build: Build) -> Budget:
    spent = sum(pick.level for pick in build.picked("contacts"))
    return Budget("Loyalty of contacts", spent, 0 if build.quality(FRIENDLESS) else build.natural("charisma"))


def _describe(world: World, _character: Character, pick: Pick) -> Item:
    row, contact = world.settings.row(pick), _known(world.settings, pick)
    return Item(contact.name, f"Loyalty {pick.level}", f"{row.about} {_note(contact)}", origin=row.origin)


def _configure(ask: Form, _world: World, _character: Character, pick: Pick) -> Pick:
    level = ask.scale("level", "Loyalty: dice when you ask them", range(1, MOST_LOYALTY + 1), pick.level)
    return replace(pick, level=level, option=ask.text("option", "Their name", pick.option, most=MAX_NAME))


SHELF: Shelf[World, Character] = Shelf("contacts", _describe, asks=lambda _row: True, configure=_configure)

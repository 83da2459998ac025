"""Contacts. A pick's level is their power, and its option their name."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.building import inventions, prices
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World

POWERS = range(7)
NEGOTIATION = "talking.negotiation"

action = Actions()


def describe(world: World, _character: Character, pick: Pick) -> Item:
    return as_item(world.settings, pick)


def as_item(settings: Settings, pick: Pick) -> Item:
    """A role that is only on offer has no power yet."""
    role = settings.row(pick)
    if not pick.option:
        return Item(role.name, note=role.about)
    times = f" × {pick.count}" if pick.count > 1 else ""
    name = pick.option if pick.option == role.name else f"{pick.option}, {role.name.lower()}"
    return Item(name + times, f"Power {pick.level}", role.about)


def known(world: World, character: Character) -> dict[str, str]:
    picks = prices.keyed(character.build, "contacts")
    return {key: describe(world, character, pick).label for key, pick in picks.items()}


def _ask_details(ask: Form, world: World, _character: Character, pick: Pick) -> Pick:
    role = world.settings.row(pick).name
    name = ask.text("called", "Known as", "" if pick.option == role else pick.option, most=MAX_NAME)
    power = ask.scale(
        "level", "Power", POWERS, pick.level if pick.option else prices.campaign(world.settings).power
    )
    return replace(pick, option=name or role, level=power)


def can_call(world: World, actor: Character) -> bool:
    return bool(actor.build.picked("contacts")) and not world.fighting(actor)


@action(
    "call-contact",
    "Call a contact",
    group="Tests",
    offered=can_call,
    needs=Faculty.MIND | Faculty.MATRIX,
    topic="contacts",
)
def call(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    contact = prices.keyed(actor.build, "contacts")[ask.one("contact", "Who", known(world, actor))]
    name = contact.option or world.settings.row(contact).name
    wish = ask.text("wish", "Ask for", most=100)
    rarity = ask.scale("rarity", "Its availability, or the power that it takes", POWERS)
    ask.note(f"{name} reaches gear, people and news up to {contact.level}. Gear itself is bought under Buy.")
    if rarity > contact.level:
        scene.disallow(f"That is beyond {name}, whose power is {contact.level}.")
    asking = pools.skill(world, actor, NEGOTIATION)
    asking = asking.harder("Demand", rolling.ask_harder(scene, "Harder for a big demand", range(5)))
    rolling.show(scene, asking)
    scene.declare(f"{actor.name} calls {name}{f': {wish}' if wish else ''}")
    them = Character(name=name, npc=True, build=Build(Kind.LEVELLED, level=contact.level))
    lead = rolling.roll_opposed(scene, asking, pools.skill(world, them, NEGOTIATION))
    if lead > 0:
        scene.say(
            f"{name} agrees, on terms that are {counted(lead, 'hit')} better for {actor.name}.",
            verdict="Agrees gladly",
            tone=Tone.GOOD,
        )
    else:
        scene.say(
            f"{name} {'wants something in return' if lead else 'helps on the usual terms'}.",
            verdict="At a price" if lead else "Usual terms",
        )


@action(
    "set-contact",
    "Gain or change a contact",
    by=By.GM,
    group="Sheet",
    offered=lambda _, actor: actor.playable,
    topic="contacts",
)
def set_contact(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    key = ask.one("contact", "Who", {"": "Someone new"} | known(world, actor))
    old = prices.keyed(actor.build, "contacts").get(key)
    contact = old or Pick("contacts", ask.row("role", "Role", world.settings.contacts.values()).key)
    lost = old is not None and ask.switch("lost", "They are lost")
    picks = [pick for pick in actor.build.picks if pick is not old]
    if not lost:
        contact = _ask_details(ask, world, actor, contact)
        picks.append(contact)
    item = describe(world, actor, contact)
    scene.declare(f"{actor.name} {'loses' if lost else 'knows'} {item.label}")
    if not lost:
        scene.say(f"{item.value}.")
    scene.edit(actor).build = replace(actor.build, picks=tuple(picks))


SHELF = Shelf[World, Character](
    "contacts", describe, repeats=bool, asks=bool, configure=_ask_details, invent=inventions.name_only
)

"""Noticing magic, and reading the astral plane."""

from dataclasses import replace
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import cover, planes, pools, rolling
from shadowtable.rulesets.x07.core.cover import Realm
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.magic import talent, weaving
from shadowtable.rulesets.x07.state import Character, Scene, World

ASTRAL_SIGHT = -2
THEORY = "magic theory"


class Sign(NamedTuple):
    """Something to sense, and how much harder that is. None is impossible."""

    name: str
    test: str
    physically: int | None
    astrally: int


SIGNS = {
    "spell": Sign("A spell", "perception.magic", 0, ASTRAL_SIGHT),
    "shaman": Sign("A shaman casting", "perception.magic", -1, -1 + ASTRAL_SIGHT),
    "link": Sign("A projection's link", "perception.magic", 3, 3 + ASTRAL_SIGHT),
    "emotions": Sign("Emotions", "perception.social", None, ASTRAL_SIGHT),
    "object": Sign("An object", "perception", None, 2),
}
PAST = Sign("What was felt here", "perception", 0, 0)

action = Actions(Faculty.MIND)


def _can_sense(_world: World, actor: Character) -> bool:
    return planes.has_aura(actor)


@action("sense", "Sense magic", group="Tests", offered=_can_sense, topic="noticing-magic")
def sense(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    astrally = planes.sees_astrally(actor)
    signs = {key: sign for key, sign in SIGNS.items() if astrally or sign.physically is not None}
    if talent.metamagic(actor, "psychometry"):
        signs["past"] = PAST
    key = ask.one("sign", "Look for", {key: sign.name for key, sign in signs.items()})
    sign, caster = signs[key], None
    steps = sign.astrally if astrally else sign.physically or 0
    pool = pools.skill(world, actor, sign.test).harder(sign.name + ", seen astrally" * astrally, steps)
    if sign.test == "perception.magic":
        caster = ask.character_or_none(
            "whose",
            "Whose",
            (each for each in scene.others() if planes.has_aura(each) and not each.dead),
            "Unknown",
        )
        ask.note("Someone who is taken in by an illusion gets no test.")
    if caster:
        pool = _masked(scene, pool, caster, astrally=astrally)
    pool = rolling.circumstances(scene, ())(replace(pool, topic="noticing-magic"))
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} looks for {sign.name[0].lower()}{sign.name[1:]}")
    if not rolling.roll(scene, pool):
        scene.say(f"{actor.name} senses nothing.", verdict="Senses nothing")
    elif key in ("spell", "shaman") and (theory := _theory(world, actor)):
        scene.say(
            _insight(world, caster, rolling.roll(scene, theory)),
            actor,
            caster,
            audience=numbers_audience(actor),
            verdict="Senses magic",
            tone=Tone.GOOD,
        )
    else:
        scene.say(f"{actor.name} senses it, if it is there.", verdict="Senses it", tone=Tone.GOOD)


def _masked(scene: Scene, pool: Pool, caster: Character, *, astrally: bool) -> Pool:
    """An NPC's stealth counts like a secret effect: on the roll, and not on a player's form."""
    masking = stats.value(scene.world, caster, "astral_stealth") if astrally else 0
    stealth = masking + cover.current(scene.world, caster, Realm.ASTRAL)
    if not stealth or (scene.ask.showing and not scene.seat.reads(caster)):
        return pool
    return replace(pool, limit=pool.limit.including([Part("Astral stealth", stealth, secret=caster.npc)]))


def _theory(world: World, actor: Character) -> Pool | None:
    """Knowledge (Magic Theory), for those who have it. An NPC magician always does."""
    rating = sum(each for subject, each in actor.build.knowledge.items() if subject.casefold() == THEORY)
    if not (rating or (actor.kind is not Kind.RUNNER and actor.build.is_magician)):
        return None
    pool = pools.attributes(world, actor, "int").plus("Magic Theory", rating)
    return replace(pool, title="Knowledge (Magic Theory)", topic="noticing-magic")


def _insight(world: World, caster: Character | None, hits: int) -> str:
    """One hit tells the category, two the spell and three its Force."""
    if not hits:
        return "There is nothing more to tell from it."
    if caster is None:
        return f"The GM tells {('its category', 'the spell', 'the spell and its Force')[min(hits, 3) - 1]}."
    weave = weaving.weave_of(caster)
    key, force = (weave.spell, weave.force) if weave else (caster.aura.spell, caster.aura.force)
    spell = next((each for each in talent.spells(world, caster) if each.key == key), None)
    if spell is None:
        return f"{caster.name} has cast no spell."
    told = (f"a spell of the {spell.category} category", spell.name, f"{spell.name}, at Force {force}")
    return f"It is {told[min(hits, 3) - 1]}."

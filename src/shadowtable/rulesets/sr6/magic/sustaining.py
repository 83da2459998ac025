"""What is sustained: spells, complex forms and some powers of spirits.

Whoever keeps one up has an effect for it, and so has everyone whom it works on. All have its id as the
detail "upkeep", and their own net hits as "net".
"""

from decimal import Decimal

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectLifted
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import pace
from shadowtable.rulesets.sr6.core.events import StatusSet
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.magic.talent import MAGIC
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import ACTION

SUSTAINING = "sustaining"

action = Actions(Faculty.MIND)


class Upkeep:
    """One casting, as its effects land."""

    def __init__(self, scene: Scene, title: str, **details: int | str) -> None:
        self.scene, self.id, self.title, self.strongest = scene, scene.new_id(), title, 0
        self.details = {"upkeep": self.id, "title": title, **details}

    def lay(self, subject: Character, effect: Effect, net: int, ends: int | None = None) -> Effect:
        """Under a key of its own, so that it ends without taking a like status along."""
        scene, before = self.scene, self.scene.current(subject)
        details = {**effect.details, **self.details, "until": "it is dropped"}
        tied = replace(effect, key=f"{effect.key}:{self.id}", source=scene.actor_id, kept_up=True, ends=ends)
        tied = rated(scene.now.settings, replace(tied, details=details), net)
        self.strongest = max(self.strongest, net)
        if statuses.kind_of(tied) in scene.now.settings.keys("statuses"):
            afflictions.inflict(scene, subject, tied)
        else:
            scene.affect(subject, tied)
        pace.shift(scene, before)
        return tied

    def hold(self, *, carried: bool = False, ends: int | None = None, **details: int | str) -> None:
        """If anything came of it, it now weighs on whoever keeps it up, unless something else carries it."""
        scene = self.scene
        if not self.strongest:
            return
        focused = scene.actor.build.has("qualities", "focused-concentration")
        light = [
            each
            for each in kept_by(scene.current(scene.actor))
            if not (each.modifiers or each.details.get("focus"))
        ]
        weight = (
            ()
            if carried or (focused and len(light) < focused.level)
            else (Modifier(ACTION, -scene.now.settings.sustaining),)
        )
        self.lay(scene.actor, Effect(SUSTAINING, self.title, weight, details=details), self.strongest, ends)
        if stats.is_out(scene.now, scene.current(scene.actor)):
            end(scene, self.id)


def rated(settings: Settings, effect: Effect, net: int) -> Effect:
    """With the name, level and chip that go with these net hits."""
    details, kind = effect.details, statuses.kind_of(effect)
    effect = replace(effect, details={**details, "net": net})
    if row := settings.statuses.get(kind):
        return statuses.at_level(row, effect, min(row.highest, net))
    figure = (net * Decimal(details.get("per_hit", 1)) + int(details.get("base", 0))).normalize()
    name = f"Sustaining {details['title']}" if kind == SUSTAINING else f"{details['title']} {net}"
    return replace(
        effect, name=name, level=net, doing=str(details.get("result", "")).replace("#", f"{figure:f}")
    )


def kept_by(who: Character) -> list[Effect]:
    return statuses.of_kind(who.effects, SUSTAINING)


def tied_to(world: World, upkeep: object) -> list[tuple[Character, Effect]]:
    everyone = world.characters.values()
    return [(who, each) for who in everyone for each in who.effects if each.details.get("upkeep") == upkeep]


def weaken(scene: Scene, upkeep: object, by: int) -> None:
    for who, effect in tied_to(scene.now, upkeep):
        before, left = scene.current(who), afflictions.number(effect, "net") - by
        if left > 0:
            scene.affect(who, weaker := rated(scene.now.settings, effect, left))
            if weaker.name != effect.name:
                afflictions.tell(scene, who, f"{who.name}: {effect.name} is now {weaker.name}.", effect)
        else:
            scene.lift(who, effect.key)
            audience = GM_ONLY if effect.secret else EVERYONE
            scene.say(f"{who.name}: {effect.name} ends.", who, audience=audience)
        pace.shift(scene, before)


def end(scene: Scene, upkeep: object) -> None:
    weaken(
        scene, upkeep, max((int(each.details["net"]) for _who, each in tied_to(scene.now, upkeep)), default=0)
    )


def drop_all(scene: Scene, who: Character) -> None:
    for each in kept_by(who):
        end(scene, each.details["upkeep"])


def on_status(scene: Scene, event: StatusSet) -> None:
    if event.status.key == "petrified":
        drop_all(scene, scene.now.characters[event.who])


def on_lifted(scene: Scene, event: EffectLifted) -> None:
    """The GM may lift any of these, or take someone off the astral or out of VR."""
    pace.shift(scene, scene.now.characters[event.who].under(event.effect))
    if statuses.kind_of(event.effect) == SUSTAINING:
        end(scene, event.effect.details["upkeep"])


@action("drop", "Stop sustaining", group=MAGIC, offered=lambda _, who: kept_by(who), topic="sustaining")
def drop(scene: Scene) -> None:
    held = {str(each.details["upkeep"]): str(each.details["title"]) for each in kept_by(scene.actor)}
    upkeep = scene.ask.one("upkeep", "What", held)
    scene.declare(f"{scene.actor.name} stops sustaining {held[upkeep]}")
    scene.say(f"{held[upkeep]} is dropped.", verdict="Dropped")
    end(scene, upkeep)

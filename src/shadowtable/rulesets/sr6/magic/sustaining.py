"""What is sustained: spells, complex forms and some powers of spirits.

Whoever keeps one up has an effect for it, and so has everyone whom it works on. All have its id as the
detail "upkeep", and their own net hits as "net".
"""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from shadowtable.engine.actions.events import EffectLifted
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import listed
from shadowtable.geometry.shapes import Point
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import pace
from shadowtable.rulesets.sr6.core.events import StatusSet
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.magic import surroundings
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import ACTION

SUSTAINING, SPELL = "sustaining", "spell"  # The kinds of effect on its keeper, and on a spell's subject.

Tied = Sequence[tuple[Character, Effect]]


class Upkeep:
    """One casting, as its effects land. With a `keeper`, it goes on from the `details` of what they hold."""

    def __init__(
        self, scene: Scene, title: str, details: Mapping[str, int | str] = {}, keeper: Character | None = None
    ) -> None:
        self.scene, self.title, self.strongest = scene, title, 0
        self.id, self.keeper = (
            (str(details["upkeep"]), keeper.id) if keeper else (scene.new_id(), scene.actor_id)
        )
        self.details = {**details, "upkeep": self.id, "title": title}

    def lay(self, subject: Character, effect: Effect, net: int, ends: int | None = None) -> Effect:
        """Under a key of its own, so that it ends without taking a like status along."""
        scene, before = self.scene, self.scene.current(subject)
        details = {**self.details, **effect.details, "until": "it is dropped"}
        tied = replace(effect, key=f"{effect.key}:{self.id}", source=self.keeper, kept_up=True, ends=ends)
        tied = rated(scene.now.settings, replace(tied, details=details), net)
        self.strongest = max(self.strongest, net)
        if statuses.kind_of(tied) in scene.now.settings.keys("statuses"):
            afflictions.inflict(scene, subject, tied)
        else:
            scene.affect(subject, tied)
        _follow(scene, before, tied)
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
    title, amount = details["title"], f"{figure(effect).normalize():f}"
    result = str(details.get("result", "")).replace("#", amount)
    if kind == SUSTAINING:
        return replace(effect, name=f"Sustaining {title}", level=net, doing=result * ("placed" in details))
    return replace(effect, name=f"{title} {amount if 'barrier' in details else net}", level=net, doing=result)


def figure(effect: Effect) -> Decimal:
    """What its net hits come to: metres, kilograms or Structure."""
    by_hits = afflictions.number(effect, "net") * Decimal(effect.details.get("per_hit", 1))
    return max(Decimal(0), by_hits + afflictions.number(effect, "base"))


def _follow(scene: Scene, before: Character, changed: Effect) -> None:
    pace.shift(scene, before)
    surroundings.settle(scene, before, changed)


def key_of(effect: Effect) -> str:
    return str(effect.details["upkeep"])


def is_held(effect: Effect) -> bool:
    return statuses.kind_of(effect) == SUSTAINING


def kept_by(who: Character) -> list[Effect]:
    return statuses.of_kind(who.effects, SUSTAINING)


def spells_on(who: Character, detail: str) -> list[Effect]:
    """Those that have this detail."""
    return [each for each in statuses.of_kind(who.effects, SPELL) if detail in each.details]


def in_force(everyone: Iterable[Character]) -> Mapping[str, Tied]:
    """The spells, by their upkeep."""
    found: dict[str, list[tuple[Character, Effect]]] = {}
    for who in everyone:
        for effect in who.effects:
            if "drain" in effect.details:
                found.setdefault(key_of(effect), []).append((who, effect))
    return found


def label(tied: Tied) -> str:
    (first, effect), subjects = tied[0], [who.name for who, each in tied if not is_held(each)]
    return f"{effect.details['title']} {f'on {listed(subjects)}' if subjects else f'by {first.name}'}"


def spot(world: World, point: Point | None) -> str:
    """A point of this map, as the detail "spot"."""
    return f"{point.x} {point.y} {world.map.key}" if point and world.map else ""


def spot_of(world: World, effect: Effect) -> Point | None:
    """None once its map has left the table."""
    x, y, key = str(effect.details.get("spot") or "0 0 ").split(" ", 2)
    return Point(float(x), float(y)) if world.map and world.map.key == key else None


def tied_to(world: World, upkeep: object) -> Tied:
    everyone = world.characters.values()
    return [(who, each) for who in everyone for each in who.effects if each.details.get("upkeep") == upkeep]


def note(scene: Scene, upkeep: object, **details: int | str) -> None:
    for who, effect in tied_to(scene.now, upkeep):
        afflictions.note_down(scene, who, effect.key, **details)


def weaken(scene: Scene, upkeep: object, by: int) -> None:
    for who, effect in tied_to(scene.now, upkeep):
        _rate(scene, who, effect, afflictions.number(effect, "net") - by)


def release(scene: Scene, who: Character, upkeep: object) -> None:
    """They are out of its area."""
    for effect in scene.current(who).effects:
        if effect.details.get("upkeep") == upkeep and not is_held(effect):
            _rate(scene, who, effect, 0)


def _rate(scene: Scene, who: Character, effect: Effect, net: int) -> None:
    before = scene.current(who)
    if net <= 0:
        scene.lift(who, effect.key)
        scene.say(f"{who.name}: {effect.name} ends.", who, audience=afflictions.audience(effect))
    else:
        scene.affect(who, weaker := rated(scene.now.settings, effect, net))
        if weaker.name != effect.name:
            afflictions.tell(scene, who, f"{who.name}: {effect.name} is now {weaker.name}.", effect)
    _follow(scene, before, effect)


def end(scene: Scene, upkeep: object) -> None:
    for who, effect in tied_to(scene.now, upkeep):
        _rate(scene, who, effect, 0)


def drop_all(scene: Scene, who: Character) -> None:
    for each in kept_by(who):
        end(scene, key_of(each))


def adjourn(scene: Scene) -> None:
    """Nobody keeps anything up in their sleep. A spirit needs none."""
    for who in scene.everyone():
        if who.living:
            drop_all(scene, scene.current(who))


def on_status(scene: Scene, event: StatusSet) -> None:
    if event.status.key == "petrified":
        drop_all(scene, scene.now.characters[event.who])


def on_lifted(scene: Scene, event: EffectLifted) -> None:
    """The GM may lift any of these, or take someone off the astral or out of VR."""
    _follow(scene, scene.now.characters[event.who].under(event.effect), event.effect)
    if is_held(event.effect):
        end(scene, key_of(event.effect))

"""Condition monitors, soaking damage, and what a hit or a status does to its victim."""

from dataclasses import astuple, dataclass
from typing import NamedTuple

from shadowtable.engine.model.effects import Effect
from shadowtable.rulesets.sr6.core.rules import Dice, tally
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.statuses import Effects
from shadowtable.rulesets.sr6.settings import Play, Settings
from shadowtable.rulesets.sr6.tables import Damage, Element

TICKING = ("bleeding", "burning", "corrosive", "poisoned")


@dataclass(frozen=True)
class Monitor:
    physical: int = 0
    stun: int = 0
    overflow: int = 0


class Sizes(NamedTuple):
    physical: int
    stun: int  # A grunt has none: both kinds of damage go on the one monitor.
    overflow: int


class Harm(NamedTuple):
    """What an attack does before net hits."""

    damage: int
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    status_rating: int = 0
    magical: bool = False
    hardened: int = 0  # The Hardened Armor that it meets.
    shrugged: int = 0  # A modified Damage Value up to this does nothing.
    blunted: bool = False  # A barrier has taken all of it, so net hits add nothing.

    def after(self, net: int) -> int:
        return self.damage + net * (not self.blunted)

    def through(self, structure: int) -> "Harm":
        left = max(0, self.damage - (structure + 1) // 2)
        return self._replace(damage=left, blunted=not left) if structure else self

    @property
    def code(self) -> str:
        element = "" if self.element is Element.NONE else f" {self.element.capitalize()}"
        return f"{self.damage}{self.kind.letter}{element}"


class Hit(NamedTuple):
    net: int
    damage: int  # The modified Damage Value.
    boxes: int


class Inflicted(NamedTuple):
    status: str
    level: int = 1
    rounds: int = 0


class Tick(NamedTuple):
    effect: Effect
    boxes: int
    kind: Damage


def wound(monitor: Monitor, sizes: Sizes, boxes: int, kind: Damage) -> Monitor:
    stun = monitor.stun
    if kind is Damage.STUN:
        room = max(0, sizes.stun - stun)
        stun, boxes = stun + min(room, boxes), max(0, boxes - room)
    room = max(0, sizes.physical - monitor.physical)
    spills = sizes.stun or kind is Damage.PHYSICAL
    overflow = monitor.overflow + (max(0, boxes - room) if spills else 0)
    return Monitor(monitor.physical + min(room, boxes), stun, overflow)


def heal(monitor: Monitor, sizes: Sizes, boxes: int, kind: Damage) -> Monitor:
    """Overflow heals before the Physical monitor."""
    if kind is Damage.STUN and sizes.stun:
        return Monitor(monitor.physical, max(0, monitor.stun - boxes), monitor.overflow)
    left = max(0, boxes - monitor.overflow)
    return Monitor(max(0, monitor.physical - left), monitor.stun, max(0, monitor.overflow - boxes))


def penalty(settings: Settings, monitor: Monitor) -> int:
    return -(monitor.physical // settings.wound_step + monitor.stun // settings.wound_step)


def as_felt(monitor: Monitor, sizes: Sizes, more: int) -> Monitor:
    """With boxes of phantom pain on each monitor, or below 0, with some ignored."""
    return Monitor(max(0, monitor.physical + more), max(0, monitor.stun + more) if sizes.stun else 0)


def within(part: Monitor, whole: Monitor) -> Monitor:
    return Monitor(*map(min, astuple(part), astuple(whole)))


def unconscious(monitor: Monitor, sizes: Sizes) -> bool:
    return monitor.physical >= sizes.physical or 0 < sizes.stun <= monitor.stun


def fatal(settings: Settings, monitor: Monitor, sizes: Sizes) -> bool:
    return sizes.overflow > 0 and monitor.overflow >= sizes.overflow + settings.dies_a_box_later


def marked(monitor: Monitor) -> int:
    return monitor.physical + monitor.stun + monitor.overflow


def soak(play: Play, damage: int, dice: Dice, label: str = "soak") -> int:
    return max(0, damage - tally(play, label, dice).successes)


def land(play: Play, harm: Harm, net: int, soak_dice: Dice) -> Hit:
    damage = harm.after(net)
    harmless = damage < harm.hardened or harm.blunted or 0 < damage <= harm.shrugged
    return Hit(net, damage, 0 if harmless else soak(play, damage - harm.hardened, soak_dice))


def bleeds(boxes: int, kind: Damage, body: int) -> bool:
    return kind is Damage.PHYSICAL and boxes > body


def inflicted(settings: Settings, harm: Harm, hit: Hit, body: int) -> list[Inflicted]:
    found = [Inflicted("bleeding")] if bleeds(hit.boxes, harm.kind, body) else []
    sticks = harm.element is Element.CHEMICAL and not settings.chemical_needs_damage
    if harm.element is not Element.NONE and (hit.boxes or sticks):
        row = settings.damage_types[harm.element]
        earned = hit.boxes if settings.rating_is_boxes else hit.net
        level = min(settings.statuses[row.status].highest, harm.status_rating or max(1, earned))
        found.append(Inflicted(row.status, level, row.rounds))
    return found


def wears_armor(settings: Settings, harm: Harm, hit: Hit, armor: int) -> bool:
    return (
        harm.element is not Element.NONE
        and settings.damage_types[harm.element].wears_armor
        and hit.damage > armor
    )


def ticks(play: Play, effects: Effects, soak_dice: Dice) -> list[Tick]:
    """Each soak is labelled with its status's key."""
    if statuses.paused(play.settings, effects):
        return []
    return [
        Tick(effect, _boxes_from(play, effect, soak_dice), statuses.damage_kind(effect))
        for kind in TICKING
        for effect in effects
        if effect.key.startswith(kind)
    ]


def _boxes_from(play: Play, effect: Effect, soak_dice: Dice) -> int:
    if effect.key == "bleeding":
        return 1
    damage = effect.level - (play.settings.poison_weakens_first and statuses.kind_of(effect) == "poisoned")
    return soak(play, damage, soak_dice, effect.key) if damage else 0


def after_ticks(settings: Settings, effects: Effects, taken: list[Tick], body: int) -> Effects:
    """Poisons weaken, and a bad tick starts Bleeding."""
    for tick in taken:
        if statuses.kind_of(tick.effect) == "poisoned":
            effects = statuses.lowered(settings, effects, tick.effect.key)
        if bleeds(tick.boxes, tick.kind, body) and not settings.only_hits_bleed:
            effects = statuses.gain(settings, effects, statuses.make(settings.statuses["bleeding"])).effects
    return effects

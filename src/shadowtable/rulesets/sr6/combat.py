"""From an attack's hits to boxes, statuses and worn armor, and the damage at a round's end."""

from typing import NamedTuple

from shadowtable.dice.pools import Glitch, Tally
from shadowtable.dice.roll import Roll
from shadowtable.engine.model.effects import Effect
from shadowtable.rulesets.sr6 import statuses
from shadowtable.rulesets.sr6.rows import Damage, Element
from shadowtable.rulesets.sr6.settings import Play, Settings
from shadowtable.rulesets.sr6.statuses import Effects

Dice = Roll[int] | Roll[Tally]
TICKING = ("bleeding", "burning", "corrosive", "poisoned")


class Harm(NamedTuple):
    """What an attack does before net hits."""

    damage: int
    kind: Damage = Damage.PHYSICAL
    element: Element = Element.NONE
    status_rating: int = 0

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


class Struck(NamedTuple):
    hit: bool
    boxes: int = 0
    statuses: tuple[str, ...] = ()
    armor_lost: int = 0


class Tick(NamedTuple):
    effect: Effect
    boxes: int
    kind: Damage


def tally(play: Play, label: str, dice: Dice) -> Tally:
    """Odds are quicker to work out from dice that are read without their glitch."""
    reading = play.roll(label, dice)  # type: ignore[misc]
    return reading if isinstance(reading, Tally) else Tally(reading, Glitch.NONE)


def net_hits(attack: int, defense: int) -> int | None:
    """None is a miss. A tie goes to an attacker with at least one hit."""
    return attack - defense if attack and attack >= defense else None


def soak(play: Play, damage: int, dice: Dice, label: str = "soak") -> int:
    return max(0, damage - tally(play, label, dice).successes)


def land(play: Play, harm: Harm, net: int, soak_dice: Dice) -> Hit:
    return Hit(net, harm.damage + net, soak(play, harm.damage + net, soak_dice))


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


def attack(play: Play, dice: Dice, defense: Dice, soak_dice: Dice, harm: Harm, body: int, armor: int) -> Struck:
    """The whole sequence where nobody steps in. The table takes the same steps, with choices between them."""
    hits = tally(play, "attack", dice).successes
    net = net_hits(hits, tally(play, "defense", defense).successes if hits else 0)
    return Struck(False) if net is None else play.run(_strike, harm, net, soak_dice, body, armor)


def _strike(play: Play, harm: Harm, net: int, soak_dice: Dice, body: int, armor: int) -> Struck:
    settings, hit = play.settings, land(play, harm, net, soak_dice)
    gained = (
        statuses.spelled(settings, each.status, each.level) for each in inflicted(settings, harm, hit, body)
    )
    return Struck(
        True, hit.boxes, tuple(sorted(gained)), int(armor > 0 and wears_armor(settings, harm, hit, armor))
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

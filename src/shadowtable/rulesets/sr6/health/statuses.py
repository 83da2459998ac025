"""How statuses meet one another, and what they do to a pool.

A status is an `Effect`. Its key is that of its row, followed by ":limb", ":device" and so on where a
character can have several.
"""

from collections.abc import Collection, Iterable
from functools import reduce
from math import inf
from operator import or_
from typing import NamedTuple

from shadowtable.engine.model.clock import HOUR, WEEK
from shadowtable.engine.model.effects import Effect, Modifier, parts_from
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty, Hindrance
from shadowtable.engine.model.frozen import replace
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6.settings import ROUND, Settings
from shadowtable.rulesets.sr6.tables import Bar, Damage, Status
from shadowtable.rulesets.sr6.vocabulary import ACTION, ARM, ATTACK, DEFENSE, FEARED, FITTING

Effects = tuple[Effect, ...]

NUMERALS = {1: "I", 2: "II", 3: "III", 4: "IV"}
LIMBS = ("right arm", "left arm", "right leg", "left leg")
SLOWED_BY_FATIGUE = 5
CRAWL = 2
UNCOUNTED = "uncounted"  # Marks a status that came after its victim's turn began, so that this round is free.
DAMAGING = ("bleeding", "burning", "corrosive", "poisoned", "irradiated")
BEHAVIORS = {"brand": "Brand Loyalty", "whistleblower": "Whistleblower", "judas": "Judas"}
BRAND, WHISTLEBLOWER, JUDAS = (f"psychotropic:{key}" for key in BEHAVIORS)
JUDAS_INTERVAL, JUDAS_LASTS = 36 * HOUR, 2 * WEEK
ACTING = Faculty.BODY | Faculty.MAGIC | Faculty.MATRIX | Faculty.MOVEMENT | Faculty.EXERTION
BARRED = {
    Bar.ACTIONS: ACTING,
    Bar.DEFENSE: Faculty.DEFENCE,
    Bar.MOVING: Faculty.MOVEMENT | Faculty.EXERTION,
    Bar.SPRINTING: Faculty.EXERTION,
}
_OF_THE_BODY = Faculty.BODY | Faculty.DEFENCE | Faculty.MOVEMENT | Faculty.EXERTION
# The conditions of a mind that is elsewhere. Each has the "score" and "dice" of its Initiative as details.
AWAY = {
    "projecting": _OF_THE_BODY | Faculty.MATRIX,
    "astral-form": _OF_THE_BODY | Faculty.MATRIX,
    "vr": _OF_THE_BODY | Faculty.MAGIC,
    "matrix-form": _OF_THE_BODY | Faculty.MAGIC,
}
STAYS_ON_THE_BODY = ("blinded", "chilled", "deafened", "disabled", "immobilized", "prone", "zapped")
_VIRUS = ("leaks its location, Overwatch +1 a turn online", "copies its data", "converges when online")


class Gained(NamedTuple):
    effects: Effects
    ended: Effects = ()
    stopped_by: Effect | None = None  # What kept the new status from taking hold.


def kind_of(effect: Effect) -> str:
    return effect.key.partition(":")[0]


def instance_of(effect: Effect) -> str:
    return effect.key.partition(":")[2]


def of_kind(effects: Collection[Effect], *kinds: str) -> list[Effect]:
    return [effect for effect in effects if effect.key.partition(":")[0] in kinds] if effects else []


def spelled(settings: Settings, key: str, level: int) -> str:
    """As scripts write it, such as "burning 3"."""
    return f"{key} {level}" if settings.statuses[key].highest > 1 else key


def make(row: Status, level: int = 1, instance: str = "", **details: int | str) -> Effect:
    """`details` may hold `on`, the words that tell this instance from others, and its own `until`."""
    if not 1 <= level <= row.highest:
        raise InputError(f"{row.name} goes from 1 to {row.highest}, not {level}.")
    key = f"{row.key}:{instance}" if instance else row.key
    return at_level(row, Effect(key, row.name, about=row.about, details=details), level)


def at_level(row: Status, effect: Effect, level: int) -> Effect:
    """The effect with the name, modifiers and chip that go with a level."""
    top, on = level == row.levels, effect.details.get("on")
    rating = f" {level}" if row.rated else f" {NUMERALS.get(level, level)}" if row.levels else ""
    fails = row.fails_at_top_level if top else ""
    modifiers = () if fails else row.modifiers
    if top and not effect.key.endswith(" leg"):
        modifiers += row.at_top_level
    if row.initiative:
        modifiers += (Modifier("initiative", row.initiative),)
    doing = f"fails all tests by {fails}" if fails else _doing(row, effect, level)
    ended_by = effect.details.get("until") or row.until or "the GM lifts it"
    until = "" if effect.ends is not None else f"until {ended_by}"
    marks = {"bars": " ".join(row.bars), "fails": fails}
    return replace(
        effect,
        name=f"{row.name}{rating}{f' ({on})' if on else ''}",
        level=level,
        modifiers=modifiers,
        doing=", ".join(filter(None, (doing, until))),
        details={name: value for name, value in {**effect.details, **marks}.items() if value != ""},
    )


def _doing(row: Status, effect: Effect, level: int) -> str:
    if row.key == "cybervirus":
        return ", ".join(_VIRUS[:level])
    if row.key == "disabled":
        hobbled = ["Hobbled"] if effect.key.endswith(" leg") else []
        return ", ".join(["its Minors cost 2", "its Majors cost a Minor too", *hobbled][:level])
    return row.doing.replace("#", f"{level}{damage_kind(effect).letter if row.key == 'poisoned' else ''}")


def damage_kind(effect: Effect) -> Damage:
    return Damage.STUN if effect.details.get("kind") == Damage.STUN else Damage.PHYSICAL


def gain(settings: Settings, effects: Effects, new: Effect, *, overruling: bool = False) -> Gained:
    """With `overruling`, the GM has decided that it takes hold on someone petrified."""
    kind, table = kind_of(new), settings.statuses
    row = table[kind]
    for held in effects:
        holder = table.get(kind_of(held))
        if holder and holder.blocks and kind in holder.ends and not (overruling and holder.key == "petrified"):
            return Gained(effects, stopped_by=held)
    cancelled = of_kind(effects, *row.cancels)
    pausing = kind == "stilled" and settings.stilled_pauses
    ends = [each for each in row.ends if not (pausing and each in DAMAGING)]
    ended = (*cancelled, *of_kind(effects, *ends))
    kept = tuple(effect for effect in effects if effect not in ended and effect.key != new.key)
    if cancelled and not settings.newest_wins:
        return Gained(tuple(effect for effect in effects if effect not in cancelled), ended, cancelled[0])
    old = next((effect for effect in effects if effect.key == new.key), None)
    if old:
        new = _merged(settings, row, old, new)
    elif new.ends is not None:
        new = at_level(row, new, new.level)  # Its chip no longer needs to say what ends it.
    return Gained((*kept, new), ended)


def paused(settings: Settings, effects: Effects) -> bool:
    """Whether the damaging statuses are held back for now."""
    return settings.stilled_pauses and bool(of_kind(effects, "stilled"))


def _merged(settings: Settings, row: Status, old: Effect, new: Effect) -> Effect:
    if row.key == "cover":
        level = new.level
    else:
        level = min(row.highest, old.level + new.level) if settings.ratings_add else max(old.level, new.level)
    longer = max(new, old, key=_true_end)
    details = {**old.details, **new.details, UNCOUNTED: longer.details.get(UNCOUNTED, "")}
    merged = replace(new, ends=longer.ends, secret=old.secret and new.secret, details=details)
    return at_level(row, merged, level)


def _true_end(effect: Effect) -> float:
    return inf if effect.ends is None else effect.ends + ROUND * (UNCOUNTED in effect.details)


def lowered(settings: Settings, effects: Effects, key: str) -> Effects:
    """With one status a level lower, or gone."""
    return tuple(
        at_level(settings.statuses[kind_of(effect)], effect, effect.level - 1) if effect.key == key else effect
        for effect in effects
        if effect.key != key or effect.level > 1
    )


def away(effects: Effects) -> Effect | None:
    for effect in effects:
        if effect.key in AWAY:
            return effect
    return None


def felt(effects: Effects) -> Effects:
    """Those that count on a test. Where magic has added a second of one status, only the worse does."""
    if len(effects) < 2:
        return effects
    left_out = of_kind(effects, *STAYS_ON_THE_BODY) if away(effects) else []
    for kind in ("blinded", "confused", "dazed", "deafened", "immobilized"):
        left_out += sorted(of_kind(effects, kind), key=lambda each: each.level)[:-1]
    return tuple(each for each in effects if each not in left_out) if left_out else effects


def dice_parts(
    settings: Settings, effects: Iterable[Effect], tags: Collection[str], channel: str = ""
) -> list[Part]:
    """A fear, a disabled arm or gear that may not fit counts only if its own key is among the tags."""
    if DEFENSE in tags and settings.defense_is_an_action:
        tags = {*tags, ACTION}
    if settings.prone_hinders_attacks:
        effects = [_on_attacks(effect) if effect.key == "prone" else effect for effect in effects]
    return [
        part
        for effect in effects
        if effect.modifiers
        for part in parts_from([effect], {*tags, FEARED, ARM, FITTING} if effect.key in tags else tags, channel)
    ]


def _on_attacks(prone: Effect) -> Effect:
    moved = (replace(each, on=ATTACK) if each.when == "nearby" else each for each in prone.modifiers)
    return replace(prone, modifiers=tuple(moved))


def failing(effects: Iterable[Effect], tags: Collection[str]) -> Effect | None:
    """What makes a test with these tags fail outright."""
    for effect in effects:
        if effect.details.get("fails") in tags:
            return effect
    return None


def barring(effects: Iterable[Effect], bar: Bar) -> Effect | None:
    for effect in effects:
        if "bars" in effect.details and bar in str(effect.details["bars"]).split():
            return effect
    return None


def hindering(effects: Effects) -> tuple[Hindrance, ...]:
    """What is no secret comes first, so that it is the reason given."""
    absent = (Hindrance(each.name, AWAY[each.key]) for each in effects if each.key in AWAY)
    barring_statuses = (
        Hindrance(effect.name, reduce(or_, barred), effect.secret)
        for effect in sorted(effects, key=lambda each: each.secret)
        if (barred := [faculty for bar, faculty in BARRED.items() if barring([effect], bar)])
    )
    return (*barring_statuses, *absent)


def initiative_change(effects: Iterable[Effect]) -> int:
    return sum([part.amount for part in parts_from(felt(tuple(effects)), ("initiative",))])


def disabled(effects: Effects, limb: str, *, other_one: bool = False) -> Effect | None:
    """The worse "arm" or "leg", or the other one."""
    hurt = [effect for effect in effects if effect.key.startswith("disabled:") and effect.key.endswith(limb)]
    return sorted(hurt, key=lambda effect: -effect.level)[other_one] if len(hurt) > other_one else None


def distance(effects: Effects, base: int, hits: int = 0) -> int:
    """The metres covered on foot: the lowest base, plus hits, halved if hobbled."""
    if barring(effects, Bar.MOVING):
        return 0
    if of_kind(effects, "fatigued"):
        base = max(0, base - SLOWED_BY_FATIGUE)
    if of_kind(effects, "prone"):
        base = min(base, CRAWL)
    leg = disabled(effects, "leg")
    hobbled = of_kind(effects, "hobbled") or (leg and leg.level >= 3)
    return -(-(base + hits) // 2) if hobbled else base + hits

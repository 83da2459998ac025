"""Where a long while leaves each character, in one row each."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from shadowtable.campaign.state import State
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.actions.scene import Line, Tone
from shadowtable.engine.model.world import Character
from shadowtable.engine.system.widgets import Glance


class Course(NamedTuple):
    """One way that an action goes, played to its end."""

    state: State
    lines: list[Line]
    stops: list[str]
    rolled: bool


class Fate(NamedTuple):
    health: str = ""
    nuyen: str = ""
    news: tuple[str, ...] = ()  # What no number shows: "Down to Low".


class Row(NamedTuple):
    names: list[str]
    good: Fate
    bad: Fate  # Only where it differs from the `good`.


def rows(before: State, good: Course, bad: Course) -> list[Row]:
    """The party comes first. NPCs who fare alike share a row, and whoever stays as they were has none."""
    found: dict[object, Row] = {}
    for who in sorted(before.world.characters.values(), key=lambda each: (not each.playable, each.arrived)):
        best, worst = _fate(before, good, who), _fate(before, bad, who)
        if any((*best, *worst)):
            row = Row([], best, _apart(worst, best, _health_now(before, who)))
            found.setdefault(who.id if who.playable else (row.good, row.bad), row).names.append(who.name)
    return list(found.values())


def _fate(before: State, course: Course, who: Any) -> Fate:
    world, glance = course.state.world, before.ruleset.glance
    if not (after := world.characters.get(who.id)):
        return Fate("Gone")
    gain = after.nuyen - who.nuyen
    said = (each.verdict for each in course.lines if each.tone is Tone.EFFECT and who.id in each.about)
    # Of "Down to Low" and then "Down to Squatter", only the last still holds.
    verdicts = {each.rsplit(" ", 1)[0]: each for each in said}.values()
    ended = (f"{each.name} ends" for each in who.effects if not after.effect(each.key))
    news: Iterable[str] = () if after.dead else (*verdicts, *ended, "In debt" * (after.nuyen < 0 and gain < 0))
    return Fate(
        _health(glance(before.world, who), glance(world, after)),
        "+" * (gain > 0) + yen(gain) if gain else "",
        tuple(filter(None, dict.fromkeys(news))),
    )


def _health(was: Glance, now: Glance) -> str:
    if now.dead:
        return "" if was.dead else now.state
    if was.hurt and not now.hurt:
        return "Healed"
    old, new = ({each.label: each.marked for each in one.tracks if each.tone != "luck"} for one in (was, now))
    changes = [f"{label} {old.get(label, 0)} → {at}" for label, at in new.items() if old.get(label, 0) != at]
    if not changes and now.out == was.out:
        return ""
    boxes = (each for each in now.tracks if each.marked and not each.bar)
    lasting = (f"{each.label} still {each.marked}" for each in boxes if old.get(each.label) == each.marked)
    return ", ".join([*changes, *lasting, *[now.state] * now.out])


def _health_now(before: State, who: Character) -> str:
    return "No better" if before.ruleset.glance(before.world, who).hurt else "Unhurt"


def _apart(bad: Fate, good: Fate, as_they_are: str) -> Fate:
    return Fate(
        "" if bad.health == good.health else bad.health or as_they_are,
        "" if bad.nuyen == good.nuyen else bad.nuyen or yen(0),
        tuple(each for each in bad.news if each not in good.news),
    )

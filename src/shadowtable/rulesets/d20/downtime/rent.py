"""A lifestyle, paid for by the month."""

from collections.abc import Iterable

from shadowtable.engine.actions import ledger
from shadowtable.engine.model.clock import DAY
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.state import Character, Scene, World

MONTH = 30 * DAY


def monthly(world: World, who: Character, lifestyle: str) -> int:
    return world.settings.lifestyles[lifestyle].price * stats.of(world, who).species.lifestyle_percent // 100


def _rents(who: Character) -> bool:
    return bool(who.build.lifestyle and who.started)


def _rent_days(who: Character, length: int) -> range:
    """A month is paid for as it begins."""
    return range(who.rent_in, length, MONTH)


def pay(scene: Scene, living: Iterable[Character], passed: int, length: int) -> None:
    due = [(passed + after, who) for who in living if _rents(who) for after in _rent_days(who, length)]
    for after, who in sorted(due, key=lambda each: each[0]):
        world, lifestyle = scene.now, who.build.lifestyle
        owed = monthly(world, who, lifestyle)
        what = f"1 month of {world.settings.lifestyles[lifestyle].name} lifestyle"
        debt = ", and is in debt" if owed > scene.current(who).nuyen else ""
        ledger.book(scene, who, what, nuyen=-owed, after=after)
        scene.say(
            f"{world.time(world.clock + after)}: {who.name} pays {ledger.yen(owed)} for {what}{debt}.", who
        )


def due_in(who: Character, length: int) -> int:
    """The time to their next rent day, once this much has passed."""
    return who.rent_in - length + len(_rent_days(who, length)) * MONTH if _rents(who) else who.rent_in

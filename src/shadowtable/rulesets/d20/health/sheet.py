"""What is left to recover with, on the sheet."""

from collections.abc import Iterator

from shadowtable.engine.system.widgets import Item, Section
from shadowtable.engine.text import signed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.health import healing
from shadowtable.rulesets.d20.state import Character, World


def _recovery(world: World, who: Character) -> Iterator[Item]:
    own, left = stats.of(world, who), stats.hit_dice_left(world, who)
    if who.build.kind.living:
        dice = ", ".join(
            f"{left.get(die, 0)} of {count} d{die}" for die, count in sorted(own.hit_dice.items(), reverse=True)
        )
        yield Item(
            "Hit Dice", dice, f"Each heals its roll {signed(stats.of(world, who).healing_bonus)} after a rest."
        )
    if who.build.heroic_level:
        yield Item(
            "Heroic Recovery",
            "used" if who.spent.recovery else str(healing.recovery_dice(world, who)),
            "Below half HP, once between long rests.",
        )
    if own.species.relentless:
        yield Item("Relentless Endurance", "used" if who.spent.endurance else "ready")


def sheet(world: World, character: Character) -> list[Section]:
    items = tuple(_recovery(world, character))
    return [Section("Recovery", items)] if items else []

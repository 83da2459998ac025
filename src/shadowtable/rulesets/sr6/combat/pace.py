"""Initiative that changes in the middle of a fight: another plane, another mode or faster reflexes."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.state import Character, Scene, World


def elsewhere(world: World, key: str, score: int, dice: int, **details: int | str) -> Effect:
    """One of the conditions in `statuses.AWAY`, with the Initiative that holds there."""
    effect = statuses.make(world.settings.conditions[key], 1, "", **details)
    dice = min(dice, stats.MOST_INITIATIVE_DICE)
    return replace(effect, details={**effect.details, "score": score, "dice": dice})


def shift(scene: Scene, before: Character) -> None:
    """Move their score by the change in its base, and by a roll of the dice gained or lost."""
    now = scene.current(before)
    if not scene.now.fighting(now) or stats.is_out(scene.now, now):
        return
    old, new = stats.of(scene.now, before), stats.of(scene.now, now)
    change = new.initiative.value - old.initiative.value
    dice = new.initiative_dice.value - old.initiative_dice.value
    if dice:
        roller = Roller(now, f"Initiative {'gained' if dice > 0 else 'lost'}", unasked=True, topic="initiative")
        change += scene.roll(roller, total(abs(dice))) * (1 if dice > 0 else -1)
    scene.edit_turn(now).rolled += change

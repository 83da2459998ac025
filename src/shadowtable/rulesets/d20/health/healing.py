"""Getting HP back: Heroic Recovery, Hit Dice and field medicine."""

from typing import NamedTuple

from shadowtable.dice.sums import Total, total
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import within_touch
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.health import injury, rules
from shadowtable.rulesets.d20.state import Character, Scene, World

action = Actions()


def is_hurt(world: World, who: Character) -> bool:
    return not who.dead and stats.hp(world, who) < stats.of(world, who).max_hp


def patients(world: World, healer: Character) -> list[Character]:
    """The healer's own side, the worst off first. The order of the others would give their HP away."""
    living = [each for each in world.characters.values() if each.build.kind.living and not each.dead]
    friends = (each for each in living if each.stands_with(healer))
    return [
        *sorted(friends, key=lambda each: stats.hp(world, each) / stats.of(world, each).max_hp),
        *(each for each in living if not each.stands_with(healer)),
    ]


def show_healing(scene: Scene, title: str, dice: Total) -> None:
    scene.ask.forecast(lambda: Forecast(Roller(scene.actor, title), dice, str(dice), {}), about=[scene.actor])


def roll_healing(
    scene: Scene, by: Character, title: str, dice: Total, patient: Character, *, unasked: bool = False
) -> None:
    play = scene.play(
        scene.world.settings, healing=lambda _: Roller(by, title, unasked=unasked, topic="recovery")
    )
    injury.heal(scene, patient, rules.healed(play, dice))


def can_recover(world: World, who: Character) -> bool:
    if who.spent.recovery or not who.build.heroic_level:
        return False
    return 2 * stats.hp(world, who) < stats.of(world, who).max_hp


def can_recover_now(world: World, who: Character) -> bool:
    if not can_recover(world, who):
        return False
    return costs.has_action(world, who) or (
        stats.of(world, who).species.hardy and costs.has_bonus_action(world, who)
    )


def recovery_dice(world: World, who: Character) -> Total:
    best = max(stats.of(world, who).hit_dice)
    return rules.recovery_dice(who.build.heroic_level, best, stats.of(world, who).healing_bonus)


class Recovery(NamedTuple):
    quick: bool  # As a bonus action.


def can_be_quick(world: World, who: Character) -> bool:
    return stats.of(world, who).species.hardy and world.fighting(who)


def ask_recovery(scene: Scene) -> Recovery:
    world, actor = scene.world, scene.actor
    scene.ask.note("Once between long rests. It spends no Hit Dice.")
    return Recovery(
        can_be_quick(world, actor)
        and scene.ask.switch("quick", "As a bonus action", costs.has_bonus_action(world, actor))
    )


@action.ordered(
    "heroic-recovery",
    "Heroic Recovery",
    ask=ask_recovery,
    group="Wounds",
    offered=can_recover,
    topic="recovery",
)
def heroic_recovery(scene: Scene, recovery: Recovery) -> None:
    actor, dice = scene.actor, recovery_dice(scene.world, scene.actor)
    show_healing(scene, "Heroic Recovery", dice)
    scene.declare(
        f"{actor.name} makes a Heroic Recovery",
        costs.bonus_action if recovery.quick else costs.action,
        lambda scene: scene.put(replace(scene.current(actor), spent=replace(actor.spent, recovery=True))),
    )
    roll_healing(scene, actor, "Heroic Recovery", dice, actor)


def hit_dice(world: World, who: Character, sides: int, count: int = 1) -> Total:
    return total(count, sides, bonus=count * stats.of(world, who).healing_bonus)


def use_hit_dice(scene: Scene, who: Character, sides: int, count: int = 1) -> None:
    spent = scene.current(who).hit_dice_spent
    scene.edit(who).hit_dice_spent = {**spent, str(sides): spent.get(str(sides), 0) + count}


def heal_with_hit_dice(scene: Scene, who: Character, sides: int, most: int, *, unasked: bool = False) -> None:
    """Those that are sure to be needed are rolled together, so that none is wasted and few are asked for."""
    most = min(most, stats.hit_dice_left(scene.now, scene.current(who)).get(sides, 0))
    one = hit_dice(scene.world, who, sides).span
    while most and is_hurt(scene.now, now := scene.current(who)):
        missing = stats.of(scene.now, now).max_hp - stats.hp(scene.now, now)
        # A die that comes to less than 0 heals nothing, so it may not drag others down.
        count = min(most, -(-missing // one[-1])) if one[0] >= 0 else 1
        title, dice = "Hit Dice" if count > 1 else "Hit Die", hit_dice(scene.world, who, sides, count)
        roll_healing(scene, who, title, dice, who, unasked=unasked)
        use_hit_dice(scene, who, sides, count)
        most -= count


def can_mend(world: World, who: Character) -> bool:
    return is_hurt(world, who) and bool(stats.hit_dice_left(world, who))


def can_spend_hit_dice(world: World, who: Character) -> bool:
    return who.sleep.just_rested and can_mend(world, who)


@action("hit-dice", "Spend Hit Dice", group="Wounds", offered=can_spend_hit_dice, topic="rests", version=2)
def spend_hit_dice(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    left = stats.hit_dice_left(world, actor)
    options = {str(die): f"d{die} ({count} left)" for die, count in left.items()}
    sides = int(ask.one("die", "Hit Die", options)) if len(left) > 1 else max(left)
    count = ask.number("count", f"How many of {left[sides]}", 1, left[sides], 1) if left[sides] > 1 else 1
    ask.note(
        f"{actor.name} has {stats.hp(world, actor)} of {stats.of(world, actor).max_hp} HP. It stops when full."
    )
    show_healing(scene, "Each Hit Die", hit_dice(world, actor, sides))
    scene.declare(f"{actor.name} spends Hit Dice")
    heal_with_hit_dice(scene, actor, sides, count)


def treatable(world: World, medic: Character) -> list[Character]:
    if not stats.of(world, medic).ranks["field-medic"]:
        return []
    allies = (each for each in patients(world, medic) if each.stands_with(medic) and each.id != medic.id)
    return [each for each in within_touch(world, medic, allies) if can_mend(world, each)]


@action("field-medic", "Field Medic", group="Wounds", offered=treatable, topic="recovery")
def field_medic(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    patient = scene.ask.character("patient", "Patient", treatable(world, actor))
    sides = max(stats.hit_dice_left(world, patient))
    # A dwarf's doubled Constitution is for rests.
    dice = total(1, sides, bonus=stats.of(world, patient).modifier("con"))
    show_healing(scene, f"{patient.name}'s Hit Die", dice)
    scene.declare(
        f"{actor.name} patches {patient.name} up",
        costs.action,
        lambda scene: use_hit_dice(scene, patient, sides),
        about=[patient],
    )
    roll_healing(scene, actor, f"{patient.name}'s Hit Die", dice, patient)

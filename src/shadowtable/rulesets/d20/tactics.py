"""How someone unplayed fights."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.dice.sums import Total
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.d20 import (
    areas,
    arms,
    attacks,
    combat,
    costs,
    cover,
    manoeuvres,
    modifiers,
    recovery,
    reeling,
    shooting,
    spells,
    stats,
)
from shadowtable.rulesets.d20.combat import Attack, Outcome
from shadowtable.rulesets.d20.dice import D20, Mode, damage_dice
from shadowtable.rulesets.d20.hindrances import able
from shadowtable.rulesets.d20.rows import Weapon, Working
from shadowtable.rulesets.d20.state import Character, Turn, World

# Autofire at an area is expected to catch two, of whom one saves for half.
_SPRAYED, _SHARE_TAKEN = 2, 0.75


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> Button | None:
    """Get up, recover and help friends when need be, blast a group, and otherwise use the best weapon."""
    turn = world.turn(actor)
    if turn is None or not foes or not able(world, actor):
        return None
    if aid := _aid(world, actor, turn):
        return aid
    if turn.acted:
        return _shoot(world, actor, turn, foes) if turn.attacks_left else None
    return _spell(world, actor, foes) or _grenade(world, actor, foes) or _shoot(world, actor, turn, foes)


def _aid(world: World, who: Character, turn: Turn) -> Button | None:
    if manoeuvres.can_stand(world, who) and costs.can_move(world, who, costs.half_speed(world, who)):
        return Button("Stand up", "stand-up", who.id)
    if who.damage and recovery.can_recover_now(world, who):
        return Button("Heroic Recovery", "heroic-recovery", who.id)
    if not turn.bonus_used and reeling.can_rally(world, who):
        return Button("Rally", "rally", who.id)
    return None


def _spell(world: World, who: Character, foes: Sequence[Character]) -> Button | None:
    """The last cast is kept for a fallen friend."""
    known = {each.working: each.key for each in spells.known(world, who)}
    casts = spells.casts_left(who) if known else 0
    if casts and Working.HEALING in known:
        for friend in world.characters.values():
            if friend.npc == who.npc and friend.dying:
                return Button("Cast", "cast", who.id, {"spell": known[Working.HEALING], "patient": friend.id})
    if casts > 1 and Working.BLAST in known and len(foes) > 1:
        return Button("Cast", "cast", who.id, {"spell": known[Working.BLAST], "caught": _caught(foes)})
    return None


def _grenade(world: World, who: Character, foes: Sequence[Character]) -> Button | None:
    for weapon in areas.explosives(world, who) if len(foes) > 1 else ():
        if arms.is_loaded(who, weapon):
            return Button("Explosive", "explosive", who.id, {"weapon": weapon.key, "caught": _caught(foes)})
    return None


def _caught(foes: Sequence[Character]) -> str:
    return ",".join([foe.id for foe in foes])


class _Option(NamedTuple):
    weapon: Weapon
    fire: str  # "single", "auto" or "spray".
    rounds: int
    die: D20
    damage: float


@modifiers.lasting
def _options(world: World, who: Character) -> list[_Option]:
    options, rounds = [], world.settings.autofire_rounds
    for weapon in attacks.weapons_and_bolts(world, who):
        check = arms.attack_check(world, who, weapon)
        if arms.can_wield(world, who, weapon):
            options.append(_Option(weapon, "single", 1, check.die, _average(arms.damage(world, who, weapon))))
        if weapon.autofire:
            die = shooting.with_recoil(world, check, braced=False).die
            burst = Attack(die, 0, arms.damage(world, who, weapon, True), autofire=True)
            options += [
                _Option(
                    weapon, "auto", rounds, die, _average(combat.dice_for(world.settings, burst, Outcome.HIT))
                ),
                _Option(weapon, "spray", rounds, die, _SHARE_TAKEN * _average(damage_dice(weapon.damage))),
            ]
    return options


def _average(dice: Total) -> float:
    return dice.bonus + sum(sides + 1 for sides in dice.sides) / 2


def _promise(world: World, option: _Option, foe: Character, ac: int) -> float:
    """Roughly the damage to expect."""
    needed, victims = (world.settings.spray_target, _SPRAYED) if option.fire == "spray" else (ac, 1)
    hits = min(19, max(1, 21 + option.die.bonus - needed)) / 20
    if option.die.mode is not Mode.NORMAL:
        hits = 1 - (1 - hits) ** 2 if option.die.mode is Mode.ADVANTAGE else hits**2
    return victims * hits * max(0.1, option.damage - stats.guard(world, foe, option.weapon.harm).hardness)


def _shoot(world: World, who: Character, turn: Turn, foes: Sequence[Character]) -> Button | None:
    """Reload when two turns with what is loaded promise less than one with what is not."""
    foe, options = foes[0], _options(world, who)
    if turn.acted:
        options = [each for each in options if each.fire == "single" and each.weapon.group != arms.SPELL]
    ac = stats.armor_class(world, foe).value + cover.hard_grade(world, foe).aimed.bonus
    promises = [(_promise(world, each, foe, ac), each) for each in options if each.fire != "spray" or foes[1:]]
    promises.sort(key=lambda each: -each[0])
    for promise, option in promises:
        if arms.is_loaded(who, option.weapon, option.rounds) and (turn.acted or 2 * promise >= promises[0][0]):
            return _attack(world, who, turn, option, foes)
    best = promises[0][1].weapon if promises else None
    if best and not turn.acted and best in arms.reloadable(world, who):
        return Button("Reload", "reload", who.id, {"weapon": best.key})
    return None


def _attack(world: World, who: Character, turn: Turn, option: _Option, foes: Sequence[Character]) -> Button:
    foe, weapon = foes[0], option.weapon
    if option.fire == "spray":
        return Button("Spray an area", "spray", who.id, {"weapon": weapon.key, "caught": _caught(foes)})
    values = {"target": foe.id, "weapon": weapon.key, "fire": option.fire}
    if foe.cover:
        # What is left of it, and not what the encounter began with.
        values["cover"] = attacks.cover_choice(world, foe, weapon)
        still = not (turn.moved or turn.bonus_used or cover.is_deep(world, who))
        if still and weapon.ranged and cover.hard_grade(world, foe).bonus:
            values["stance"] = "aim"
    if weapon.group == arms.SPELL:
        return Button("Cast", "cast", who.id, {**values, "spell": weapon.key})
    return Button("Attack", "attack", who.id, values)

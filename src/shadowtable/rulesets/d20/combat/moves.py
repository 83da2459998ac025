"""The buttons that lead to likely actions."""

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, attacks, blasts, costs, cover, manoeuvres, shooting
from shadowtable.rulesets.d20.magic import spells
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import Weapon


def moves(world: World, actor: Character) -> list[Button]:
    fights = world.fighting(actor)
    acts = fights and costs.has_action(world, actor)
    moving = (world.is_up(actor) or not fights) and costs.can_move(world, actor, costs.half_speed(world, actor))
    offers = (
        (acts and spells.castable(world, actor), "Cast", "cast"),
        (acts and arms.run_dry(world, actor), "Reload", "reload"),
        (fights and moving and not actor.cover and cover.can_take(world, actor), "Take cover", "take-cover"),
    )
    standing = (
        [Button("Stand up", "stand-up", actor.id, at_once=True)]
        if moving and manoeuvres.can_stand(world, actor)
        else []
    )
    armed = (
        _attack(world, actor) if fights else None,
        acts and _with_a_weapon(world, actor, "Spray an area", "spray", blasts.automatics(world, actor)),
        acts and _with_a_weapon(world, actor, "Explosive", "explosive", blasts.explosives(world, actor)),
    )
    return [
        *standing,
        *(each for each in armed if isinstance(each, Button)),
        *(Button(label, action, actor.id) for offered, label, action in offers if offered),
    ]


def against(world: World, actor: Character, target: Character) -> Button | None:
    """A caster who last threw a bolt is offered another."""
    if not actor.opposes(target) or stats.is_out(target):
        return None
    latest = attacks.latest(world, actor).get("weapon", "")
    if any(each.key == latest for each in spells.known(world, actor)) and costs.has_action(world, actor):
        return Button("Cast", "cast", actor.id, {"spell": latest, "target": target.id})
    attack = _attack(world, actor)
    return attack and replace(attack, values={**attack.values, "target": target.id})


def _attack(world: World, who: Character) -> Button | None:
    if not shooting.can_attack_now(world, who):
        return None
    latest = attacks.latest(world, who).get("weapon")
    weapons = sorted(attacks.direct_weapons(world, who), key=lambda each: each.key != latest)
    return _with_a_weapon(world, who, "Attack", "attack", weapons)


def _with_a_weapon(
    world: World, who: Character, label: str, action: str, weapons: list[Weapon]
) -> Button | None:
    """The form opens on the first weapon, unless that cannot be used."""
    rounds = world.settings.autofire_rounds if action == "spray" else 1
    ready = next((each for each in weapons if arms.is_ready(world, who, each, rounds)), None)
    if ready is None:
        return None
    return Button(label, action, who.id, {} if ready is weapons[0] else {"weapon": ready.key})

"""The buttons that lead to likely actions."""

from collections.abc import Iterator

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import signed
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import (
    ammunition,
    arms,
    attacks,
    costs,
    cover,
    grenades,
    lingering,
    manoeuvres,
    powers,
    shooting,
)
from shadowtable.rulesets.d20.combat.forces import Force
from shadowtable.rulesets.d20.magic.tables import Gift, Working
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import Weapon

MOST_POWERS = 3


def leading(world: World, actor: Character) -> list[Button]:
    stands = _can_shift(world, actor) and manoeuvres.can_stand(world, actor)
    return [Button("Stand up", "stand-up", actor.id, at_once=True, icon="person-standing")] * stands


def _can_shift(world: World, who: Character) -> bool:
    free = world.is_up(who) or not world.fighting(who)
    return free and costs.can_move(world, who, costs.half_speed(world, who))


def moves(world: World, actor: Character) -> list[Button]:
    if not world.fighting(actor):
        return []
    acts = costs.has_action(world, actor)
    hides = _can_shift(world, actor) and not actor.cover and cover.can_take(world, actor)
    offers = (
        (acts and ammunition.run_dry(world, actor), "Reload", "reload", "refresh-cw"),
        (acts and lingering.is_burning(world, actor), "Roll on the ground", "smother", "flame"),
        (hides, "Take cover", "take-cover", "shield"),
    )
    return [
        *filter(None, _attacks(world, actor, acts=acts)),
        *(Button(label, action, actor.id, icon=icon) for offered, label, action, icon in offers if offered),
        *(_power(world, actor, each) for each in powers.ready(world, actor)[:MOST_POWERS]),
    ]


def _attacks(world: World, who: Character, *, acts: bool) -> Iterator[Button | None]:
    """The weapon in hand, an explosive, and a weapon of the other kind."""
    first = _attack(world, who)
    yield first
    if acts:
        yield _with_a_weapon(world, who, "explosive", grenades.explosives(world, who))
    if first and first.icon == "crosshair":
        melee = [
            each
            for each in attacks.direct_weapons(world, who)
            if not each.ranged and each.group != arms.UNARMED
        ]
        yield _with_a_weapon(world, who, "attack", melee)
    if acts and (spray := _with_a_weapon(world, who, "spray", grenades.automatics(world, who))):
        yield replace(spray, label="Spray an area", icon="chevrons-right", note=spray.label, pool="")


def _power(world: World, who: Character, gift: Gift) -> Button:
    dc = f"DC {Force.of(stats.of(world, who), gift).dc}" if gift.working is Working.BLAST else ""
    return Button(
        gift.name,
        "use",
        who.id,
        {"power": gift.key},
        icon="star",
        note=f"Takes {powers.TAKES[gift.takes]}",
        pool=dc,
    )


def against(world: World, actor: Character, target: Character) -> Button | None:
    attack = None if lingering.charmer(actor) == target.id else _attack(world, actor)
    return attack and replace(attack, values={**attack.values, "target": target.id})


def _attack(world: World, who: Character) -> Button | None:
    if not shooting.can_attack_now(world, who):
        return None
    latest = attacks.latest(world, who).get("weapon")
    weapons = sorted(attacks.direct_weapons(world, who), key=lambda each: each.key != latest)
    return _with_a_weapon(world, who, "attack", weapons)


def _with_a_weapon(world: World, who: Character, action: str, weapons: list[Weapon]) -> Button | None:
    """The first that can be used."""
    rounds = world.settings.autofire_rounds if action == "spray" else 1
    ready = next((each for each in weapons if arms.is_ready(world, who, each, rounds)), None)
    return card(world, who, action, ready) if ready else None


def card(world: World, who: Character, action: str, weapon: Weapon) -> Button:
    own = stats.of(world, who)
    pool = (
        f"DC {arms.save_dc(own, weapon)}"
        if weapon.radius
        else signed(arms.attack_check(own, who, weapon).bonus.value)
    )
    icon = "bomb" if weapon.radius else "crosshair" if weapon.ranged else "sword"
    note = arms.summary(world, who, weapon)
    return Button(weapon.name, action, who.id, {"weapon": weapon.key}, icon=icon, note=note, pool=pool)

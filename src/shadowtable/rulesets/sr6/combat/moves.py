"""The buttons of a fight."""

from functools import partial

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs, manoeuvres
from shadowtable.rulesets.sr6.core import edge
from shadowtable.rulesets.sr6.health import remedies
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.magic import moves as magic
from shadowtable.rulesets.sr6.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if actor.draft:
        return []
    fighting, key = world.fighting(actor), actor.id
    affords = partial(costs.affords, world, actor)

    def ailing(status: str) -> bool:
        return any(who.stands_with(actor) for who in remedies.patients(world, remedies.has(status)))

    major, minor, attacking = affords(1, 0), affords(0, 1), costs.can_attack(world, actor)
    dry = (each for each in manoeuvres.to_reload(world, actor) if 2 * stats.loaded(actor, each) <= each.ammo)
    to_reload = next((each.key for each in dry if affords(not each.quick_reload, each.quick_reload, "arm")), "")
    offers = (
        (major and ailing("burning"), Button("Put out the fire", "put-out", key)),
        *((True, button) for button in magic.leading(world, actor)),
        (attacking, Button("Attack", "attack", key, _with_what_is_loaded(world, actor))),
        (
            major and ailing("bleeding") and actor.build.skills.get("biotech"),
            Button("Stop the bleeding", "bandage", key),
        ),
        (actor.effect("prone") and affords(0, 1, "leg"), Button("Stand up", "stand-up", key, at_once=True)),
        (minor and actor.effect("off-balance"), Button("Regain balance", "steady", key, at_once=True)),
        (
            actor.effect("disarmed") and affords(1, 0, "arm"),
            Button("Pick up the weapon", "ready", key, at_once=True),
        ),
        (to_reload, Button("Reload", "reload", key, {"weapon": to_reload})),
        (minor and fighting and not actor.effect("cover"), Button("Take cover", "take-cover", key)),
        (not fighting and able(world, actor), Button("Test", "test", key)),
        (fighting and not major and edge.spendable(world, actor), Button("Edge", "spend-edge", key)),
    )
    return [button for offered, button in offers if offered]


def _with_what_is_loaded(world: World, actor: Character) -> dict[str, str]:
    """Nothing, unless the attack that the form would begin with is short of ammunition."""
    turn, weapons = world.turn(actor), stats.of(world, actor).in_hand
    last = turn.last if turn else {}
    usual = next((each for each in weapons if each.key == last.get("weapon")), weapons[0])
    if not usual.ammo or stats.loaded(actor, usual) >= world.settings.modes[last.get("mode", "ss")].bullets:
        return {}
    loaded = next(each for each in (usual, *weapons) if not each.ammo or stats.loaded(actor, each))
    return {"weapon": loaded.key, "mode": "ss"}


def against(world: World, actor: Character, target: Character) -> Button | None:
    if not actor.opposes(target) or stats.is_out(world, target) or not costs.can_attack(world, actor):
        return None
    if (special := magic.against(world, actor, target)) or not target.tangible:
        return special
    return Button("Attack", "attack", actor.id, {"target": target.id, **_with_what_is_loaded(world, actor)})

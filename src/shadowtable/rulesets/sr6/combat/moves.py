"""The buttons of a fight."""

from functools import partial

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import arms, attacks, costs, grenades, manoeuvres
from shadowtable.rulesets.sr6.combat.outfit import UNARMED
from shadowtable.rulesets.sr6.combat.pools import weapon_pool
from shadowtable.rulesets.sr6.core import crew, edge
from shadowtable.rulesets.sr6.health import healing, remedies
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Weapon
from shadowtable.rulesets.sr6.vocabulary import SIGHT


def _friend_is(world: World, actor: Character, status: str) -> bool:
    return any(who.stands_with(actor) for who in remedies.patients(world, actor, remedies.has(status)))


def leading(world: World, actor: Character) -> list[Button]:
    burning = not actor.draft and costs.affords(world, actor, 1, 0) and _friend_is(world, actor, "burning")
    return [Button("Put out the fire", "put-out", actor.id, icon="flame")] if burning else []


def moves(world: World, actor: Character) -> list[Button]:
    if actor.draft:
        return []
    fighting, key = world.fighting(actor), actor.id
    affords = partial(costs.affords, world, actor)

    major, minor, attacking = affords(1, 0), affords(0, 1), costs.can_attack(world, actor)
    dry = (each for each in manoeuvres.to_reload(world, actor) if 2 * stats.loaded(actor, each) <= each.ammo)
    to_reload = next((each.key for each in dry if affords(not each.quick_reload, each.quick_reload, "arm")), "")
    hurt = not fighting and any(
        who.stands_with(actor) for who in healing.treatable(world, actor, healing.FIRST_AID)
    )
    offers = (
        *((True, button) for button in (_likely_attacks(world, actor) if attacking else ())),
        (
            major and _friend_is(world, actor, "bleeding") and actor.build.skills.get("biotech"),
            Button("Stop the bleeding", "bandage", key, icon="bandage"),
        ),
        (hurt, Button("First aid", "first-aid", key, icon="briefcase-medical")),
        (
            actor.effect("prone") and affords(0, 1, "leg"),
            Button("Stand up", "stand-up", key, at_once=True, icon="person-standing"),
        ),
        (
            minor and actor.effect("off-balance"),
            Button("Regain balance", "steady", key, at_once=True, icon="scale"),
        ),
        (
            actor.effect("disarmed") and affords(1, 0, "arm"),
            Button("Pick up the weapon", "ready", key, at_once=True, icon="hand"),
        ),
        (to_reload, Button("Reload", "reload", key, {"weapon": to_reload}, icon="refresh-cw")),
        (minor and fighting and actor.effect("panicked"), Button("Get away", "move", key, icon="footprints")),
        (
            minor and fighting and not (actor.effect("cover") or actor.machine),
            Button("Take cover", "take-cover", key, icon="brick-wall"),
        ),
        (not fighting and able(world, actor), Button("Test", "test", key, icon="dices")),
        (
            fighting and not major and edge.spendable(world, actor),
            Button("Edge", "spend-edge", key, icon="clover"),
        ),
    )
    return [button for offered, button in offers if offered]


def _likely_attacks(world: World, actor: Character) -> list[Button]:
    """The weapon that they used last, the first of the other kind, and a grenade."""
    own, usual = stats.of(world, actor), _usual(world, actor)
    if usual is None or not (able(world, actor) and attacks.is_armed(world, actor)):
        return []
    others = (each for each in own.in_hand if each.melee != usual.melee and each.key != UNARMED)
    found = [attack_button(world, actor, each) for each in (usual, next(others, None)) if each]
    for missile in list(grenades.at_hand(world, actor).values())[:1]:
        blast = grenades.blast_of(world, missile.pick)
        note = f"{blast.line(world.settings)}, {missile.pick.count} left"
        pool = grenades.throwing_pool(world, actor, missile)
        found.append(
            Button(
                blast.row.name,
                "grenade",
                actor.id,
                {"what": missile.key},
                icon="bomb",
                note=note,
                pool=pool.summary,
            )
        )
    return found


def _to_the_form(world: World, who: Character, weapon: Weapon, label: str, **values: str) -> Button:
    """It opens on a single shot where the last mode would need more rounds than are left."""
    gunner = crew.operator(world, who)
    last = turn.last if (turn := world.turn(gunner)) else {}
    short = weapon.ammo and stats.loaded(who, weapon) < world.settings.modes[last.get("mode", "ss")].bullets
    values |= {"weapon": weapon.key} | ({"mode": "ss"} if short else {})
    action, icon = "attack" if gunner is who else "gunnery", "sword" if weapon.melee else "crosshair"
    return Button(label, action, gunner.id, values, icon=icon)


def attack_button(world: World, who: Character, weapon: Weapon) -> Button:
    turn, shots = world.turn(crew.operator(world, who)), counted(stats.loaded(who, weapon), "shot")
    band = arms.usual_range(weapon, turn.last if turn else {})
    return replace(
        _to_the_form(world, who, weapon, weapon.name),
        note=arms.harm(arms.as_loaded(world, who, weapon)).code + f", {shots}" * bool(weapon.ammo),
        pool=weapon_pool(world, who, weapon, band, (SIGHT,)).summary,
    )


def _usual(world: World, actor: Character) -> Weapon | None:
    """The one of their last attack, unless it is empty."""
    turn, weapons = world.turn(actor), stats.of(world, actor).in_hand
    latest = [each for each in weapons if turn and each.key == turn.last.get("weapon")]
    return next((each for each in (*latest, *weapons) if not each.ammo or stats.loaded(actor, each)), None)


def in_the_flesh(world: World, actor: Character, target: Character) -> Character | None:
    """Themselves, or the machine that they are jumped into, if its weapons could touch the target."""
    shooter = crew.driven(world, actor) if actor.effect("vr") else actor
    return shooter if shooter and shooter.tangible and target.tangible else None


def against(world: World, actor: Character, target: Character) -> Button | None:
    shooter = in_the_flesh(world, actor, target)
    if not (shooter and shooter.id != target.id and costs.can_attack(world, actor) and able(world, shooter)):
        return None
    weapon = _usual(world, shooter)
    return _to_the_form(world, shooter, weapon, "Attack", target=target.id) if weapon else None

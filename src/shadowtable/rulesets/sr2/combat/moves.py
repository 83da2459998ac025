"""The buttons that lead to the actions of a phase."""

from shadowtable.dice.roll import dice_count
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import ammunition, arms, attacks, costs, critters, grenades, holding
from shadowtable.rulesets.sr2.combat.tables import Works
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.injury import PRONE
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Mode, Weapon

OF_THE_MOMENT = {
    *("cast", "astral-strike", "astral-flight", "direct", "probe", "levitate", "detect"),
    *("matrix-attack", "run-utility", "operate", "enter-node", "care", "stand", "reload", "step-in"),
}
ANY_TIME = {"sprint", "test", "hold"}


def _usable(world: World, actor: Character) -> list[Weapon]:
    """Those with which they can attack now, the one that they used last first."""
    turn, left, shots = world.turn(actor), costs.actions_left(world, actor), world.phase(actor).shots
    last = turn.last.get("weapon", "") if turn else ""

    def usable(weapon: Weapon) -> bool:
        if not weapon.modes:
            return left == costs.COMPLEX and able(world, actor, Faculty.EXERTION)
        takes = costs.COMPLEX if weapon.modes == (Mode.FULL,) else costs.SIMPLE
        spent = weapon.modes == (Mode.SINGLE,) and weapon.key in shots
        return left >= takes and arms.loaded(actor, weapon) > 0 and not spent

    return sorted(
        filter(usable, arms.weapons(stats.of(world, actor)).values()), key=lambda each: each.key != last
    )


def _usual_weapon(world: World, actor: Character) -> str:
    return next((weapon.key for weapon in _usable(world, actor)), "")


def _cards(world: World, actor: Character) -> list[Button]:
    """The first of each kind: to shoot, to strike and to throw."""
    own, cards = stats.of(world, actor), dict[str, Button]()
    for weapon in _usable(world, actor):
        icon = "crosshair" if weapon.modes else "sword"
        if icon not in cards and (route := arms.usual_route(own, weapon)):
            left = f", {counted(arms.loaded(actor, weapon), 'round')}" if weapon.modes else ""
            note, pool = f"{arms.code(own, weapon)}{left}", dice_count(route.rating.dice)
            note += route.handicap and f", {route.handicap}"
            cards[icon] = Button(
                weapon.name, "attack", actor.id, {"weapon": weapon.key}, icon=icon, note=note, pool=pool
            )
    for row in grenades.usable(own)[:1]:
        for route in skills.routes(own, arms.deliveries(own, row)[0].skill, grenades.GRENADES)[:1]:
            note = f"{sum(pick.count for pick in actor.build.picked('grenades') if pick.key == row.key)} left"
            note += route.handicap and f", {route.handicap}"
            pool = dice_count(route.rating.dice)
            cards["bomb"] = Button(
                row.name, "grenade", actor.id, {"grenade": row.key}, icon="bomb", note=note, pool=pool
            )
    return list(cards.values())


def moves(world: World, actor: Character) -> list[Button]:
    left, calm = costs.actions_left(world, actor), not world.fighting(actor)
    ready, key = left > 0 and not calm, actor.id
    reloads = [
        Button(f"Reload {gun.name}", "reload", key, {"weapon": gun.key}, icon="refresh-cw")
        for gun in arms.guns(stats.of(world, actor))
        if arms.loaded(actor, gun) < (gun.rounds if calm else 1)
        for way in ammunition.reloads(world, actor, gun)[:1]
        if left >= ammunition.takes(world, actor, way)
    ]
    powers = [
        Button(row.name, "critter-power", key, {"power": row.key}, icon="paw-print")
        for row in critters.active(world, actor)
        if left == costs.COMPLEX and row.works is not Works.DRAIN
    ]
    offers = (
        (holding.can_step_in(world, actor), Button("Act now", "step-in", key, at_once=True, icon="zap")),
        (ready and attacks.can_aim(world, actor), Button("Take aim", "aim", key, icon="scan")),
        (
            world.is_current(actor) and not world.phase(actor).pace,
            Button("Move", "move", key, icon="footprints"),
        ),
        (holding.can_hold(world, actor), Button("Hold", "hold", key, at_once=True, icon="hourglass")),
        (
            (ready or calm) and actor.effect(PRONE),
            Button("Stand up", "stand", key, at_once=True, icon="arrow-up"),
        ),
    )
    cards = _cards(world, actor) if ready else []
    return [*cards, *powers, *reloads[:1], *(button for offered, button in offers if offered)]


def rank(move: Button) -> tuple[bool, int]:
    """Among all chapters' moves: cards come before small buttons, of which a page has room for four."""
    return not move.pool, (move.action in ANY_TIME) - (move.action in OF_THE_MOMENT)


def against(world: World, actor: Character, target: Character) -> Button | None:
    if target.tangible and (weapon := _usual_weapon(world, actor)):
        return Button("Attack", "attack", actor.id, {"target": target.id, "weapon": weapon})
    return None

"""The buttons that lead to the actions of a phase."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, attacks, costs, grenades
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.injury import PRONE
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.tables import Mode, Weapon


def _usual_weapon(world: World, actor: Character) -> str:
    """The one that they used last if they can attack with it now, or else the first with which they can."""
    turn, left, shots = world.turn(actor), costs.actions_left(world, actor), world.phase(actor).shots
    last = turn.last.get("weapon", "") if turn else ""

    def usable(weapon: Weapon) -> bool:
        if not weapon.modes:
            return left == costs.COMPLEX and able(world, actor, Faculty.EXERTION)
        takes = costs.COMPLEX if weapon.modes == (Mode.FULL,) else costs.SIMPLE
        spent = weapon.modes == (Mode.SINGLE,) and weapon.key in shots
        return left >= takes and arms.loaded(actor, weapon) > 0 and not spent

    keys = [key for key, weapon in arms.weapons(stats.of(world, actor)).items() if usable(weapon)]
    return last if last in keys else next(iter(keys), "")


def moves(world: World, actor: Character) -> list[Button]:
    left, weapon = costs.actions_left(world, actor), _usual_weapon(world, actor)
    ready = world.fighting(actor) and left > 0
    calm = not world.fighting(actor)
    empty = [
        gun
        for gun in arms.guns(stats.of(world, actor))
        if arms.loaded(actor, gun) < (gun.rounds if calm else 1)
    ]
    offers = (
        (ready and weapon, Button("Attack", "attack", actor.id, {"weapon": weapon})),
        (ready and attacks.can_aim(world, actor), Button("Take aim", "aim", actor.id)),
        (ready and grenades.has_grenades(world, actor), Button("Grenade", "grenade", actor.id)),
        (world.is_current(actor) and not world.phase(actor).pace, Button("Move", "move", actor.id)),
        (left == costs.COMPLEX and empty, Button("Reload", "reload", actor.id)),
        ((ready or calm) and actor.effect(PRONE), Button("Stand up", "stand", actor.id, at_once=True)),
    )
    return [button for offered, button in offers if offered]


def against(world: World, actor: Character, target: Character) -> Button | None:
    if (
        actor.opposes(target)
        and target.tangible
        and not stats.is_out(target)
        and (weapon := _usual_weapon(world, actor))
    ):
        return Button("Attack", "attack", actor.id, {"target": target.id, "weapon": weapon})
    return None

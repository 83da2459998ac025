"""How a decker or IC fights when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.matrix import cybercombat, decks, ic, pools, presence
from shadowtable.rulesets.sr2.matrix.cybercombat import Attack
from shadowtable.rulesets.sr2.matrix.tables import Role
from shadowtable.rulesets.sr2.state import Character, World


def tactic(world: World, actor: Character, foes: Sequence[Character], _ground: Ground) -> Move | None:
    # Whoever is not in the Matrix goes there only for the foe whom they are to go for.
    if not (actor.build.ice or actor.persona.jacked_in or foes[0].build.ice):
        return None
    if costs.actions_left(world, actor) < costs.COMPLEX or not able(world, actor, Faculty.MATRIX):
        return None
    within_reach = {each.id for each in cybercombat.targets(world, actor)}
    foe = next((each for each in foes if each.id in within_reach), None)
    if actor.build.ice:
        if foe and not actor.persona.dormant:
            return cybercombat.attack.by(actor, Attack(foe.id))
        return ic.acts.by(actor, None) if ic.task(world, actor) else None
    if not actor.persona.jacked_in:
        return _jack_in(world, actor, foes)
    for key, (row, level) in cybercombat.weapons(world, actor).items():
        if foe and row.role is Role.ATTACK:
            return cybercombat.attack.by(actor, Attack(foe.id, key, min(level, pools.left(world, actor) // 2)))
    return presence.jack_out.by(actor, None)


def _jack_in(world: World, decker: Character, foes: Sequence[Character]) -> Move | None:
    """Only against IC on the grid, which nobody else can fight, and not while reeling from a dump."""
    if not any(foe.build.ice and not foe.persona.node for foe in foes) or decker.effect(presence.SHOCK):
        return None
    loaded = decks.what_fits(stats.of(world, decker), ["attack", "shield"])
    ready = "attack" in loaded and not presence.obstacle(world, decker)
    return presence.jack_in.by(decker, presence.Loadout(loaded, cybernetic=True)) if ready else None

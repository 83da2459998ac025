"""How someone unplayed spends their casts. Bolts are weighed against weapons, in the chapter on combat."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.combat.ground import feet_between
from shadowtable.rulesets.d20.combat.tactics import catch, stance
from shadowtable.rulesets.d20.magic import spells
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import Working


def tactic(world: World, who: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """The last cast is kept for a fallen friend."""
    if not (
        (known := spells.known(world, who))
        and costs.has_action(world, who)
        and (casts := spells.casts_left(who))
    ):
        return None
    by_working = {each.working: each for each in known}
    if healing := by_working.get(Working.HEALING):
        for friend in world.characters.values():
            if friend.stands_with(who) and friend.dying:
                return spells.cast.by(who, spells.OnOne(healing, friend))
    blast = by_working.get(Working.BLAST)
    reaches = blast and casts > 1 and (feet_between(world, who, foes[0], ground) or 0) <= blast.feet
    if blast and reaches and (group := catch(world, foes, ground)):
        return spells.cast.by(who, spells.AtArea(blast, group, stance(world, who)))
    return None

"""How someone unplayed spends their spells and powers. Free bolts are weighed against weapons, in combat."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model import positions
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, costs, powers
from shadowtable.rulesets.d20.combat.distance import FOOT, feet_between
from shadowtable.rulesets.d20.combat.forces import Force
from shadowtable.rulesets.d20.combat.powers import Use
from shadowtable.rulesets.d20.combat.tactics import average, catch, fair_game, stance
from shadowtable.rulesets.d20.magic import casting
from shadowtable.rulesets.d20.magic.tables import Gift, Working
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.stats import Stats


@kept
def _repertoire(own: Stats) -> list[Force]:
    """Healing spells, and the blasts that do damage, the strongest first."""
    gifts = (gift for gift, _gear in own.powers.values() if gift.working is Working.BLAST)
    known = (
        each
        for each in own.spells
        if each.working in (Working.HEALING, Working.BLAST) and each.cost <= own.proficiency
    )
    strengths = {
        each: average(arms.dice_of(own, each, 0)) for each in (*gifts, *known) if each.takes == "action"
    }
    return [
        Force.of(own, each)
        for each in sorted(strengths, key=strengths.__getitem__, reverse=True)
        if strengths[each] > 0
    ]


def tactic(world: World, who: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """The last Magic Point is kept for a fallen friend."""
    if not ((forces := _repertoire(stats.of(world, who))) and costs.has_action(world, who)):
        return None
    left, foes = casting.points_left(world, who), fair_game(who, foes)
    fallen = next((each for each in world.characters.values() if each.dying and each.stands_with(who)), None)
    for force in forces if fallen else ():
        if (
            fallen
            and force.power.working is Working.HEALING
            and positions.in_reach(world, who, fallen, FOOT * force.power.feet)
            and casting.price(world.settings, force.magnitude) <= left
        ):
            return casting.cast.by(who, Use(force, [fallen]))
    if len(foes) < 2:
        return None
    feet = feet_between(world, who, foes[0], ground) or 0
    for force in forces:
        power = force.power
        if power.working is not Working.BLAST or feet > (power.feet or power.radius):
            continue
        if world.map and not power.feet and power.shape in ("radius", "cube"):
            continue  # It would be aimed at a foe, and spreads from the caster.
        is_gift = isinstance(power, Gift)
        ready = (
            power in powers.ready(world, who)
            if is_gift
            else casting.price(world.settings, force.magnitude) < left
        )
        if ready and (
            group := catch(world, who, foes, ground, power.radius, power.feet or power.radius, power.shape)
        ):
            use = Use(force, (), group, stance(world, who))
            return powers.use.by(who, use) if is_gift else casting.cast.by(who, use)
    return None

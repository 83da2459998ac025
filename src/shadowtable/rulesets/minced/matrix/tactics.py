"""How hackers, sprites and IC fight when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import rolling
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.matrix import attempts, cybercombat, icons, personas, presence
from shadowtable.rulesets.minced.state import Character, World


def tactic(world: World, actor: Character, foes: Sequence[Character], _ground: Ground) -> Move | None:
    """A hacker goes in after a foe who is online, and comes out once there is none."""
    online = personas.online(actor)
    if not (online or personas.is_technomancer(actor) or personas.deck(stats.of(world, actor))):
        return None
    rival = next(filter(personas.online, foes), None)
    if not online:
        return _go_in(world, actor) if rival else None
    if rival and can(world, actor, Faculty.MATRIX):
        return _fight(world, actor, rival)
    if not presence.may_jack_out(world, actor):
        return None
    return presence.jack_out.by(actor, rolling.as_usual(world, attempts.pool_for(world, actor, "jack-out")))


def _go_in(world: World, actor: Character) -> Move | None:
    able = costs.can_move(world, actor) and presence.can_jack_in(world, actor)
    if not able or presence.obstacle(world, actor) or costs.unfit(world, actor):
        return None
    return presence.jack_in.by(actor, presence.through_the_noise(world, actor))


def _fight(world: World, actor: Character, rival: Character) -> Move | None:
    if not (attempts.turns_left(world, actor) and personas.arrays(world, actor).attack):
        return None
    if icons.eludes(actor, rival):
        pool = rolling.as_usual(world, cybercombat.search_pool(world, actor), rival)
        return cybercombat.seek.by(actor, cybercombat.Search(rival, pool))
    return cybercombat.attack.by(actor, cybercombat.plain_attack(world, actor, rival))

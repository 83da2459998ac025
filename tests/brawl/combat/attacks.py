from collections import namedtuple

from shadowtable.dice.pools import Successes
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Forecast, Stake
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.rules.odds import chance, exact
from tests.brawl import stats
from tests.brawl.combat import rules, turns
from tests.brawl.health.chapter import is_out, mark

action = Actions()
Swing = namedtuple("Swing", "target weapon")


def ask_swing(scene):
    world, actor = scene.world, scene.actor
    foes_first = sorted(scene.others(), key=lambda each: (is_out(world, each), not each.opposes(actor)))
    target = scene.ask.character("target", "Target", foes_first)
    order = Swing(target.id, scene.ask.one("weapon", "With", {"fist": "Fists", "stool": "A bar stool"}))
    scene.ask.forecast(lambda: _forecast(world, target, *_rollers(scene, order)), [actor, target])
    return order


@action.ordered("attack", "Attack", ask=ask_swing, group="Fight")
def swing(scene, order):
    target, (ours, theirs) = scene.character(order.target), _rollers(scene, order)
    scene.declare(f"{scene.actor.name} swings at {target.name}", turns.spend, about=[target], felt=True)
    hit = rules.attack(scene.play(scene.world.settings, attack=ours, dodge=theirs), **_dice(ours, theirs))
    mark(scene, target, "bruises", scene.current(target).bruises + hit.bruises)


def _rollers(scene, order):
    target, verdict = scene.character(order.target), "Scores {}".format
    ours = stats.of(scene.world, scene.actor).brawn.plus("Stool", int(order.weapon == "stool"))
    dodge = Roller(target, "Dodge", (stats.of(scene.world, target).brawn,), needs=Faculty.DEFENCE)
    return Roller(scene.actor, "Swing", (ours,), verdict), dodge


def _dice(ours, theirs):
    return {"dice": max(0, ours.numbers[0].value), "dodge": max(0, theirs.numbers[0].value)}


def _forecast(world, target, ours, theirs):
    dice, left = _dice(ours, theirs), world.settings.boxes - target.bruises
    odds, pool = exact(world.settings, lambda play: rules.attack(play, **dice)), Successes(dice["dice"])
    stakes = {Stake.HITS: lambda hit: hit.bruises, Stake.DROPS: lambda hit: hit.bruises >= left}
    return Forecast(ours, pool, str(pool), {stake: chance(odds, each) for stake, each in stakes.items()}, odds)

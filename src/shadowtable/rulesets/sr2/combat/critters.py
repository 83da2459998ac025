"""Critters' powers and weaknesses."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.dice.sums import total
from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions, By, Move
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_helped, ask_victim, likeliest_first
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.combat.tables import CritterPower, Works
from shadowtable.rulesets.sr2.core import pools, rolling, skills
from shadowtable.rulesets.sr2.core.events import EssenceDrained
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.core.rules import Rating
from shadowtable.rulesets.sr2.core.skills import GENERAL, Route
from shadowtable.rulesets.sr2.health import injury, lasting
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.settings import BOXES, COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World

BOLT_TARGET = 4
WEAKENED = "weakened"

action = Actions()


class Use(NamedTuple):
    power: CritterPower
    targets: Sequence[str]


def powers(world: World, who: Character, *works: Works) -> list[CritterPower]:
    return [row for row in stats.of(world, who).critter_powers if row.works in works]


def active(world: World, who: Character) -> list[CritterPower]:
    return powers(world, who, Works.CONTEST, Works.BOLT, Works.BOON, Works.DRAIN)


def ask_use(scene: Scene) -> Use:
    ask, actor = scene.ask, scene.actor
    power = ask.row("power", "Power", active(scene.world, actor))
    ask.note(power.about)
    living = [each for each in scene.others() if each.exposed and not each.build.vehicle]
    if power.works is Works.BOON:
        return Use(power, [ask_helped(scene, "On", [actor, *filter(actor.stands_with, living)]).id])
    if power.area:
        return Use(
            power, [each.id for each in ask.characters("caught", "Who", living, filter(actor.opposes, living))]
        )
    target = ask_victim(scene, likeliest_first(scene, living))
    map_forms.check_spell(scene, actor, [target], touch=power.works is Works.DRAIN)
    if scene.seat.reads(target):
        rolling.show(scene, _pool(scene.world, actor, power, target))
    return Use(power, [target.id])


def _pool(world: World, actor: Character, power: CritterPower, target: Character) -> Pool:
    willpower = Part("Their Willpower", stats.of(world, target).values["willpower"])
    needed = Part("Ranged", BOLT_TARGET) if power.works is Works.BOLT else willpower
    route = Route(GENERAL, "Power", Rating(world.settings.critter_force))
    return pools.pool_for(world, actor, power.name, route, needed, topic="critters")


@action.ordered("critter-power", "Use a power", ask=ask_use, group="Fight", offered=active, topic="critters")
def use(scene: Scene, order: Use) -> None:
    actor, power, targets = scene.actor, order.power, [scene.character(key) for key in order.targets]
    if power.works is Works.DRAIN and able(scene.world, targets[0], Faculty.DEFENCE):
        scene.disallow("Essence is drained only from the helpless.")
    scene.declare(
        f"{actor.name} uses {power.name}",
        costs.takes(costs.COMPLEX),
        felt=any(not each.hidden for each in targets),
    )
    scene.each(targets, lambda target: _work(scene, power, target))


def _work(scene: Scene, power: CritterPower, target: Character) -> None:
    world, force = scene.world, scene.world.settings.critter_force
    if power.works is Works.BOON:
        _afflict(scene, target, power, force)
        return
    theirs = skills.attribute(world, target, "willpower")
    net = rolling.roll(scene, _pool(world, scene.actor, power, target)).successes
    if net and power.works is Works.BOLT:
        _hurt(scene, target, power, "impact", net)
        return
    if net:
        will = Pool(world.settings, target, "Willpower", theirs, (Part("The power", force),), topic="critters")
        net -= rolling.roll(scene, will._replace(needs=Faculty.LIFE)).successes
    if net <= 0:
        scene.say(f"It leaves {target.name} untouched.", target, verdict="No effect")
    elif power.works is Works.DRAIN:
        lasting.scar(scene, target, "essence")
        scene.tell(EssenceDrained(target.id))
        scene.say(f"{target.name} loses 1 Essence.", target, verdict="Loses 1 Essence", tone=Tone.PHYSICAL)
    else:
        _afflict(scene, target, power, net)


def _afflict(scene: Scene, who: Character, power: CritterPower, turns: int) -> None:
    if power.condition:
        row = scene.world.settings.critter_conditions[power.condition]
        # The Combat Turn that is under way does not count.
        scene.affect(
            who, row.effect(ends=None if power.lasting else scene.now.clock + (turns + 1) * COMBAT_TURN)
        )
        scene.say(f"{who.name} is {row.name.lower()}.", who, verdict=row.name, tone=Tone.EFFECT)


def _hurt(scene: Scene, who: Character, power: CritterPower, armor: str, successes: int = 0) -> None:
    code = Code(power.power, power.level.step, power.stun)
    # Nothing is dodged that is in the blood already.
    play, victim, pool = injury.brace(
        scene, who, code, armor, used=0 if successes else injury.defence_pool(scene.world, who)
    )
    injury.suffer(scene, who, code, health.resist(play, code, successes, victim, pool))


def after_a_blow(scene: Scene, winner: Character, loser: Character, *, wounded: bool) -> None:
    for power in powers(scene.world, winner, Works.BITE) if wounded else ():
        scene.say(f"{power.name} follows the wound.", winner, loser)
        _hurt(scene, loser, power, "")
    for bearer, other in ((winner, loser), (loser, winner)):
        for power in powers(scene.world, bearer, Works.AURA):
            scene.say(f"{power.name} burns {other.name}.", bearer, other)
            _hurt(scene, other, power, "impact")


def weaknesses(world: World, who: Character) -> list[CritterPower]:
    return [] if who.dead else powers(world, who, Works.WEAKNESS)


@action("weakness", "Suffer a weakness", by=By.GM, group="Fight", offered=weaknesses, topic="critters")
def weakness(scene: Scene) -> None:
    actor = scene.actor
    power = scene.ask.row("power", "Weakness", weaknesses(scene.world, actor))
    scene.ask.note(power.about)
    scene.declare(f"{actor.name} suffers: {power.name}")
    _afflict(scene, actor, power, scene.world.settings.critter_force)
    if power.power:
        _hurt(scene, actor, power, "")


def regenerate(scene: Scene) -> None:
    """As a Combat Turn, a fight or any time ends. From Deadly, one in six does not come back."""
    for who in [each for each in scene.now.characters.values() if each.build.critter and each.monitor.physical]:
        if who.dead or who.effect(WEAKENED) or not powers(scene.now, who, Works.REGENERATION):
            continue
        roller = Roller(who, "Regeneration", unasked=True, secret=who.npc, topic="critters")
        if who.monitor.physical >= BOXES and scene.roll(roller, total(1)) == 1:
            injury.set_monitor(scene, who, replace(who.monitor, overflow=injury.fatal_overflow(scene.now, who)))
        else:
            scene.say(f"{who.name}'s wounds close.", who, verdict="Regenerates", tone=Tone.GOOD)
            injury.set_monitor(scene, who, replace(who.monitor, physical=0, overflow=0))
            scene.edit(who).mending = None


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> Move | None:
    """Its first power that would do something new. Otherwise it fights as anyone does."""
    for power in active(world, actor) if costs.actions_left(world, actor) == costs.COMPLEX else ():
        living = [each for each in foes if not each.build.vehicle]
        if (
            power.works is Works.BOON
            and power.condition != "insubstantial"
            and not actor.effect(power.condition)
        ):
            return use.by(actor, Use(power, [actor.id]))
        fresh = (
            power.works is Works.CONTEST and living and not (living[0].effects or living[0].monitor.physical)
        )
        if living and (fresh or power.works is Works.BOLT):
            return use.by(actor, Use(power, [each.id for each in (living if power.area else living[:1])]))
    return None

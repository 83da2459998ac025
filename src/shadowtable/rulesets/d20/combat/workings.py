"""What each kind of spell or power does to those whom its user has named."""

from collections.abc import Callable, Sequence

from shadowtable.dice.sums import Total
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import forces
from shadowtable.rulesets.d20.combat.forces import Force
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.health import dying, injury
from shadowtable.rulesets.d20.health.rules import DEATH_SAVES
from shadowtable.rulesets.d20.magic.tables import Working
from shadowtable.rulesets.d20.state import Character, Dying, Scene

_ROLL_TITLES = {Working.HEX: "Damage", Working.BOLT: "Damage"}


def work(scene: Scene, force: Force, dice: Total, targets: Sequence[Character]) -> None:
    """The dice are rolled once for all of them."""
    power, actor = force.power, scene.actor
    roller = Roller(actor, _ROLL_TITLES.get(power.working, power.name), topic="powers")
    rolled = max(0, scene.roll(roller, dice) if dice.sides else dice.bonus)

    def land(who: Character) -> None:
        if who.id not in scene.now.characters:
            return
        if forces.touches(scene.world, actor, who, force):
            _WORKINGS.get(power.working, _hex)(scene, force, scene.current(who), rolled)
        else:
            forces.untouched(scene, who)

    scene.each(targets, land)


def _hex(scene: Scene, force: Force, who: Character, rolled: int) -> None:
    forces.befall(scene, force, who, rolled, saved=forces.resists(scene, force, scene.character(who.id)))


def _heal(scene: Scene, force: Force, who: Character, rolled: int) -> None:
    injury.heal(scene, who, rolled)
    for key in force.power.lifts:
        _lift(scene, who, key)
    forces.afflict(scene, force, who)


def _invigorate(scene: Scene, force: Force, who: Character, rolled: int) -> None:
    scene.edit(who).temporary_hp = most = max(rolled, who.temporary_hp)
    text, verdict = f"{who.name} has {most} temporary HP.", f"{most} temporary HP"
    scene.say(text, who, audience=numbers_audience(who), verdict=verdict, tone=Tone.GOOD)
    forces.afflict(scene, force, who)


def _cure(scene: Scene, force: Force, who: Character, _rolled: int) -> None:
    """It ends the first on its list that they have."""
    if not any(_lift(scene, who, key) for key in force.power.lifts) and not force.power.modifiers:
        forces.untouched(scene, who)
    forces.afflict(scene, force, who)


def _lift(scene: Scene, character: Character, key: str) -> bool:
    who = scene.current(character)
    if key == "exhaustion" and who.exhaustion:
        injury.set_exhaustion(scene, who, who.exhaustion - 1)
        name = "a level of exhaustion"
    elif (effect := who.effect(key)) and not effect.secret:
        scene.lift(who, key)
        name = effect.name
    else:
        return False
    scene.say(f"{who.name} is rid of {name}.", who, verdict="Cured", tone=Tone.GOOD)
    return True


def _dispel(scene: Scene, force: Force, who: Character, _rolled: int) -> None:
    """A stronger spell takes a check, against 10 and its Magnitude."""
    spells = [each for each in scene.character(who.id).effects if "magnitude" in each.details]
    check = pools.ability_check(scene.world, scene.actor, stats.of(scene.world, scene.actor).casting)
    for key, magnitude in {each.details["power"]: int(each.details["magnitude"]) for each in spells}.items():
        named = next(each.name for each in spells if each.details["power"] == key)
        attempt = check._replace(title=f"{check.title} against {named}", topic="spells")
        if magnitude <= force.magnitude or rolling.passes(scene, attempt, 10 + magnitude):
            scene.lift(who, *(each.key for each in spells if each.details["power"] == key))
            scene.say(f"{who.name}: {named} is dispelled.", who, verdict="Dispelled", tone=Tone.GOOD)
        else:
            scene.say(f"{who.name}: {named} holds.", who, verdict="It holds")
    if not spells:
        forces.untouched(scene, who)


def _stabilise(scene: Scene, _force: Force, who: Character, _rolled: int) -> None:
    if dying.is_dying(who):
        dying.set_saves(scene, who, Dying(successes=DEATH_SAVES))


def _revive(scene: Scene, _force: Force, who: Character, rolled: int) -> None:
    if who.dead:
        injury.set_hp(scene, who, max(1, rolled))


def _surge(scene: Scene, _force: Force, who: Character, _rolled: int) -> None:
    turn = scene.now.turn(who)
    if turn and turn.acted:
        scene.edit_turn(who).acted = False
    elif turn:
        scene.edit_turn(who).surges = turn.surges + 1
    scene.say(f"{who.name} has one more action.", who, verdict="Another action", tone=Tone.GOOD)


def _find_a_source(scene: Scene, _force: Force, who: Character, rolled: int) -> None:
    worth = yen(rolled * who.build.level)
    text = f"{who.name} finds someone with a small clue, or who sells restricted gear worth up to {worth}."
    scene.say(text, who, audience=numbers_audience(who), verdict="Knows a guy", tone=Tone.GOOD)


_WORKINGS: dict[Working, Callable[[Scene, Force, Character, int], None]] = {
    Working.WARD: lambda scene, force, who, _rolled: forces.afflict(scene, force, who),
    Working.SNARE: lambda scene, force, who, _rolled: forces.snare(scene, force, who),
    Working.HEALING: _heal,
    Working.VIGOR: _invigorate,
    Working.CURE: _cure,
    Working.DISPEL: _dispel,
    Working.STABILISE: _stabilise,
    Working.REVIVE: _revive,
    Working.SURGE: _surge,
    Working.SOURCE: _find_a_source,
}

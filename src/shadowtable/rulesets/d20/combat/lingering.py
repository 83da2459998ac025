"""Effects that spells and powers leave on someone, and each way in which they end."""

from collections.abc import Callable

from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.health import injury
from shadowtable.rulesets.d20.health.injury import Blow, Wounded
from shadowtable.rulesets.d20.magic.tables import Lasts
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import CHARMED, PRONE, Harm

BURNING = "burning"
_BEGUN = "begun"  # The turn has begun with whose end it goes.

action = Actions()


def timed(world: World, effect: Effect, lasts: Lasts, timer: Character) -> Effect:
    """It goes by that character's next turn. The clock ends it if they never have one."""
    details = {**effect.details, "timer": timer.id, "until": lasts.value}
    return replace(effect, details=details, ends=world.clock + ROUND * (2 if world.fighting(timer) else 1))


def lift_where(scene: Scene, character: Character, holds: Callable[[Effect], object]) -> None:
    if keys := [each.key for each in scene.current(character).effects if holds(each)]:
        scene.lift(character, *keys)


def end_on(scene: Scene, who: Character, *happenings: str) -> None:
    """`happenings` are among the values of a power's `ends_on`."""
    if scene.current(who).effects:
        lift_where(scene, who, lambda effect: effect.details.get("ends_on") in happenings)


def wounded(scene: Scene, wound: Wounded) -> None:
    end_on(scene, scene.now.characters[wound.who], "damage")


def laid_out(scene: Scene, who: Character) -> None:
    if who.effects and (stats.is_out(who) or stats.of(scene.now, who).incapacitated):
        end_on(scene, who, "fall")


def spend_effort(scene: Scene, who: Character) -> None:
    """Extreme Effort adds to one hit, and the rest of it goes on."""
    for effect in scene.current(who).effects:
        if any(each.on == "effort" for each in effect.modifiers):
            rest = tuple(each for each in effect.modifiers if each.on != "effort")
            scene.affect(who, replace(effect, modifiers=rest))


def charmer(who: Character) -> str:
    charm = who.effect(CHARMED)
    return charm.source if charm else ""


def _timed_by(world: World, fighter: Character) -> list[tuple[Character, Effect]]:
    everyone = world.characters.values()
    return [(who, each) for who in everyone for each in who.effects if each.details.get("timer") == fighter.id]


def turn_begins(scene: Scene, fighter: Character) -> None:
    for who, effect in _timed_by(scene.now, fighter):
        if effect.details["until"] == Lasts.UNTIL_OWN_TURN:
            scene.lift(who, effect.key)
        else:
            scene.affect(who, replace(effect, details={**effect.details, "until": _BEGUN}))
    if fighter.effects and (fire := fighter.effect(BURNING)) and "dice" in fire.details:
        scene.schedule("burns", fighter, dice=str(fire.details["dice"]), harm=Harm.FIRE.value)


def turn_ends(scene: Scene, fighter: Character) -> None:
    for who, effect in _timed_by(scene.now, fighter):
        if effect.details["until"] == _BEGUN:
            scene.lift(who, effect.key)


def to_save_against(who: Character) -> list[Effect]:
    """As their turn ends: one effect of each power that allows it."""
    if not who.effects or stats.is_out(who):
        return []
    return list({each.details["power"]: each for each in who.effects if "save" in each.details}.values())


def save_again(scene: Scene, who: Character, effect: Effect, *, secret: bool = False) -> None:
    details = effect.details
    given = pools.USUAL.tagged(*[Harm.POISON.value] * bool(details.get("toxin")))
    check = pools.save(scene.world, who, str(details["save"]), given)
    check = check.plus("Size and struggling", int(details.get("bonus", 0)))
    check = check.helped("Rolling on the ground" * bool(details.get("rolling")))
    check = check._replace(title=f"{check.title} against {effect.name}", topic="powers")
    if rolling.passes(scene, check, int(details["dc"]), secret=secret):
        lift_where(scene, who, lambda each: each.details.get("power") == details["power"])
        scene.say(f"{who.name} is rid of it: {effect.name} ends.", who, verdict="Breaks free", tone=Tone.GOOD)
    elif scene.current(who).effect(effect.key):
        eased = {"bonus": int(details["bonus"]) + 1} if "bonus" in details else {}
        scene.affect(who, replace(effect, details={**details, **eased, "rolling": 0}))
        scene.say(f"{who.name}: {effect.name} goes on.", who, verdict="It holds", tone=Tone.EFFECT)


@action("burns", "Lingering damage", by=By.QUEUE, topic="spells")
def burns(scene: Scene) -> None:
    who, dice, harm = scene.actor, int(scene.ask.fixed("dice")), Harm(scene.ask.fixed("harm"))
    if not who.dead:
        scene.declare(f"The {harm} eats at {who.name}")
        rolled = scene.roll(
            Roller(None, "Damage", unasked=True, topic="spells", in_the_open=True), total(dice, 4)
        )
        injury.hurt(scene, who, Blow(rolled, harm))


def is_burning(world: World, who: Character) -> bool:
    return who.effect(BURNING) is not None and world.fighting(who)


@action("smother", "Roll on the ground", group="Fight", offered=is_burning, topic="spells")
def smother(scene: Scene) -> None:
    actor = scene.actor
    scene.ask.note("It takes the action, and gives advantage on this turn's save against the flames.")
    scene.declare(f"{actor.name} rolls on the ground", costs.action)
    if fire := actor.effect(BURNING):
        scene.affect(actor, replace(fire, details={**fire.details, "rolling": 1}))
    scene.affect(actor, scene.world.settings.conditions[PRONE].effect())


def _charmed(_world: World, who: Character) -> bool:
    return who.effect(CHARMED) is not None


@action("name-charmer", "Say who charmed them", by=By.GM, group="Sheet", offered=_charmed, topic="conditions")
def name_charmer(scene: Scene) -> None:
    actor = scene.actor
    source = scene.ask.character("source", "Charmed by", scene.others(), charmer(actor))
    charm = actor.effect(CHARMED)
    assert charm is not None
    audience = GM_ONLY if charm.secret else EVERYONE
    scene.declare(f"{actor.name} is Charmed by {source.name}", about=[source], audience=audience)
    scene.affect(actor, replace(charm, source=source.id))

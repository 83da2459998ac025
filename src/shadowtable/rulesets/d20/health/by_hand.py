"""The GM's hand on a character's health: damage, healing, exhaustion and conditions."""

from shadowtable.dice.sums import Total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat.rules import after_save
from shadowtable.rulesets.d20.core import pools, rolling
from shadowtable.rulesets.d20.core.dice import damage_dice
from shadowtable.rulesets.d20.health import dying, injury
from shadowtable.rulesets.d20.health.injury import Blow
from shadowtable.rulesets.d20.state import Character, Dying, Scene
from shadowtable.rulesets.d20.vocabulary import ABILITIES, BRACED, DODGING, READIED, UNCONSCIOUS, Harm

action = Actions()


def mark(scene: Scene, character: Character, track: str, marked: int) -> None:
    if track == "hp":
        injury.set_hp(scene, character, marked)
    elif track == "karma":
        scene.edit(character).karma_spent = stats.of(scene.now, character).karma - marked
    elif track == "exhaustion":
        injury.set_exhaustion(scene, character, marked)
    else:
        state = character.dying or Dying()
        counts = (marked, state.failures) if track == "successes" else (state.successes, marked)
        dying.set_saves(scene, character, Dying(*counts))


def affected(scene: Scene, character: Character) -> None:
    who = scene.current(character)
    if who.dead or stats.of(scene.now, who).incapacitated:
        stage.let_go(scene, who)
        scene.lift(who, BRACED, DODGING, READIED)
    if asleep := who.effect(UNCONSCIOUS):
        dying.lay_low(scene, who, secret=asleep.secret)


def _ask_amount(scene: Scene) -> Total:
    typed = scene.ask.text("amount", "How much: a number, or dice such as 2d6+3", "1d6", most=40)
    try:
        return damage_dice(typed)
    except InputError as error:
        scene.ask.mark(str(error))
        return Total(())


def _roll(scene: Scene, title: str, dice: Total) -> int:
    return max(0, scene.roll(Roller(None, title, topic="damage", in_the_open=True), dice))


def _alive(_world: object, who: Character) -> bool:
    return not who.dead


@action("damage", "Damage", by=By.GM, group="Wounds", offered=_alive, topic="damage")
def damage(scene: Scene) -> None:
    ask, actor, dice = scene.ask, scene.actor, _ask_amount(scene)
    harm = ask.member("harm", "Kind", Harm)
    ability = ask.one("save", "A save for half", {"": "None"} | ABILITIES)
    dc = ask.number("dc", "DC", 1, 50, 12) if ability else 0
    pierces = ask.switch("pierces", "Hardness does not count")
    critical = bool(actor.dying) and ask.switch("critical", "A critical hit")
    scene.declare(f"{actor.name} is hurt")
    rolled = _roll(scene, "Damage", dice)
    given = pools.USUAL.tagged("poison") if harm is Harm.POISON else pools.USUAL
    saved = bool(ability) and rolling.passes(scene, pools.save(scene.world, actor, ability, given), dc)
    injury.hurt(scene, actor, Blow(after_save(rolled, saved=saved), harm, critical, pierces=pierces))


@action("heal", "Heal", by=By.GM, group="Wounds", offered=_alive, topic="damage")
def heal(scene: Scene) -> None:
    actor, dice = scene.actor, _ask_amount(scene)
    temporary = scene.ask.switch("temporary", "As temporary HP")
    scene.declare(
        f"{actor.name} {'gains temporary HP' if temporary else 'is healed'}", audience=numbers_audience(actor)
    )
    rolled = _roll(scene, "Healing", dice)
    if temporary:
        scene.edit(actor).temporary_hp = max(rolled, scene.current(actor).temporary_hp)
        scene.say(f"{actor.name} has {scene.current(actor).temporary_hp} temporary HP.", verdict="Temporary HP")
    else:
        injury.heal(scene, actor, rolled)


@action("exhaust", "Exhaustion", by=By.GM, group="Wounds", offered=_alive, topic="exhaustion")
def exhaust(scene: Scene) -> None:
    actor = scene.actor
    level = scene.ask.scale("level", "Level", range(stats.FATAL + 1), actor.exhaustion + 1)
    scene.declare(f"{actor.name}: exhaustion {level}", audience=numbers_audience(actor))
    injury.set_exhaustion(scene, actor, level)

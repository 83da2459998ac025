"""The GM's hand: damage, healing and any number."""

from shadowtable.dice.sums import Total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import checks, combat, dying, injury, opponents, stats
from shadowtable.rulesets.d20.dice import damage_dice
from shadowtable.rulesets.d20.injury import Blow
from shadowtable.rulesets.d20.rows import Harm
from shadowtable.rulesets.d20.state import Character, Dying, Scene, Spent
from shadowtable.rulesets.d20.vocabulary import ABILITIES, BRACED, DODGING, READIED, UNCONSCIOUS

action = Actions()


def mark(scene: Scene, character: Character, track: str, marked: int) -> None:
    if track == "hp":
        injury.set_hp(scene, character, marked)
    elif track == "karma":
        scene.edit(character).karma_spent = stats.karma(scene.now, character) - marked
    elif track == "exhaustion":
        injury.set_exhaustion(scene, character, marked)
    else:
        state = character.dying or Dying()
        counts = (marked, state.failures) if track == "successes" else (state.successes, marked)
        dying.set_saves(scene, character, Dying(*counts))


def affected(scene: Scene, character: Character) -> None:
    who = scene.current(character)
    if stats.incapacitated(scene.now, who):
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
    return max(0, scene.roll(Roller(None, title, topic="damage"), dice))


def _alive(_world: object, who: Character) -> bool:
    return not who.dead


@action("damage", "Damage", by=By.GM, group="Wounds", offered=_alive, topic="damage")
def damage(scene: Scene) -> None:
    ask, actor, dice = scene.ask, scene.actor, _ask_amount(scene)
    harm = Harm(ask.one("harm", "Kind", {each.value: each.capitalize() for each in Harm}))
    ability = ask.one("save", "A save for half", {"": "None"} | ABILITIES)
    dc = ask.number("dc", "DC", 1, 50, 12) if ability else 0
    pierces, critical = (
        ask.switch("pierces", "Hardness does not count"),
        bool(actor.dying) and ask.switch("critical", "A critical hit"),
    )
    scene.declare(f"{actor.name} is hurt")
    rolled = _roll(scene, "Damage", dice)
    given = checks.USUAL.tagged("poison") if harm is Harm.POISON else checks.USUAL
    saved = bool(ability) and checks.passes(scene, checks.save(scene.world, actor, ability, given), dc)
    injury.hurt(scene, actor, Blow(combat.after_save(rolled, saved=saved), harm, critical, pierces=pierces))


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
        scene.say(f"{actor.name} has {scene.current(actor).temporary_hp} temporary HP.")
    else:
        injury.heal(scene, actor, rolled)


@action("exhaust", "Exhaustion", by=By.GM, group="Wounds", offered=_alive, topic="exhaustion")
def exhaust(scene: Scene) -> None:
    actor = scene.actor
    level = scene.ask.scale("level", "Level", range(stats.FATAL + 1), actor.exhaustion + 1)
    scene.declare(f"{actor.name}: exhaustion {level}", audience=numbers_audience(actor))
    injury.set_exhaustion(scene, actor, level)


@action("edit", "Edit numbers", by=By.GM, group="Sheet")
def edit(scene: Scene) -> None:
    ask, world, actor, turn = scene.ask, scene.world, scene.actor, scene.world.turn(scene.actor)
    if turn:
        order = {
            "initiative": ask.number("initiative", "Initiative", -100, 1000, turn.initiative),
            "tiebreak": ask.number("tiebreak", "Ties go to the higher of this", -100, 1000, turn.tiebreak),
        }
        afresh = ask.switch("afresh", "Give back this turn's actions and movement")
    temporary = ask.number("temporary", "Temporary HP", 0, 100_000, actor.temporary_hp)
    spent = {
        str(die): ask.number(
            f"d{die}", f"Hit Dice spent (d{die})", 0, count, min(count, actor.hit_dice_spent.get(str(die), 0))
        )
        for die, count in stats.of(world, actor).hit_dice.items()
    }
    renewed = actor.spent != Spent() and ask.switch("renew", "Renew recovery, endurance and spells")
    build = opponents.ask_build(ask, world.settings, actor.build) if actor.build.block else actor.build
    scene.declare(f"The GM edits {actor.name}", audience=numbers_audience(actor))
    draft = scene.edit(actor)
    draft.build = build
    draft.temporary_hp = temporary
    draft.hit_dice_spent = {die: count for die, count in spent.items() if count}
    draft.spent = Spent() if renewed else actor.spent
    if turn:
        unused = {
            "acted": False,
            "bonus_used": False,
            "reacted": False,
            "feet": 0,
            "moved": False,
            "rooted": False,
        }
        scene.change_turn(actor, **order, **(unused if afresh else {}))

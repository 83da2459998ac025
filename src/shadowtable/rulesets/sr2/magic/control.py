"""Directing a mind that is controlled, and questioning one that is probed."""

from shadowtable.engine.actions.action import Actions, By, anyone
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, in_sight, player_of
from shadowtable.engine.model.world import Ground, ground_between
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import blasts, costs, tactics
from shadowtable.rulesets.sr2.core import planes, skills
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.health.injury import PRONE
from shadowtable.rulesets.sr2.magic import detection, sustaining
from shadowtable.rulesets.sr2.magic.tables import Does
from shadowtable.rulesets.sr2.magic.talent import MAGIC
from shadowtable.rulesets.sr2.state import Character, Scene, World

TOPIC = "minds"
ORDERS = {"attack": "Attack someone", "lie": "Lie down", "other": "Something else"}
QUESTIONS = {
    "friends": "Who is with them?",
    "skills": "What can they do?",
    "kit": "What do they carry?",
    "other": "Something else",
}
action = Actions(Faculty.MAGIC)


def controlled(world: World, caster: Character) -> list[Character]:
    victims = (world.characters[key] for key in sustaining.kept_on(world, caster, Does.CONTROL))
    return [each for each in victims if able(world, each)]


@action("direct", "Direct a victim", group=MAGIC, offered=controlled, topic=TOPIC, afar=anyone)
def direct(scene: Scene) -> None:
    ask, world, caster = scene.ask, scene.world, scene.actor
    ready = sorted(controlled(world, caster), key=lambda each: not world.is_current(each))
    victim = ask.character("victim", "Whom", ready)
    order = ask.one("order", "Order", ORDERS)
    if order == "attack":
        others = (each for each in blasts.exposed(world) if each.id != victim.id)
        ranked = sorted(others, key=lambda each: (not caster.opposes(each), stats.is_out(each), each.arrived))
        target, deed = ask_victim(scene, ranked), "attack"
    else:
        target = None
        deed = ask.text("what", "They are to", "stand still", required=True) if order == "other" else "lie down"
    ask.note("It takes the victim's own actions, and none of the caster's.")
    if not costs.actions_left(world, victim):
        scene.disallow(f"{victim.name} can be directed in their own phase, while they have an action left.")
    scene.declare(f"{caster.name} directs {victim.name}", about=[victim], felt=not victim.hidden)
    if target:
        scene.say(f"{victim.name} must attack {target.name}.", victim, target)
    else:
        scene.say(f"{victim.name} must {deed.rstrip('.')}.", victim, verdict="Obeys", tone=Tone.EFFECT)
    scene.schedule("obey", victim, order=order, target=target.id if target else "")


@action("obey", "A victim obeys", by=By.QUEUE, topic=TOPIC, quiet=True)
def obey(scene: Scene) -> None:
    """An attack is the one that they would make unplayed."""
    world, victim = scene.world, scene.actor
    order, target = scene.ask.fixed("order"), world.characters.get(scene.ask.fixed("target"))
    if target:
        ground = ground_between(victim, target)
        where = Ground(ground.get("range", ""), ground.get("cover", ""))
        if move := tactics.tactic(world, victim, [target], where):
            move.carry_out(scene, move.order)
            return
    scene.declare(f"{victim.name} obeys", *([] if target else [costs.takes(costs.SIMPLE)]))
    if target:
        scene.say(f"{victim.name} has no way to attack now.", verdict="Cannot attack")
    elif order == "lie":
        scene.affect(victim, world.settings.conditions[PRONE].effect())


def probed(world: World, caster: Character) -> dict[str, Effect]:
    spells = sustaining.kept_on(world, caster, Does.PROBE)
    return {key: spell for key, spell in spells.items() if spell.details["amount"]}


@action("probe", "Question a mind", group=MAGIC, offered=probed, topic=TOPIC, afar=anyone)
def probe(scene: Scene) -> None:
    ask, world, caster, spells = scene.ask, scene.world, scene.actor, probed(scene.world, scene.actor)
    victim = ask.character("victim", "Whose", map(scene.character, spells))
    spell, question = spells[victim.id], ask.one("question", "Question", QUESTIONS)
    asked = ask.text("what", "The question", required=True) if question == "other" else QUESTIONS[question]
    left, told = int(spell.details["amount"]) - 1, player_of(caster)
    ask.note(f"{counted(left, 'question')} will be left.")
    scene.declare(f"{caster.name} searches {victim.name}'s mind", costs.takes(costs.COMPLEX), about=[victim])
    doing = f"{counted(left, 'question')} left"
    scene.affect(victim, replace(spell, doing=doing, details={**spell.details, "amount": left}))
    scene.say(asked, victim, audience=told, verdict="Mind read", tone=Tone.GOOD)
    if question == "friends":
        others = (each for each in scene.everyone() if each.id != victim.id and planes.has_aura(each))
        friends = [each for each in others if each.stands_with(victim)]
        if seen := in_sight(friends):
            scene.say(f"Those in sight: {listed(each.name for each in seen)}.", victim, *seen, audience=told)
        scene.say("The GM says of whom else they know.", victim, audience=told)
        detection.ask_about_the_hidden(scene, caster, spell.name, friends)
    elif question == "other":
        scene.say(f"Answer for {victim.name}, truthfully.", victim, audience=GM_ONLY)
    else:
        known = _talents(world, victim) if question == "skills" else _kit(world, victim)
        scene.say(f"{listed(known) if known else 'Nothing of note'}.", victim, audience=told)


def _talents(world: World, who: Character) -> list[str]:
    """Their best skills first, without ratings, and then their spells."""
    best = sorted(who.build.skills, key=lambda key: -who.build.skills[key])
    spells = (world.settings.row(pick).name for pick in who.build.picked("spells"))
    return [*(skills.name_of(world.settings, key) for key in best), *spells]


def _kit(world: World, who: Character) -> list[str]:
    tables = ("weapons", "grenades", "explosives", "armor", "gear", "foci", "decks")
    return [world.settings.row(pick).name for table in tables for pick in who.build.picked(table)]

"""Drugs at the table: doses, cravings and withdrawal."""

from dataclasses import replace

from shadowtable.engine.actions import ledger, supplies
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.widgets import Item
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.downtime.tables import Drug
from shadowtable.rulesets.x07.health import injury, rules
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage

WITHDRAWAL = "withdrawal"

action = Actions()


def within_reach(world: World, character: Character) -> list[Drug]:
    """An NPC has whatever the GM says."""
    if not character.kind.living:
        return []
    return [
        drug
        for drug in world.settings.drugs.values()
        if character.npc or character.build.has("drugs", drug.key)
    ]


@action("dose", "Take a drug", group="Recovery", offered=within_reach, topic="drugs")
def dose(scene: Scene) -> None:
    actor = scene.actor
    drug = scene.ask.row("drug", "Drug", within_reach(scene.world, actor))
    scene.ask.note(_effects(scene.world, drug))
    if drug.needs_simlink and not actor.build.has_simlink:
        scene.disallow(f"{drug.name} needs a simlink.")
    if not _is_handicap(actor, drug):
        rolling.show(scene, _resistance(scene.world, actor, "Addiction").harder(drug.name, drug.addiction))
    scene.declare(f"{actor.name} takes {drug.name}", costs.secondary)
    _take(scene, actor, drug)


@action("come-down", "A drug wears off", by=By.QUEUE, topic="drugs")
def come_down(scene: Scene) -> None:
    actor, drug = scene.actor, _queued_drug(scene)
    if actor.dead or not drug.stun_afterwards:
        return
    scene.declare(f"{drug.name} wears off")
    scene.say(f"{actor.name} comes down from {drug.name}.", verdict="Comes down", tone=Tone.STUN)
    injury.hurt(scene, actor, drug.stun_afterwards, Damage.STUN)


@action("craving", "A dose is due", by=By.QUEUE, topic="addiction")
def craving(scene: Scene) -> None:
    actor, drug = scene.actor, _queued_drug(scene)
    boxes = actor.health.addictions.get(drug.key, 0)
    if not boxes or actor.dead:
        return
    scene.declare(f"{actor.name} needs {drug.name}", audience=numbers_audience(actor))
    options = {"skip": "Skip it: withdrawal", "take": "Take a dose"}
    if scene.choose(actor, f"A dose of {drug.name} is due", options, "skip", needs=Faculty.BODY) == "take":
        _take(scene, actor, drug)
        return
    interval = rules.dose_interval(boxes)
    effect = scene.now.settings.health_conditions[WITHDRAWAL].effect(ends=scene.now.clock + interval)
    scene.affect(actor, replace(effect, key=f"{WITHDRAWAL}-{drug.key}", name=f"{drug.name} withdrawal"))
    scene.say(
        f"{actor.name} goes without {drug.name} for {duration(interval)}.",
        verdict="In withdrawal",
        tone=Tone.EFFECT,
    )
    scene.schedule("sweat-it-out", actor, after=interval, drug=drug.key)


@action("sweat-it-out", "Withdrawal ends", by=By.QUEUE, topic="addiction")
def sweat_it_out(scene: Scene) -> None:
    actor, drug = scene.actor, _queued_drug(scene)
    boxes = actor.health.addictions.get(drug.key, 0)
    if not boxes or actor.dead:
        return
    scene.declare(f"{actor.name} has gone without {drug.name}", audience=numbers_audience(actor))
    pool = _resistance(scene.world, actor, "Withdrawal")
    play = scene.play(
        pool.settings, withdrawal=pool.harder("Addiction boxes", boxes).roller(_withdrawal_verdict)
    )
    over = rules.withdraw(play, pool.check, boxes)
    if over < 0:
        scene.say(f"{actor.name} relapses.", verdict="Relapse", tone=Tone.EFFECT)
        _take(scene, actor, drug)
    else:
        _set_boxes(scene, actor, drug, boxes - (over > 0))
        scene.schedule("craving", actor, drug=drug.key)


@action(
    "set-addiction",
    "Set an addiction",
    by=By.GM,
    group="Sheet",
    offered=lambda _, actor: actor.kind.living,
    topic="addiction",
)
def set_addiction(scene: Scene) -> None:
    actor = scene.actor
    drug = scene.ask.row("drug", "Drug", scene.world.settings.drugs.values())
    boxes = scene.ask.number(
        "boxes", "Addiction boxes", 0, rules.MOST_BOXES, actor.health.addictions.get(drug.key, 0)
    )
    scene.declare(f"The GM sets {actor.name}'s addiction", audience=numbers_audience(actor))
    _set_boxes(scene, actor, drug, boxes)
    _start_the_wait(scene, actor, drug)


def _withdrawal_verdict(over: int) -> str:
    return "one box less" if over > 0 else "a tie: no box less, and no relapse" if over == 0 else "a relapse"


def _take(scene: Scene, user: Character, drug: Drug) -> None:
    if user.build.has("drugs", drug.key):
        supplies.use_up(scene, user, "drugs", drug.key)
    elif not user.npc:
        ledger.book(scene, user, f"A dose of {drug.name}", nuyen=-drug.price)
    if _is_handicap(user, drug):
        scene.say(f"It only keeps {user.name} going.", user)
        return
    twin = user.build.has("ware", drug.not_with)
    if twin:
        scene.say(
            f"{drug.name} adds nothing to {scene.now.settings.row(twin).name}.", audience=numbers_audience(user)
        )
    effect = drug.effect(ends=scene.now.clock + drug.hours * HOUR)
    scene.affect(user, replace(effect, modifiers=()) if twin else effect)
    if drug.modifiers and not twin:
        scene.say(f"{drug.name} takes hold of {user.name}.", user, verdict="It kicks in", tone=Tone.EFFECT)
    scene.schedule("come-down", user, after=drug.hours * HOUR, drug=drug.key)
    pool = _resistance(scene.world, user, "Addiction")
    play = scene.play(pool.settings, addiction=pool.harder(drug.name, drug.addiction).roller())
    if gained := rules.boxes_from_a_dose(play, pool.check, drug.addiction):
        _set_boxes(scene, user, drug, scene.current(user).health.addictions.get(drug.key, 0) + gained)
    _start_the_wait(scene, user, drug)


def _start_the_wait(scene: Scene, user: Character, drug: Drug) -> None:
    """The time until the next dose starts now, and any withdrawal is broken off."""
    scene.lift(user, f"{WITHDRAWAL}-{drug.key}")
    scene.unschedule("sweat-it-out", user, drug=drug.key)
    if boxes := scene.current(user).health.addictions.get(drug.key, 0):
        scene.schedule("craving", user, after=rules.dose_interval(boxes), drug=drug.key)


def _set_boxes(scene: Scene, user: Character, drug: Drug, boxes: int) -> None:
    health, boxes = scene.current(user).health, min(boxes, rules.MOST_BOXES)
    addictions = {key: marked for key, marked in {**health.addictions, drug.key: boxes}.items() if marked}
    scene.edit(user).health = replace(health, addictions=addictions)
    state = f"has {counted(boxes, 'box', 'boxes')} of addiction to" if boxes else "is free of"
    scene.say(
        f"{user.name} {state} {drug.name}.",
        user,
        audience=numbers_audience(user),
        verdict=f"Addiction {boxes}" if boxes else "Clean",
        tone=Tone.EFFECT if boxes else Tone.GOOD,
    )


def _resistance(world: World, user: Character, title: str) -> Pool:
    return pools.unmodified(world, user, title, ("str", "wil"), "addiction")


def _is_handicap(user: Character, drug: Drug) -> bool:
    return any((pick.key, pick.option) == ("addiction", drug.key) for pick in user.build.picked("qualities"))


def _queued_drug(scene: Scene) -> Drug:
    return scene.world.settings.drugs[scene.ask.fixed("drug")]


def _effects(world: World, drug: Drug) -> str:
    does = ", ".join(map(world.settings.vocabulary.describe, drug.modifiers))
    high = (
        f"{does} for {counted(drug.hours, 'hour')}, then {drug.stun_afterwards} stun. {drug.about}".strip()
        if does
        else drug.about
    )
    return f"{high} Addiction {drug.addiction}, availability {drug.availability}."


def _price(world: World, _character: Character, pick: Pick) -> int:
    return world.settings.drugs[pick.key].price * pick.count


def describe(world: World, character: Character, pick: Pick) -> Item:
    drug = world.settings.drugs[pick.key]
    name = f"{drug.name} × {pick.count}" if pick.count > 1 else drug.name
    return Item(name, ledger.yen(_price(world, character, pick)), _effects(world, drug), origin=drug.origin)


def _ask_doses(ask: Form, _world: World, _character: Character, pick: Pick) -> Pick:
    return replace(pick, count=ask.number("count", "Doses", 1, 1000, pick.count))


DRUG_SHELF = Shelf[World, Character](
    "drugs", describe, repeats=bool, asks=bool, configure=_ask_doses, price=_price
)

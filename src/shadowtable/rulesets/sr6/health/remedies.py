"""The quick ways to be rid of a status, and healing."""

from collections.abc import Callable
from typing import NamedTuple

from shadowtable.dice.sums import Handful, Total
from shadowtable.engine.actions import supplies
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.positions import within_touch
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.health import afflictions, injury, statuses
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage
from shadowtable.rulesets.sr6.vocabulary import ACTION

PUT_OUT_THRESHOLD = 2
HEALTH = "Health"
Ailing = Callable[[Character], object]

action = Actions()


def has(*kinds: str) -> Ailing:
    return lambda who: statuses.of_kind(who.effects, *kinds)


def patients(world: World, helper: Character, ailing: Ailing, *, touch: bool = True) -> list[Character]:
    found = [who for who in world.characters.values() if not who.dead and ailing(who)]
    return within_touch(world, helper, found) if found and touch else found


def can_treat(ailing: Ailing, gear: str = "", *, touch: bool = True) -> Callable[[World, Character], object]:
    return lambda world, who: (
        (not gear or who.build.has("gear", gear)) and patients(world, who, ailing, touch=touch)
    )


def ask_patient(scene: Scene, ailing: Ailing, default: str | None = None, *, touch: bool = True) -> Character:
    """Their own side first. A secret status makes nobody a patient for a player."""

    known = (
        who if scene.seat.gm else who.as_known()
        for who in patients(scene.world, scene.actor, ailing, touch=touch)
    )
    among = filter(ailing, known)
    return scene.ask.character(
        "patient",
        "Who",
        sorted(among, key=lambda who: (not who.stands_with(scene.actor), who.arrived)),
        default,
    )


class Smothering(NamedTuple):
    patient: Character
    stays_down: bool = False
    spend: Spend = rolling.NO_EDGE


def _smothering_pool(scene: Scene) -> Pool:
    return pools.attributes(scene.world, scene.actor, "Put out the flames", ("agility", "reaction"), (ACTION,))


def ask_smothering(scene: Scene) -> Smothering:
    actor, patient = scene.actor, ask_patient(scene, has("burning"), scene.actor_id)
    stays_down = (
        patient.id == actor.id and not actor.effect("prone") and scene.ask.switch("prone", "End up Prone")
    )
    with scene.ask.folded("Edge"):
        spend = rolling.ask_edge(scene, _smothering_pool(scene), rolling.ADD_EDGE)
    rolling.show(scene, spend.on(scene, _smothering_pool(scene)), PUT_OUT_THRESHOLD)
    return Smothering(patient, stays_down, spend)


@action.ordered(
    "put-out",
    "Put out a fire",
    ask=ask_smothering,
    group=HEALTH,
    offered=can_treat(has("burning")),
    topic="removal",
)
def put_out(scene: Scene, order: Smothering) -> None:
    actor, (patient, stays_down, spend) = scene.actor, order
    deed = "rolls on the ground" if patient.id == actor.id else f"beats at the flames on {patient.name}"
    scene.declare(
        f"{actor.name} {deed}",
        costs.actions(1, fleeing=patient.id == actor.id),
        spend.cost,
        about=[patient],
        felt=not patient.hidden,
    )
    if (
        rolling.roll(scene, spend.on(scene, _smothering_pool(scene)), PUT_OUT_THRESHOLD).successes
        >= PUT_OUT_THRESHOLD
    ):
        afflictions.end(scene, patient, "burning")
    else:
        scene.say(f"{patient.name} burns on.", patient, verdict="Still burning", tone=Tone.PHYSICAL)
    if stays_down:
        afflictions.give(scene, actor, "prone")


@action("water", "Use water", group=HEALTH, offered=can_treat(has("burning", "corrosive")), topic="removal")
def water(scene: Scene) -> None:
    actor, patient = scene.actor, ask_patient(scene, has("burning", "corrosive"), scene.actor_id)
    stays = patient.effect("burning") and scene.ask.switch("stays", "Enough to be Wet once the fire is out")
    if patient.id == actor.id:
        costs.check_able(scene, actor, Faculty.MOVEMENT, "move")
        deed, price = "gets into water", costs.using(actor, "leg", 0, 1)
    else:
        deed, price = f"douses {patient.name}", (1, 0)
    scene.declare(
        f"{actor.name} {deed}",
        costs.actions(*price, fleeing=patient.id == actor.id),
        about=[patient],
        felt=not patient.hidden,
    )
    afflictions.give(scene, patient, "wet")
    if stays and not scene.current(patient).effect("wet"):
        afflictions.give(scene, patient, "wet")
    options = {"no": "Not yet", "yes": "It is washed off"}
    if (
        patient.effect("corrosive")
        and scene.choose(None, f"Is that enough water for {patient.name}'s Corrosive?", options, "no") == "yes"
    ):
        afflictions.end(scene, patient, "corrosive")


@action(
    "neutralize",
    "Use a neutralizer",
    group=HEALTH,
    offered=can_treat(has("corrosive"), "neutralizer"),
    topic="removal",
)
def neutralize(scene: Scene) -> None:
    patient = ask_patient(scene, has("corrosive"))
    scene.declare(
        f"{scene.actor.name} uses a neutralizer on {patient.name}",
        costs.actions(1),
        supplies.using_up("gear", "neutralizer"),
        about=[patient],
    )
    afflictions.end(scene, patient, "corrosive")


def _has_antidote(world: World, who: Character) -> object:
    return (who.build.has("gear", "antidote-patch") or who.build.talent.casts) and can_treat(has("poisoned"))(
        world, who
    )


@action("antidote", "Give an antidote", group=HEALTH, offered=_has_antidote, topic="removal")
def antidote(scene: Scene) -> None:
    actor, patient = scene.actor, ask_patient(scene, has("poisoned"))
    poisons = {each.key: each.name for each in statuses.of_kind(patient.effects, "poisoned")}
    poison = scene.ask.one("poison", "Against", poisons)
    means = {"patch": "An antidote patch"} if actor.build.has("gear", "antidote-patch") else {}
    patch = (
        scene.ask.one(
            "means", "With", means | ({"magic": "Magic, as the GM allows"} if actor.build.talent.casts else {})
        )
        == "patch"
    )
    scene.declare(
        f"{actor.name} gives {patient.name} an antidote",
        costs.actions(1),
        supplies.using_up("gear", "antidote-patch") if patch else costs.free,
        about=[patient],
    )
    if (
        patch
        or scene.seat.gm
        or scene.choose(None, "Does the magic work?", {"yes": "Yes", "no": "No"}, "yes") == "yes"
    ):
        scene.lift(patient, poison)
        scene.say(
            f"{patient.name}: {poisons[poison]} ends.",
            patient,
            audience=afflictions.audience(next(each for each in patient.effects if each.key == poison)),
            verdict="Poison ends",
            tone=Tone.GOOD,
        )


def _in_danger(who: Character) -> object:
    return who.monitor.overflow or who.effect("bleeding")


@action(
    "trauma-patch",
    "Apply a trauma patch",
    group=HEALTH,
    offered=can_treat(_in_danger, "trauma-patch"),
    topic="removal",
)
def trauma_patch(scene: Scene) -> None:
    patient = ask_patient(scene, _in_danger)
    scene.declare(
        f"{scene.actor.name} slaps a trauma patch on {patient.name}",
        costs.actions(1),
        supplies.using_up("gear", "trauma-patch"),
        about=[patient],
    )
    if patient.monitor.overflow:
        boxes = scene.roll(Roller(scene.actor, "Trauma patch"), Total((Handful(1),), 1))
        injury.heal(scene, patient, min(boxes, scene.current(patient).monitor.overflow), Damage.PHYSICAL)
    afflictions.end(scene, patient, "bleeding")


@action(
    "heal",
    "Heal",
    by=By.GM,
    group=HEALTH,
    offered=lambda _, who: who.monitor.physical or who.monitor.stun,
    needs=Faculty.LIFE,
    topic="healing",
)
def heal(scene: Scene) -> None:
    patient = scene.actor
    marked = {Damage.PHYSICAL: patient.monitor.physical, Damage.STUN: patient.monitor.stun}
    kind = Damage(
        scene.ask.one("kind", "Kind", {kind.value: kind.capitalize() for kind in Damage if marked[kind]})
    )
    boxes = scene.ask.number("boxes", "Boxes", 1, 100, 1)
    scene.declare(f"{patient.name} is healed")
    injury.heal(scene, patient, boxes, kind)

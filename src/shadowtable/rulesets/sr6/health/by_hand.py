"""Damage, tracks and armor that are set by hand."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import edge, pools
from shadowtable.rulesets.sr6.health import injury, rules
from shadowtable.rulesets.sr6.health.rules import Harm, Hit
from shadowtable.rulesets.sr6.state import Character, Scene
from shadowtable.rulesets.sr6.tables import Damage, Element

KINDS = {kind.value: kind.capitalize() for kind in Damage}
ELEMENTS = {element.value: element.capitalize() for element in Element}

action = Actions()


@action("damage", "Deal damage", by=By.GM, group="Health", needs=Faculty.LIFE, topic="damage-types")
def damage(scene: Scene) -> None:
    ask, victim = scene.ask, scene.actor
    boxes, kind = ask.number("boxes", "Damage Value", 1, 100, 3), Damage(ask.one("kind", "Kind", KINDS))
    element = Element(ask.one("element", "Damage type", ELEMENTS))
    rated = element in (Element.FIRE, Element.CHEMICAL)
    harm = Harm(boxes, kind, element, ask.number("rating", "Rating of its status", 1, 99, 1) if rated else 0)
    soak = (
        pools.soak(scene.world, victim, element, kind) if ask.switch("soak", "They may soak it", True) else None
    )
    harm = harm._replace(shrugged=stats.meeting(scene.world, victim, harm).shrugged)
    scene.declare(f"{victim.name} faces {harm.code}")
    hit = (
        rules.land(scene.play(scene.world.settings, soak=soak.roller()), harm, 0, soak.roll)
        if soak
        else Hit(0, boxes, boxes)
    )
    injury.suffer(scene, victim, harm, hit)


def mark(scene: Scene, character: Character, track: str, marked: int) -> None:
    """A correction: it neither starts nor stops Bleeding."""
    monitor = character.monitor
    if track == "edge":
        edge.set_points(scene, character, marked)
    elif track == "physical":
        full = marked >= stats.of(scene.world, character).sizes.physical
        corrected = scene.edit(character)
        corrected.monitor = replace(monitor, physical=marked, overflow=monitor.overflow * full)
        corrected.dead = character.dead and full
    else:
        corrected = scene.edit(character)
        corrected.monitor, corrected.dead = (
            replace(monitor, **{track: marked}),
            character.dead and track == "stun",
        )
    if stats.is_out(scene.now, scene.current(character)):
        if not stats.is_out(scene.world, character):
            injury.tell_of_a_fall(scene, character)
        injury.go_limp(scene, character)


@action(
    "armor",
    "Armor",
    group="Sheet",
    offered=lambda _, who: who.build.picked("armor"),
    needs=Faculty.NONE,
    topic="damage-types",
)
def armor(scene: Scene) -> None:
    actor = scene.actor
    pieces = {
        pick.key: row
        for pick in actor.build.picked("armor")
        if (row := scene.world.settings.row(pick)).comes_off
    }
    on = scene.ask.many(
        "worn", "Worn", {key: row.name for key, row in pieces.items()}, pieces.keys() - set(actor.stowed)
    )
    wear = dict(actor.wear)
    for key in sorted(actor.wear.keys() & pieces) if scene.seat.gm else ():
        wear[key] = scene.ask.number(f"wear_{key}", f"{pieces[key].name}: points lost", 0, 100, wear[key])
    scene.ask.note("The best suit, helmet and shield among these count.")
    scene.declare(f"{actor.name} changes armor", audience=numbers_audience(actor))
    wearer = scene.edit(actor)
    wearer.stowed = tuple(key for key in pieces if key not in on)
    wearer.wear = {key: lost for key, lost in wear.items() if lost}

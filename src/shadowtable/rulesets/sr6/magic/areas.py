"""Sustained spells that fill an area: who is in it, as it is cast or shifted and as they move."""

from collections.abc import Iterator

from shadowtable.engine.actions import area_forms, stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.areas import Area, Haze
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.health import afflictions
from shadowtable.rulesets.sr6.magic import barriers, cast_order, sustaining, talent
from shadowtable.rulesets.sr6.magic.tables import Procedure, Spell
from shadowtable.rulesets.sr6.magic.workings import Working
from shadowtable.rulesets.sr6.state import Character, Scene, World

action = Actions(Faculty.MAGIC)


def kept_by(caster: Character) -> dict[str, Effect]:
    return {sustaining.key_of(each): each for each in sustaining.kept_by(caster) if each.details.get("radius")}


def on_the_map(world: World) -> Iterator[tuple[Character, Effect, Area]]:
    """Each with its caster, and their effect for it."""
    for caster in world.characters.values() if world.map else ():
        for held in kept_by(caster).values():
            if spot := sustaining.spot_of(world, held):
                yield caster, held, Area(spot, spot, afflictions.number(held, "radius"))


def hazes(world: World) -> list[Haze]:
    placed = (each for each in on_the_map(world) if "placed" in each[1].details)
    return [Haze(str(held.details["title"]), area, caster.hidden) for caster, held, area in placed]


def ask_inside(scene: Scene, spell: Spell, radius: int) -> tuple[Area | None, list[Character]]:
    """Where it lies, if there is a map, and those whom the seat knows to be in it."""
    caster, others = scene.actor, cast_order.exposed(scene, spell)
    among = [caster, *others] if spell.barrier else [*others, caster]
    if cast_order.is_mapped(scene) and (aimed := area_forms.ask_aim(scene, caster, among)):
        area = area_forms.ask_spread(scene, aimed[0], radius, among)
        return area, [who for who, _line in area_forms.caught(scene, area, among)]
    label, usual = ("Behind it", [caster]) if spell.barrier else ("In the area, friends too", [])
    return None, scene.ask.characters("also", label, among, usual, required=False)


def reach_the_unseen(scene: Scene, working: Working, area: Area | None) -> None:
    """In secret, those in it whom a player does not know to be there."""
    if (near := area_forms.strays(scene, area, cast_order.exposed(scene, working.spell))) is not None:
        scene.schedule("stray-working", scene.actor, 0, upkeep=working.upkeep.id, **near)


@action("stray-working", "Area spell", by=By.QUEUE, topic="spell-areas")
def stray_working(scene: Scene) -> None:
    caster = scene.actor
    held = kept_by(caster).get(scene.ask.fixed("upkeep"))
    if working := held and Working.resumed(scene, caster, held):
        what = f"{caster.name}'s {working.spell.name}"
        scene.declare(f"{what} fills the area", audience=GM_ONLY)
        lurking = [each for each in cast_order.exposed(scene, working.spell) if each.hidden]
        working.take_in(stage.caught_unseen(scene, what, lurking))


@action(
    "shift-area",
    "Shift a spell's area",
    group=talent.MAGIC,
    offered=lambda _, who: kept_by(who),
    topic="spell-areas",
)
def shift_area(scene: Scene) -> None:
    world, caster = scene.world, scene.actor
    workings = {key: Working.resumed(scene, caster, held) for key, held in kept_by(caster).items()}
    key = scene.ask.one("area", "Spell", {key: each.title for key, each in workings.items() if each})
    working, radius = workings[key], afflictions.number(kept_by(caster)[key], "radius")
    assert working
    catches = working.spell.procedure is not Procedure.PLACE
    area, inside = ask_inside(scene, working.spell, radius) if catches else (None, [])
    scene.declare(f"{caster.name} shifts {working.title}", costs.actions(minors=1))
    scene.say(f"{working.title} moves to a new spot in sight.", verdict="Shifted")
    sustaining.note(scene, key, spot=sustaining.spot(world, area and area.aim))
    staying = {each.id for each in (area.holds(world, scene.everyone()) if area else inside)}
    for who in scene.everyone():
        if who.id not in staying:
            sustaining.release(scene, who, key)
    if catches:
        working.take_in(inside)
        reach_the_unseen(scene, working, area)


def on_moved(scene: Scene, who: Character) -> None:
    """They walk into and out of what nobody resists. No astral form gets past a mana barrier."""
    for caster, held, area in list(on_the_map(scene.now)):
        working = Working.resumed(scene, caster, held)
        if not working or working.spell.procedure is not Procedure.AREA:
            continue
        if working.spell.barrier == barriers.MANA and not who.tangible and who.id != caster.id:
            continue
        if area.holds(scene.now, [who]) and talent.reaches(caster, who, mana=working.spell.mana):
            working.take_in([who])
        else:
            sustaining.release(scene, who, working.upkeep.id)

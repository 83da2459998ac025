"""Getting about on the astral. A spirit on a map has its token, and a magician's stays with the body."""

from math import ceil, dist

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.clock import duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.system import astral
from shadowtable.geometry.shapes import Point
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.magic import areas, barriers, detection, sustaining, talent
from shadowtable.rulesets.sr6.magic.rules import ASTRAL_PACE, ASTRAL_RUSH
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import SIGHT

PACES = {
    str(ASTRAL_PACE): f"{ASTRAL_PACE} m a round",
    str(ASTRAL_RUSH): f"{ASTRAL_RUSH // 1000} km a round, seeing nothing",
}
FARTHEST = 20_000_000  # Halfway round the world.
RUSHING = Effect("rushing", "Flying blind", doing="fails all tests by sight", details={"fails": SIGHT})

action = Actions(Faculty.MAGIC)


def can_fly(world: World, who: Character) -> object:
    return who.effect(talent.PROJECTING) or (talent.is_astral(who) and not positions.place_of(world, who))


def metres_away(who: Character) -> int:
    form = statuses.away(who.effects)
    return afflictions.number(form, "metres") if form else 0


def time_for(metres: float, pace: int) -> str:
    return duration(ceil(metres / pace) * ROUND)


@action("fly", "Fly on the astral", group=talent.MAGIC, offered=can_fly, topic="astral")
def fly(scene: Scene) -> None:
    ask, world, actor, form = scene.ask, scene.world, scene.actor, statuses.away(scene.actor.effects)
    assert form
    place = ask.text("place", "Where to (optional)", most=60)
    body, was = positions.place_of(world, actor), metres_away(actor)
    if body and (point := map_forms.ask_point_if_any(scene)):
        metres, last = round(dist(body, point)), sustaining.spot_of(world, form)
        flown = round(dist(last, point)) if last else abs(metres - was)
    else:
        home = "the body" if form.key == talent.PROJECTING else "where it appeared"
        point, metres = None, ask.number("metres", f"To how many metres from {home}", 0, FARTHEST, was)
        flown = abs(metres - was)
    pace, turn = int(ask.one("pace", "Pace", PACES)), world.turn(actor)
    if turn and turn.moved:
        scene.disallow(f"{actor.name} has moved already in this round.")
    if turn and flown > pace:
        scene.disallow(f"That is {flown:,} m, and a round's flight at that pace is {pace:,} m.")
    ask.note("Walls are no bar to it. Earth and mana barriers are.")
    scene.declare(
        f"{actor.name} flies on the astral{place and f' to {place}'}", costs.actions(minors=1, fleeing=True)
    )
    scene.edit_turn(actor).moved = True
    if _is_barred(world, actor, point):
        scene.say(f"A mana barrier stops {actor.name}.", verdict="Stopped")
        return
    taken = "" if turn else f", which takes {time_for(flown, pace)}"
    scene.say(f"{actor.name} flies {flown:,} m{taken}.", verdict=f"{metres:,} m away", tone=Tone.EFFECT)
    away = ", ".join(filter(None, (place, f"{metres:,} m away" * bool(metres))))
    where: dict[str, int | str] = {
        "metres": metres,
        "spot": sustaining.spot(world, point),
        "on": away,
        astral.WHERE: away,
        astral.LEFT: "" if point else astral.left_behind(actor, form, metres, scene.everyone()),
    }
    row = world.settings.conditions[form.key]
    if form := scene.current(actor).effect(form.key):
        scene.affect(actor, statuses.at_level(row, replace(form, details={**form.details, **where}), 1))
    if turn and pace > ASTRAL_PACE:
        scene.affect(actor, replace(RUSHING, ends=scene.now.clock + ROUND))
    elif point:
        scene.schedule("scout", actor)


def _is_barred(world: World, who: Character, to: Point | None) -> bool:
    """By another's mana barrier, which they are behind or would fly into."""
    ahead = (held for _caster, held, area in areas.on_the_map(world) if to and area.covers(to))
    met = (*barriers.sheltering(who, barriers.MANA).values(), *ahead)
    return any(each.details.get("barrier") == barriers.MANA and each.source != who.id for each in met)


@action("scout", "A look round on the astral", by=By.QUEUE, topic="astral")
def scout(scene: Scene) -> None:
    world, form = scene.world, scene.actor.effect(talent.PROJECTING)
    if form and world.layout and (spot := sustaining.spot_of(world, form)):
        scene.declare(f"{scene.actor.name} looks round", audience=GM_ONLY)
        auras = [each for each in detection.strangers(scene) if not talent.is_lifeless(each)]
        seen = Area(spot, spot, ASTRAL_PACE).holds(world, auras) if world.layout.holds(spot) else []
        detection.offer(scene, "Astral sight", {each.id: detection.KIND for each in seen})

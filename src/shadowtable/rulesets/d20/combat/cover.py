"""Cover as a thing on the table: who is behind it, and what is left of it."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import MAX_NAME, Form
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.glimpses import everyone_as_last_seen
from shadowtable.engine.model.names import free_name
from shadowtable.engine.model.positions import unwatched
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience, Seat, sight_audience
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs, rules
from shadowtable.rulesets.d20.combat.rules import Grade
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, Cover, Scene, World

MOST = 100
SOFT, USUAL_MATERIAL = "soft", "medium"
_GRADES = {grade.value: grade.label.capitalize() for grade in Grade if grade is not Grade.NONE}

action = Actions(Faculty.DEFENCE)


def grade(settings: Settings, cover: Cover | None) -> Grade:
    return Grade.NONE if cover is None else cover.soft or rules.grade_at(settings, cover.hp)


def behind(world: World, who: Character) -> Cover | None:
    return world.covers.get(who.cover)


def hard_grade(world: World, who: Character) -> Grade:
    cover = behind(world, who)
    return Grade.NONE if cover is None or cover.soft else grade(world.settings, cover)


def is_deep(world: World, who: Character) -> bool:
    """Whether they have to pop out of it to attack."""
    return bool(who.cover) and hard_grade(world, who) in (Grade.THREE_QUARTERS, Grade.FULL)


def sheltered_by(world: World, key: str) -> list[Character]:
    return [each for each in world.characters.values() if each.cover == key]


def known(world: World, seat: Seat) -> dict[str, Cover]:
    return {key: each for key, each in world.covers.items() if seat.hears(audience_of(world, key))}


def audience_of(world: World, key: str) -> Audience:
    if not world.covers[key].secret:
        return EVERYONE
    seen = any(each.cover == key and not each.hidden for each in everyone_as_last_seen(world).values())
    return EVERYONE if seen else GM_ONLY


def describe(settings: Settings, cover: Cover) -> str:
    return f"{grade(settings, cover).label} cover, {'soft' if cover.soft else f'{cover.hp} HP'}"


def made_of(settings: Settings, material: str, size: Grade, name: str = "") -> Cover:
    if material == SOFT:
        return Cover(name or "Smoke", soft=size)
    row = settings.materials[material]
    stuff = row.about.partition(" or ")[0] or row.name
    return Cover(name or f"{stuff} cover", rules.cover_hp(settings, size), material)


def ask_material(ask: Form, settings: Settings, *, soft: bool) -> str:
    options = {key: f"{row.about or row.name} ({row.hardness})" for key, row in settings.materials.items()}
    return ask.one(
        "material", "Made of (Hardness)", options | ({SOFT: "Smoke or foliage"} if soft else {}), USUAL_MATERIAL
    )


def _ask_new(ask: Form, settings: Settings) -> Cover:
    size = Grade(ask.one("grade", "How much", _GRADES))
    material = ask_material(ask, settings, soft=True)
    return made_of(settings, material, size, ask.text("name", "Name (optional)", most=MAX_NAME))


def place(scene: Scene, cover: Cover) -> str:
    if len(scene.now.covers) >= MOST:
        raise InputError(f"A table holds at most {MOST} pieces of cover. Clear some away first.")
    key, others = scene.new_id(), (each.name for each in scene.now.covers.values() if not each.secret)
    scene.edit_world().covers = {**scene.now.covers, key: replace(cover, name=free_name(cover.name, others))}
    return key


def remove(scene: Scene, key: str) -> None:
    for who in sheltered_by(scene.now, key):
        scene.edit(who).cover = ""
    scene.edit_world().covers = {other: each for other, each in scene.now.covers.items() if other != key}


def damage(scene: Scene, key: str, amount: int) -> None:
    settings, cover = scene.now.settings, scene.now.covers.get(key)
    if cover is None or cover.soft:
        return
    audience = audience_of(scene.now, key)
    after = replace(cover, hp=rules.chipped(settings, cover.hp, cover.material, amount))
    # Those in sight behind it notice, even if they cannot see the attacker.
    noticing = [each for each in sheltered_by(scene.now, key) if not each.hidden]
    if after.hp:
        scene.edit_world().covers = {**scene.now.covers, key: after}
        worse = "is down to" if grade(settings, after) is not grade(settings, cover) else "is still"
        scene.say(
            f"{cover.name} loses {cover.hp - after.hp} HP, and {worse} {describe(settings, after)}.",
            *noticing,
            audience=audience,
            verdict="Hits the cover",
        )
    else:
        remove(scene, key)
        scene.say(f"{cover.name} is destroyed.", *noticing, audience=audience, verdict="Cover destroyed")


def can_take(world: World, who: Character) -> bool:
    return stats.of(world, who).speed > 0


@action("take-cover", "Take cover", group="Move", offered=can_take, topic="cover")
def take_cover(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    there = {key: each for key, each in known(world, scene.seat).items() if key != actor.cover}
    options = {key: f"{each.name} ({describe(world.settings, each)})" for key, each in there.items()}
    key = ask.one("which", "Behind", options | {"": "Something new"}) if there else ask.fixed("which")
    cover = there.get(key) or replace(_ask_new(ask, world.settings), secret=unwatched(world, actor))
    ask.note("It takes half of their movement.")
    title = f"{actor.name} takes {grade(world.settings, cover).label} cover"
    scene.declare(title, costs.movement(costs.half_speed(world, actor)), audience=sight_audience(actor))
    scene.edit(actor).cover = key if key in there else place(scene, cover)


@action("leave-cover", "Leave cover", group="Move", offered=behind, topic="cover")
def leave_cover(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} leaves cover")
    scene.edit(scene.actor).cover = ""


@action("add-cover", "Add cover", by=By.TABLE, group="Scene", topic="cover")
def add_cover(scene: Scene) -> None:
    cover = _ask_new(scene.ask, scene.world.settings)
    sheltered = scene.ask.characters("who", "Already behind it", scene.everyone(), required=False)
    secret = bool(sheltered) and all(unwatched(scene.world, each) for each in sheltered)
    scene.declare(
        f"{cover.name}: {describe(scene.world.settings, cover)}", audience=GM_ONLY if secret else EVERYONE
    )
    key = place(scene, replace(cover, secret=secret))
    for who in sheltered:
        scene.edit(who).cover = key


@action("edit-cover", "Edit cover", by=By.TABLE, offered=lambda world, _: world.covers, topic="cover")
def edit_cover(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    key = ask.aimed("which", "Cover", {key: each.name for key, each in world.covers.items()})
    cover = world.covers[key]
    if not cover.soft:
        cover = replace(cover, hp=ask.number("hp", "HP", 0, 1000, cover.hp))
    sheltered = ask.characters("who", "Behind it", scene.everyone(), sheltered_by(world, key), required=False)
    gone = ask.switch("gone", "Take it off the table") or grade(world.settings, cover) is Grade.NONE
    scene.declare(
        f"{cover.name}: {'gone' if gone else describe(world.settings, cover)}", audience=audience_of(world, key)
    )
    remove(scene, key)
    if not gone:
        scene.edit_world().covers = {**world.covers, key: cover}
        for who in sheltered:
            scene.edit(who).cover = key


@action("clear-cover", "Clear cover away", by=By.TABLE, group="Scene", offered=lambda world, _: world.covers)
def clear_cover(scene: Scene) -> None:
    seen = max(audience_of(scene.world, key) for key in scene.world.covers)
    scene.declare("All cover is cleared away", audience=seen)
    for key in scene.world.covers:
        remove(scene, key)

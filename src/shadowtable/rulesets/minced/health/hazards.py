"""Harm that nobody rolls to deal: damage, falls, fire, exertion, hunger and weather."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import listed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import blows
from shadowtable.rulesets.minced.core import pools, rolling
from shadowtable.rulesets.minced.health import elements, fatigue, injury, rules
from shadowtable.rulesets.minced.health.elements import Harmful
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Damage, Element

HEALTH = "Health"
SOURCES = {
    **{kind.value: kind.capitalize() for kind in Damage},
    "acid": "Acid",
    "cold": "Cold",
    "electric": "Electricity",
    "fire": "A weapon's fire",
    "spell-fire": "Magical fire",
    "flames": "Standing in a fire",
    "poison": "Poison",
}
POISONER = 2

action = Actions(Faculty.LIFE)


def can_be_hurt(_world: World, actor: Character) -> bool:
    return stats.tangible(actor)


@action("damage", "Take damage", group=HEALTH, offered=can_be_hurt, topic="damage")
def damage(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    amount = ask.number("amount", "Damage, before Armor and resistance", 1, 1000, 5)
    kind = ask.one("kind", "Kind", SOURCES)
    source = _ask_source(scene, kind, amount)
    if kind in (Damage.MAGICAL, "spell-fire") and actor.effect(stats.PROJECTING):
        source = source._replace(astral=blows.ask_astral(scene, actor))
    net = ask.number("net", "The attack's net successes", 1, 30, 1) if kind == "fire" else 1
    scene.declare(f"{actor.name} takes damage: {SOURCES[kind].lower()}")
    if kind == "flames":
        elements.scorch(scene, actor, amount)
    else:
        elements.land(scene, actor, source, source.damage, net)


def _ask_source(scene: Scene, kind: str, amount: int) -> Harmful:
    if kind == "poison":
        known = [
            each.name for each in scene.everyone() if each.build.quality("poisoner") and scene.seat.reads(each)
        ]
        stronger = bool(known) and scene.ask.switch(
            "poisoner", f"Poisoner: the work of {' or '.join(known)} (+2)"
        )
        return Harmful(amount + POISONER * stronger, Damage.PURE)
    if kind == "spell-fire":
        return Harmful(amount, element=Element.FIRE, force=scene.ask.number("force", "Force", 1, 30, 4))
    if kind in list(Element):
        return blows.ask_brittle(scene, Harmful(amount, element=Element(kind)))
    return Harmful(amount, Damage.PHYSICAL if kind == "flames" else Damage(kind))


@action("fall", "Fall", group=HEALTH, offered=can_be_hurt, topic="falling")
def fall(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    feet = scene.ask.number("feet", "Feet", 1, 50_000, 30)
    pool = rolling.ask_modifiers(scene, pools.skill(world, actor, "freefall").titled("Freefall", "falling"))
    if feet > world.settings.safe_fall:
        rolling.show(scene, pool)
    scene.declare(f"{actor.name} falls {feet:,} feet")
    play = scene.play(world.settings, freefall=pool.roller())
    if raw := rules.fall(play, feet, stats.value(world, actor, "body"), pool.check):
        injury.hurt(scene, actor, raw, Damage.PHYSICAL)
    else:
        scene.say(f"{actor.name} lands unharmed.", verdict="Lands unharmed", tone=Tone.GOOD)


@action("tire", "Take fatigue", group=HEALTH, offered=lambda _, actor: actor.kind.living, topic="fatigue")
def tire(scene: Scene) -> None:
    stages = scene.ask.scale("stages", "Stages", range(1, 4), 1)
    scene.declare(f"{scene.actor.name} tires")
    fatigue.tire(scene, scene.actor, "exertion", stages)


@action("hardship", "Hunger and weather", by=By.TABLE, group="Scene", topic="fatigue")
def hardship(scene: Scene) -> None:
    ask, rows = scene.ask, scene.world.settings.hardships
    living = [each for each in scene.everyone() if each.kind.living and not each.dead]
    who = ask.characters("who", "Who", living, scene.party())
    already = (key for each in who for key in each.hardships)
    chosen = ask.many("hardships", "From now on", {key: row.name for key, row in rows.items()}, already)
    ask.note("Fatigue builds as time passes. Untick a hardship to end it.")
    scene.declare(
        f"Hardship: {listed(rows[key].name.lower() for key in chosen)}" if chosen else "The hardship ends",
        about=stats.if_all_hidden(who),
    )
    for character in who:
        for key in character.hardships:
            if key not in chosen:
                scene.unschedule("hardship-bites", character, hardship=key)
        for key in chosen:
            if key not in character.hardships:
                scene.schedule("hardship-bites", character, rows[key].first_minutes * MINUTE, hardship=key)
        scene.edit(character).hardships = tuple(chosen)


@action("hardship-bites", "Hardship", by=By.QUEUE, topic="fatigue")
def hardship_bites(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    row = world.settings.hardships[scene.ask.fixed("hardship")]
    if actor.dead or row.key not in actor.hardships:
        return
    scene.declare(f"{actor.name}: {row.name.lower()}")
    survival = pools.skill(world, actor, "survival")
    if row.survival and rolling.roll(scene, survival, unasked=True) >= row.survival:
        scene.say(f"{actor.name} bears it.", verdict="Bears it", tone=Tone.GOOD)
    else:
        fatigue.tire(scene, actor, row.key)
    scene.schedule("hardship-bites", actor, max(1, row.every_minutes) * MINUTE, hardship=row.key)

"""What a detection spell finds. Nobody hidden is found unless the GM says so."""

from collections.abc import Iterable
from math import dist

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.positions import place_of
from shadowtable.engine.model.seats import GM_ONLY, in_sight, numbers_audience
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs
from shadowtable.rulesets.sr2.core import planes
from shadowtable.rulesets.sr2.magic.state import spells_on
from shadowtable.rulesets.sr2.magic.tables import Does, Sense, Spell
from shadowtable.rulesets.sr2.magic.talent import MAGIC
from shadowtable.rulesets.sr2.state import Character, Scene, World

TOPIC = "detection"
THINGS = ("guns", "melee weapons", "explosives", "cyberware", "vehicles")
action = Actions(Faculty.MIND)


def ask_sought(scene: Scene, spell: Spell) -> str:
    """What the spell is to find, where its caster names that."""
    settings = scene.world.settings
    if spell.senses is Sense.PERSON:
        return scene.ask.text("sought", "Whom it seeks, by name", "a stranger", required=True, most=60)
    if spell.senses is Sense.KIND:
        kinds = [row.name for row in (*settings.metatypes.values(), *settings.critters.values())]
        return scene.ask.one("sought", "It seeks", {each: each for each in (*kinds, "Spirit")})
    if spell.senses is Sense.THINGS:
        return scene.ask.one("sought", "It seeks", {each: each.capitalize() for each in THINGS})
    return ""


def _kind(world: World, who: Character) -> str:
    own = stats.of(world, who)
    return "Spirit" if who.build.spirit else (own.critter or world.settings.metatypes[who.build.metatype]).name


def _things(world: World, who: Character) -> list[str]:
    own, build = stats.of(world, who), who.build
    blades = [pick for pick in build.picked("weapons") if not world.settings.row(pick).modes]
    bombs = build.picked("grenades") or build.picked("explosives")
    owned = (arms.guns(own), blades, bombs, build.picked("ware"), build.vehicle)
    return [thing for thing, has in zip(THINGS, owned, strict=True) if has]


def _answers_to(world: World, seer: Character, spell: Effect, other: Character) -> bool:
    sought, living = str(spell.details["choice"]), planes.has_aura(other)
    match Sense(str(spell.details["senses"])):
        case Sense.ENEMIES:
            return living and other.opposes(seer) and not stats.is_out(other)
        case Sense.LIFE:
            return living and not other.stands_with(seer)
        case Sense.PERSON:
            return living and sought.casefold() in other.name.casefold()
        case Sense.KIND:
            return living and _kind(world, other) == sought
        case Sense.THINGS:
            return not other.stands_with(seer) and sought in _things(world, other)
        case Sense.PLACE:  # Those in sight need no spell.
            return other.hidden and other.exposed


def _apart(world: World, seer: Character, other: Character) -> int | None:
    """In metres, if a map says."""
    here, there = place_of(world, seer), place_of(world, other)
    return round(dist(here, there)) if here and there else None


def look(scene: Scene, seer: Character, spell: Effect) -> None:
    world, reach = scene.world, int(spell.details["amount"])
    apart = {each.id: _apart(world, seer, each) for each in scene.everyone() if each.id != seer.id}
    near = (scene.character(key) for key, metres in apart.items() if (metres or 0) <= reach)
    found = [each for each in near if _answers_to(world, seer, spell, each)]
    told = numbers_audience(seer)
    if known := found if seer.npc else in_sight(found):
        names = listed(each.name + f" ({apart[each.id]} m)" * bool(apart[each.id]) for each in known)
        news = f"{spell.name} finds {names}{'' if world.map else f', if within {reach} m'}."
        scene.say(news, *known, seer, audience=told, verdict=f"Senses {len(known)}", tone=Tone.GOOD)
    else:
        scene.say(f"The GM says what {spell.name} finds within {reach} m.", seer, audience=told)
    ask_about_the_hidden(scene, seer, spell.name, found, reach)


def held(_world: World, who: Character) -> dict[str, Effect]:
    return {each.key: each for each in spells_on(who, Does.SENSE)}


@action("detect", "Sense with a spell", group=MAGIC, offered=held, topic=TOPIC)
def detect(scene: Scene) -> None:
    actor, spells = scene.actor, held(scene.world, scene.actor)
    spell = spells[scene.ask.one("spell", "Spell", {key: each.name for key, each in spells.items()})]
    scene.ask.note(spell.doing)
    title = f"{actor.name} senses with {spell.name}"
    scene.declare(title, costs.takes(costs.SIMPLE), audience=numbers_audience(actor))
    look(scene, actor, spell)


def ask_about_the_hidden(
    scene: Scene, seer: Character, means: str, among: Iterable[Character], reach: int = 0
) -> None:
    """In an action of its own, so that the players cannot tell whether there was anything to ask."""
    if not seer.npc and (hidden := ",".join(each.id for each in among if each.hidden)):
        scene.schedule("sense-hidden", seer, who=hidden, means=means, reach=f", within {reach} m" * bool(reach))


@action("sense-hidden", "Someone hidden may be sensed", by=By.QUEUE, topic=TOPIC, quiet=True)
def sense_hidden(scene: Scene) -> None:
    seer, sent = scene.actor, scene.ask.fixed
    keys, means, reach = sent("who").split(","), sent("means"), sent("reach")
    scene.declare(f"What {seer.name} senses of the hidden", audience=GM_ONLY)
    left = {each.id: each.name for each in scene.everyone() if each.id in keys and each.hidden}
    found: list[str] = []
    while left:
        options = {"": "Nobody else" if found else "Nobody"} | left
        if not (key := scene.choose(None, f"Whom does {seer.name} find by {means}{reach}?", options, "")):
            break
        scene.edit(scene.character(key)).hidden = False
        found.append(key)
        del left[key]
    if found:
        scene.schedule("sensed", seer, who=",".join(found), means=means)


@action("sensed", "Someone is sensed", by=By.QUEUE, topic=TOPIC)
def sensed(scene: Scene) -> None:
    keys, means = scene.ask.fixed("who").split(","), scene.ask.fixed("means")
    scene.declare(f"{scene.actor.name} senses something")
    if found := [each for each in scene.everyone() if each.id in keys]:
        news = f"{means} finds {listed(each.name for each in found)}."
        scene.say(news, *found, verdict=f"Senses {len(found)} more", tone=Tone.GOOD)

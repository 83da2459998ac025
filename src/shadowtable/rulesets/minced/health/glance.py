"""A character in one line."""

from collections.abc import Iterator

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Glance, Track
from shadowtable.engine.text import with_roles
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind, Talent
from shadowtable.rulesets.minced.health import fatigue, injury
from shadowtable.rulesets.minced.health.hindrances import can, hindrances
from shadowtable.rulesets.minced.state import Character, World

LONGEST_TRACK = 12


def glance(world: World, character: Character) -> Glance:
    out = stats.is_out(world, character)
    exposed = character.kind.living and not (out or can(world, character, Faculty.DEFENCE))
    return Glance(
        _summary(world, character),
        _state(world, character, out=out),
        out=out,
        dead=character.dead,
        passive=character.kind is Kind.BARRIER or character.rig.off,
        tracks=tuple(_tracks(world, character)),
        penalty="Cannot dodge" if exposed else "",
    )


def _tracks(world: World, character: Character) -> Iterator[Track]:
    harm = character.harm
    if stats.tangible(character):
        yield Track("hp", "HP", stats.hp_left(world, character), stats.value(world, character, "hp"), bar=True)
    if not character.kind.living:
        return
    most = stats.value(world, character, "knockout") + stats.value(world, character, "pain")
    yield Track(
        "wound", "Wound", min(most, harm.wound), most, note=str(harm.wound) if harm.wound > most else ""
    )
    if harm.stun:
        most = stats.value(world, character, "stun_threshold") + 1
        yield Track("stun", "Stun", min(most, harm.stun), most, tone="stun", bar=most > LONGEST_TRACK)
    if stage := stats.fatigue(world, character):
        yield Track("fatigue", "Fatigue", min(stats.MAJOR, stage), stats.MAJOR, tone="stun")
    if character.playable and (edge := stats.value(world, character, "edge")):
        yield Track("edge", "Edge", stats.edge_left(world, character), edge, tone="luck")


def _summary(world: World, character: Character) -> str:
    build = character.build
    if build.kind is not Kind.PERSON:
        return "IC" if build.kind is Kind.IC else build.kind.capitalize()
    metatype = world.settings.metatypes[build.metatype or "human"].name
    aspect = world.settings.aspects.get(build.aspect) if build.talent is Talent.ASPECTED else None
    calling = aspect.name.lower() if aspect else "" if build.talent is Talent.MUNDANE else build.talent
    deck = build.picked("decks") or build.has("gear", "cyberdeck")
    return with_roles(metatype, calling, decker=deck, rigger=build.has("ware", "control-rig"))


def _state(world: World, character: Character, *, out: bool) -> str:
    if out:
        return hindrances(world, character)[0].state
    hurt = "wounded" if character.harm.wound else "hurt" if character.harm.hp_lost else ""
    stage = stats.fatigue(world, character)
    words = (injury.injury(world, character) or hurt, fatigue.stage_name(stage) if stage else "")
    return ", ".join(filter(None, words)).capitalize()

"""Hiding: on foot, on the astral plane, or among the signals."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, numbers_audience
from shadowtable.engine.text import signed
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.building.rules import cyberlimbs
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import cover, planes, pools, rolling
from shadowtable.rulesets.x07.core.cover import STEALTHS, Realm
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.health.hindrances import ASTRAL
from shadowtable.rulesets.x07.state import Character, Scene, World

GROUP, TOPIC = "Legwork", "stealth"
SPOTTED = "spotted"
EFFECTS = (SPOTTED, *(key for realm in STEALTHS for key in realm.effects))
PLACES = {Realm.PHYSICAL: "In the flesh", Realm.MATRIX: "Matrix and drone signals", Realm.ASTRAL: "Astral"}

action = Actions(Faculty.MIND)


def stealth_pool(world: World, who: Character, realm: Realm, *, moving: bool = True) -> Pool:
    pool = pools.skill(world, who, "stealth", topic=TOPIC)
    if realm is not Realm.PHYSICAL:
        metatype = world.settings.metatypes[who.build.metatype].name if who.build.metatype else ""
        return pool.ignoring(metatype, "only in the flesh")
    return pool.harder("Moving cyberlimbs", int(moving and cyberlimbs(world.settings, who.build) > 0))


def take_cover(scene: Scene, who: Character, realm: Realm, hits: int, *, secret: bool) -> None:
    effect = cover.stealth_effect(realm, hits, hits)
    scene.lift(who, *([realm.secret_effect] if secret else realm.effects))
    if secret and (hits or who.effect(realm.effect)):
        scene.affect(who, replace(effect, key=realm.secret_effect, secret=True))
    elif hits:
        scene.affect(who, effect)
    news = f"is {signed(hits)} harder to detect" if hits else "finds no cover"
    scene.say(
        f"{who.name} {news}.",
        who,
        audience=numbers_audience(who),
        verdict=f"Cover {hits}" if hits else "No cover",
        tone=Tone.GOOD if hits else Tone.PLAIN,
    )


def _can_hide(_world: World, actor: Character) -> bool:
    return actor.kind is not Kind.IC


@action("sneak", "Hide or sneak", group=GROUP, offered=_can_hide, topic=TOPIC)
def sneak(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    places = {realm.value: PLACES[realm] for realm in _realms(actor)}
    realm = Realm(ask.one("realm", "Where", places, cover.at_stake(world, actor)[0]))
    limbs = realm is Realm.PHYSICAL and cyberlimbs(world.settings, actor.build)
    pool = stealth_pool(world, actor, realm, moving=bool(limbs) and not ask.switch("still", "Keeps still"))
    pool = pool.harder("Difficulty", rolling.ask_harder(scene, "Easier or harder", range(-2, 5)))
    pool = rolling.circumstances(scene, ())(pool)
    secret = scene.seat.gm and ask.switch("secret", "In secret")
    again = realm is Realm.PHYSICAL and actor.effect(SPOTTED)
    if again:
        ask.note("They know that you are here, which makes you at least 3 easier to find.")
    rolling.show(scene, pool)
    scene.ask.verb = "Mask the signal" if realm is Realm.MATRIX else "Hide"
    scene.declare(
        f"{actor.name} {'masks their signal' if realm is Realm.MATRIX else 'hides'}{' again' if again else ''}",
        costs.primary("hiding"),
        audience=GM_ONLY if secret else EVERYONE,
    )
    take_cover(scene, actor, realm, rolling.roll(scene, pool), secret=secret)


def is_hiding(_world: World, actor: Character) -> bool:
    return any(actor.effect(realm.effect) for realm in STEALTHS)


@action("stop-hiding", "Stop sneaking", group=GROUP, offered=is_hiding, topic=TOPIC)
def stop_hiding(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} stops sneaking")
    scene.lift(scene.actor, *EFFECTS)


def _realms(who: Character) -> list[Realm]:
    if who.effect(ASTRAL):
        return [Realm.ASTRAL]
    astral = planes.born_dual(who) or who.build.is_magician or who.build.has("powers", "astral-perception")
    possible = {Realm.PHYSICAL: True, Realm.MATRIX: who.kind.living, Realm.ASTRAL: astral}
    return [realm for realm, open_to_them in possible.items() if open_to_them]

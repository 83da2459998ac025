"""Perception against whoever would rather not be noticed: guards, patrols and cameras."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, to_name
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import arms, costs
from shadowtable.rulesets.x07.core import cover, hiding, pools, rolling, sight
from shadowtable.rulesets.x07.core.cover import Realm
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.core.stealth import GROUP, SPOTTED
from shadowtable.rulesets.x07.legwork import signature
from shadowtable.rulesets.x07.legwork.people import LEVELS, stranger
from shadowtable.rulesets.x07.legwork.scales import ask_step
from shadowtable.rulesets.x07.legwork.tables import Step
from shadowtable.rulesets.x07.state import Character, Scene
from shadowtable.rulesets.x07.vocabulary import SENSES

TOPIC = "noticing"
LOOKS_FOR = {
    Realm.PHYSICAL: "Someone there",
    Realm.SOCIAL: "Someone out of place",
    Realm.MATRIX: "A signal",
    Realm.ASTRAL: "An aura",
}
TESTS = {Realm.SOCIAL: "perception.social", Realm.MATRIX: "perception.matrix", Realm.ASTRAL: "perception.magic"}
CONDITIONS = {
    "distance": "Distance",
    "movement": "Movement",
    "attention": "The observer is",
    "crowd": "Crowd",
    "weather": "Light and weather",
    "searching": "Searching",
}
ALWAYS = 6
PATROLS = {str(ALWAYS): "Always", "1": "On a 1"} | {str(n): f"On 1–{n}" for n in range(2, ALWAYS)}
MOST_MINUTES = 30

action = Actions()


@dataclass(frozen=True)
class Quarry:
    """Someone or something to be noticed."""

    who: Character
    name: str
    parts: Sequence[Part]
    in_person: bool = True

    @property
    def harder(self) -> int:
        return sum(part.amount for part in self.parts)


@action("notice", "Who notices?", by=By.TABLE, group=GROUP, topic=TOPIC)
def notice(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    realm = Realm(ask.one("realm", "Noticing", {realm.value: text for realm, text in LOOKS_FOR.items()}))
    things = [each for each in scene.everyone() if each.kind not in (Kind.IC, Kind.STRUCTURE)]
    sneaking = [each for each in things if cover.best(world, each, realm) or cover.rolled(each, realm)]
    targets = ask.characters("who", "Whom", things, sneaking or scene.party())
    observers = _observers(scene, realm, targets)
    looks_on = int(ask.one("patrol", "They look, on a die each minute", PATROLS))
    minutes = ask.number("minutes", "Minutes", 1, MOST_MINUTES, 1)
    test, sense = _test(scene, realm)
    steps = _conditions(scene, realm, targets)
    quarries = _quarries(scene, realm, sense, targets, steps)
    other = rolling.circumstances(scene)
    secret = ask.switch("secret", "In secret, changing nothing")
    looking = [other(_pool(scene, each, test, sense, steps)) for each in observers]
    for pool in looking[:1] if quarries else ():
        rolling.show(scene, _against(pool, quarries))
    lookouts = to_name(observers)
    # Players know of it if they could: of someone in sight who is looked for, or from a roll of their own.
    sought = [] if any(not each.npc for each in observers) else to_name(targets)
    scene.declare("Who notices?", about=[*lookouts, *sought], audience=GM_ONLY if secret else EVERYONE)
    for minute in range(1, minutes + 1):
        if looks_on < ALWAYS and not _patrol_looks(scene, looks_on):
            continue
        found = scene.each(looking, lambda pool: _look(scene, pool, quarries, realm, secret=secret))
        # A hidden observer who has noticed looks no more, and the others go on as if nothing had happened.
        looking = [pool for pool, noticed in zip(looking, found, strict=True) if not noticed]
        if {each.id for each in lookouts} - {pool.who.id for pool in looking}:
            if minutes > 1:
                scene.say(f"That is in minute {minute}.")
            return
    scene.say(
        f"Nothing is noticed in {minutes} minutes." if minutes > 1 else "Nothing is noticed.",
        verdict="Nothing noticed",
    )


def _observers(scene: Scene, realm: Realm, targets: Sequence[Character]) -> list[Character]:
    ask, sought = scene.ask, {each.id for each in targets}
    able = [each for each in scene.everyone() if costs.able(scene.world, each) and each.id not in sought]
    sides = {each.side for each in targets}
    likely = (each for each in able if each.side not in sides and each.kind.living and not each.hidden)
    if observers := ask.characters("observers", "Who looks", able, likely, required=False) if able else []:
        return observers
    if realm is Realm.MATRIX:
        return [stranger("A camera", ask.scale("system", "Or a camera of System", range(1, 7), 2), Kind.IC)]
    return [stranger("A guard", ask.scale("level", "Or a guard of level", LEVELS, 4))]


def _test(scene: Scene, realm: Realm) -> tuple[str, str]:
    if realm is Realm.PHYSICAL:
        return "perception", scene.ask.one(
            "sense", "Sense", {key: text.capitalize() for key, text in SENSES.items()}
        )
    if realm is Realm.SOCIAL and scene.ask.switch("gross", "It is plain to see: will they tolerate it?"):
        return "defiance", ""
    return TESTS[realm], ""


def _conditions(scene: Scene, realm: Realm, targets: Sequence[Character]) -> list[Step]:
    if realm in (Realm.SOCIAL, Realm.MATRIX):
        return []
    ask, table = scene.ask, scene.world.settings.sightings
    with ask.folded("Distance, light and attention"):
        steps = [ask_step(ask, table, category, label) for category, label in CONDITIONS.items()]
    if any(each.effect(SPOTTED) for each in targets):
        steps.append(ask_step(ask, table, "again", "Whoever was spotted before is", "known"))
    return steps


def _quarries(
    scene: Scene, realm: Realm, sense: str, targets: Sequence[Character], steps: Sequence[Step]
) -> list[Quarry]:
    world = scene.world
    beamed = realm is Realm.MATRIX and any(signature.is_beamed(world, each) for each in targets)
    if beamed and not scene.ask.switch("in_beam", "The observer sits in the directional beam"):
        targets = [each for each in targets if not signature.is_beamed(world, each)]
    by_category = {step.category: step for step in steps}
    again, movement = by_category.get("again"), by_category.get("movement")
    quarries = []
    for who in targets:
        # Mechanical movement is the same modifier as fast movement, so it counts only once.
        moving = movement is not None and not movement.harder
        parts = list(signature.of_character(world, who, realm, sense, moving=moving))
        parts += [Part(again.name, again.harder)] if again and who.effect(SPOTTED) else []
        quarries.append(Quarry(who, who.name, parts))
    return [_weapon_instead(scene, quarries[0])] if realm is Realm.PHYSICAL and len(quarries) == 1 else quarries


def _weapon_instead(scene: Scene, person: Quarry) -> Quarry:
    ask, who, settings = scene.ask, person.who, scene.world.settings
    weapons = {each.key: each for each in arms.weapons(scene.world, who)}
    options = {"": who.name} | {key: each.name for key, each in weapons.items()} | {"item": "Another item"}
    with ask.folded("A weapon or an item"):
        chosen = ask.one("what", "What is noticed", options)
        if not chosen:
            return person
        if chosen == "item":
            size = ask.row("size", "Size", settings.detectability.values(), "small").key
            return Quarry(
                who, f"what {who.name} carries", list(signature.of_carried(settings, who, size)), False
            )
        weapon = weapons[chosen]
        carried = {"carried": "Carried"} if weapon.size in settings.detectability else {}
        state = ask.one(
            "state", "It is", carried | {"wielder": "In use, at the wielder", "impact": "In use, at the target"}
        )
    name, noise = f"{who.name}'s {weapon.name.lower()}", signature.noise_of(settings, weapon)
    if state == "carried":
        return Quarry(who, name, list(signature.of_carried(settings, who, weapon.size)), False)
    if state == "impact":
        return Quarry(who, f"the impact of {name}", [Part(noise.name, noise.impact)], False)
    return replace(person, parts=[*person.parts, Part(noise.name, noise.wielder)])


def _pool(scene: Scene, observer: Character, test: str, sense: str, steps: Iterable[Step]) -> Pool:
    pool = pools.skill(scene.world, observer, test, [sense], topic=TOPIC)
    for step in steps:
        pool = pool.harder(step.name, step.harder * (step.category != "again"))
        if step.category == "weather" and sense == "sight":
            pool = sight.through_darkness(scene.world, pool, observer, step.harder)
    return pool


def _against(pool: Pool, quarries: Sequence[Quarry]) -> Pool:
    """One roll serves for all: it is made against whoever is easiest to notice."""
    easiest = min(quarries, key=lambda each: each.harder)
    parts = (
        replace(part, amount=int(part.amount), secret=part.secret or easiest.who.npc) for part in easiest.parts
    )
    return replace(pool, limit=pool.limit.including(part for part in parts if part.amount))


def _patrol_looks(scene: Scene, looks_on: int) -> bool:
    roller = Roller(
        None,
        "Patrol",
        verdict=lambda face: "looks" if face <= looks_on else "passes by",
        secret=True,
        topic="patrols",
    )
    return scene.roll(roller, total(1)) <= looks_on


def _look(scene: Scene, pool: Pool, quarries: Sequence[Quarry], realm: Realm, *, secret: bool) -> bool:
    if not quarries:
        return False
    rolled = _against(pool, quarries)
    successes = scene.roll(rolled.roller(secret=secret), rolled.check.roll(pool.settings))
    noticed = [each for each in quarries if pool.check.harder(each.harder).hits(successes)]
    for each in () if secret or pool.who.hidden else noticed:
        _give_away(scene, each, realm)
    for group in hiding.apart([scene.current(each.who) for each in noticed]):
        keys = {each.id for each in group}
        names = listed(each.name for each in noticed if each.who.id in keys)
        verdicts = {
            Realm.SOCIAL: f"finds {names} out of place",
            Realm.MATRIX: f"picks up the signal of {names}",
        }
        scene.say(
            f"{pool.who.name} {verdicts.get(realm, f'notices {names}')}.",
            pool.who,
            *group,
            verdict="Noticed",
            tone=Tone.EFFECT,
        )
    return bool(noticed)


def _give_away(scene: Scene, quarry: Quarry, realm: Realm) -> None:
    who = quarry.who
    if not quarry.in_person:
        return
    scene.edit(who).hidden = False
    if realm is Realm.SOCIAL:
        scrutiny = scene.now.scrutiny
        covers = {key: value for key, value in scrutiny.covers.items() if key != who.id}
        scene.edit_world().scrutiny = replace(scrutiny, covers=covers)
        return
    scene.lift(who, *realm.effects)
    if realm is not Realm.MATRIX:
        scene.affect(who, scene.now.settings.legwork_conditions[SPOTTED].effect())

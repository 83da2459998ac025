"""Keeping spells up.

A casting leaves one effect on its caster, the burden, and one on each subject. They share its id.
"""

from collections.abc import Iterator

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectLifted, TimePassed
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.magic import foci
from shadowtable.rulesets.sr2.magic.state import SUSTAINING
from shadowtable.rulesets.sr2.magic.tables import Does, Serves, Spell
from shadowtable.rulesets.sr2.magic.talent import MAGIC
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import TARGET

CASTING = "casting"
LOCKED = "locked"

action = Actions(Faculty.MIND)


def burdens(who: Character) -> list[Effect]:
    return [effect for effect in who.effects if effect.key.startswith(SUSTAINING)]


def held(who: Character) -> list[Effect]:
    """Those that they keep up themselves, and not by a lock or an elemental."""
    return [effect for effect in burdens(who) if effect.kept_up]


def _subjects(world: World, burden: Effect) -> Iterator[tuple[Character, Effect]]:
    for who in world.characters.values():
        for effect in who.effects:
            if effect.details.get(CASTING) == burden.key:
                yield who, effect


def kept_on(world: World, caster: Character, does: Does) -> dict[str, Effect]:
    """Their spells of one kind, by the id of the subject."""
    subjects = (each for burden in burdens(caster) for each in _subjects(world, burden))
    return {who.id: effect for who, effect in subjects if effect.details.get("does") == does}


def key_of(scene: Scene) -> str:
    """Of the burden that this action leaves."""
    return SUSTAINING + scene.id


def sustain(scene: Scene, spell: Spell, doing: str = "", *, exclusive: bool = False) -> None:
    """Burden the actor, if the spell has taken hold of anyone, or is `doing` something by itself."""
    caster = scene.actor
    harder = 0 if caster.build.spirit else scene.world.settings.sustaining_target
    burden = Effect(
        key_of(scene),
        f"Sustaining {spell.name}",
        (Modifier("tests", harder, TARGET),) if harder else (),
        source=caster.id,
        kept_up=True,
        about=spell.about,
        doing="" if caster.npc else doing,
        details={"spell": spell.name, "category": spell.category, "alone": int(bool(doing))},
    )
    if doing or any(_subjects(scene.now, burden)):
        scene.affect(caster, replace(burden, details={**burden.details, "exclusive": int(exclusive)}))
    relieve(scene)


def relieve(scene: Scene) -> None:
    """Unburden those whose spell is no longer on anyone."""
    for who in scene.now.characters.values():
        for burden in burdens(who):
            if not (burden.details.get("alone") or any(_subjects(scene.now, burden))):
                scene.lift(who, burden.key)


def drop(scene: Scene, caster: Character, burden: Effect) -> None:
    for subject, effect in _subjects(scene.now, burden):
        scene.lift(subject, effect.key)
        scene.say(f"{subject.name}: {effect.name} ends.", subject)
    scene.lift(caster, burden.key)


def lifted(scene: Scene, event: EffectLifted) -> None:
    """A spell and its burden end together, whichever of them the GM lifts."""
    if event.effect.key.startswith(SUSTAINING):
        drop(scene, scene.now.characters[event.who], event.effect)
    relieve(scene)


def part(scene: Scene, who: Character) -> None:
    """Someone who leaves the table takes no spell along, and leaves none behind."""
    for burden in burdens(who):
        drop(scene, who, burden)
    scene.lift(who, *(effect.key for effect in who.effects if CASTING in effect.details))
    relieve(scene)


def lapse(scene: Scene, passed: TimePassed) -> None:
    """Nobody keeps a spell up in their sleep."""
    if passed.length >= (HOUR if passed.activity == "rest" else DAY):
        for who in scene.everyone():
            for burden in held(scene.current(who)):
                drop(scene, who, burden)


def hand_over(scene: Scene, burden: Effect, name: str, ends: int | None = None) -> None:
    """Something else keeps it up from now on: a spell lock, or until `ends`, an elemental."""
    for subject, effect in _subjects(scene.now, burden):
        scene.affect(subject, replace(effect, kept_up=False, ends=ends))
    details = {**burden.details, LOCKED: int(ends is None)}
    scene.affect(
        scene.actor, replace(burden, name=name, modifiers=(), kept_up=False, ends=ends, details=details)
    )


def locked(who: Character) -> list[Effect]:
    return [each for each in burdens(who) if each.details.get(LOCKED)]


def free_locks(world: World, who: Character) -> int:
    return foci.rating(stats.of(world, who), Serves.LOCK) - len(locked(who))


def ask_burden(scene: Scene, among: list[Effect]) -> Effect:
    by_key = {each.key: each for each in among}
    return by_key[scene.ask.one("held", "Spell", {key: each.name for key, each in by_key.items()})]


@action("drop-spell", "Drop a spell", group=MAGIC, offered=lambda _, who: burdens(who), topic="sustaining")
def drop_spell(scene: Scene) -> None:
    actor, burden = scene.actor, ask_burden(scene, burdens(scene.actor))
    scene.ask.note("This takes no action.")
    scene.declare(f"{actor.name} drops {burden.details['spell']}")
    drop(scene, actor, burden)


def _can_lock(world: World, who: Character) -> bool:
    return bool(held(who)) and free_locks(world, who) > 0


@action("lock-spell", "Lock a spell", group=MAGIC, offered=_can_lock, topic="foci")
def lock_spell(scene: Scene) -> None:
    actor, burden = scene.actor, ask_burden(scene, held(scene.actor))
    name = burden.details["spell"]
    scene.declare(f"{actor.name} sets {name} in a spell lock")
    hand_over(scene, burden, f"Locked: {name}")
    scene.say(f"The lock keeps {name} up, even in sleep.", verdict="Spell locked", tone=Tone.EFFECT)

"""Statuses at the table: giving them, changing them and ending them."""

from collections.abc import Mapping

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import DAY, time_left
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.statuses import UNCOUNTED, Gained
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.stats import Stats

ON_THE_CLOCK = ("irradiated", "cybervirus")
TIMERS = ("radiation", "virus-incubates", "virus-grows")


def audience(effect: Effect) -> Audience:
    return GM_ONLY if effect.secret else EVERYONE


def concerned(scene: Scene, victim: Character, *effects: Effect) -> list[Character]:
    """Whom a line about these statuses names: their victim, and anyone after whom a fear is called."""
    sources = (scene.now.characters.get(each.source) for each in effects if each.source in each.key)
    return [victim, *filter(None, sources)]


def tell(
    scene: Scene, victim: Character, news: str, *effects: Effect, verdict: str = "", tone: Tone = Tone.EFFECT
) -> None:
    """It is as secret as any of the statuses that it names."""
    hearers = GM_ONLY if any(each.secret for each in effects) else EVERYONE
    scene.say(news, *concerned(scene, victim, *effects), audience=hearers, verdict=verdict, tone=tone)


def lasting(world: World, victim: Character, effect: Effect, rounds: int) -> Effect:
    """So that the victim plays exactly that many turns under it."""
    turn = world.turn(victim)
    too_late = turn is not None and turn.begun and not world.settings.first_round_counts
    details = {**effect.details, UNCOUNTED: 1} if too_late else effect.details
    return replace(effect, ends=world.clock + rounds * ROUND, details=details)


def count_every_round(scene: Scene, passing: int) -> None:
    """The round that came too late for some statuses is over. Its time is not taken from them."""
    for victim in scene.now.characters.values():
        for effect in victim.effects:
            if UNCOUNTED in effect.details and effect.ends is not None:
                details = {name: value for name, value in effect.details.items() if name != UNCOUNTED}
                _swap(scene, victim, replace(effect, ends=effect.ends + passing, details=details))


def give(scene: Scene, victim: Character, status: str, level: int = 1, rounds: int = 0) -> None:
    effect = _status(stats.of(scene.now, victim).built, status, level)
    inflict(scene, victim, lasting(scene.now, victim, effect, rounds) if rounds else effect)


@kept
def _status(own: Stats, key: str, level: int) -> Effect:
    return statuses.make(own.settings.statuses[key], level)


@kept
def _gained(own: Stats, new: Effect, overruling: bool) -> Gained:
    return statuses.gain(own.settings, own.effects, new, overruling=overruling)


def inflict(scene: Scene, victim: Character, new: Effect, *, overruling: bool = False) -> None:
    own = stats.of(scene.now, scene.current(victim))
    if not overruling and statuses.kind_of(new) in own.immunities:
        return
    gained = _gained(own, new, overruling)
    if gained.effects != own.effects:
        scene.edit(victim).effects = gained.effects
    if scene.answerer.reads:
        _announce(scene, victim, new, gained)
    if gained.stopped_by and gained.stopped_by.key == "petrified" and not gained.ended:
        scene.schedule("stone-takes", victim, status=new.key, level=str(new.level))
    if gained.ended or statuses.kind_of(new) in ON_THE_CLOCK:
        set_timers(scene, victim)


def _announce(scene: Scene, victim: Character, new: Effect, gained: Gained) -> None:
    ended = listed(each.name for each in gained.ended) if gained.ended else ""
    if gained.stopped_by is None:
        held = gained.effects[-1]
        lasts = "" if held.ends is None else f" for {time_left(held.ends - scene.now.clock, ROUND)}"
        tell(scene, victim, f"{victim.name}: {held.name}{lasts}.", new, verdict=held.name.partition(" (")[0])
        if gained.ended:
            tell(scene, victim, f"That ends {ended}.", new, *gained.ended)
    elif gained.ended:
        tell(
            scene,
            victim,
            f"{victim.name}: {new.name} and {ended} cancel out.",
            new,
            *gained.ended,
            verdict="They cancel out",
        )
    else:
        tell(
            scene,
            victim,
            f"{victim.name}: {gained.stopped_by.name} keeps {new.name} away.",
            new,
            gained.stopped_by,
        )


def end(scene: Scene, victim: Character, *kinds: str) -> None:
    """End every status of these kinds or with these keys."""
    for effect in scene.current(victim).effects:
        if effect.key in kinds or statuses.kind_of(effect) in kinds:
            scene.lift(victim, effect.key)
            tell(
                scene,
                victim,
                f"{victim.name}: {effect.name} ends.",
                effect,
                verdict=f"{effect.name.partition(' (')[0]} ends",
                tone=Tone.GOOD,
            )
            set_timers(scene, victim)


def lower(scene: Scene, victim: Character, key: str) -> None:
    """By one level."""
    held = scene.current(victim).effect(key)
    if held and held.level > 1:
        set_level(scene, victim, held, held.level - 1)
    else:
        end(scene, victim, key)


def set_level(scene: Scene, victim: Character, effect: Effect, level: int) -> None:
    changed = statuses.at_level(scene.now.settings.statuses[statuses.kind_of(effect)], effect, level)
    _swap(scene, victim, changed)
    tell(
        scene,
        victim,
        f"{victim.name}: {effect.name} is now {changed.name}.",
        effect,
        verdict=changed.name.partition(" (")[0],
    )


def note_down(scene: Scene, victim: Character, key: str, **details: int | str) -> None:
    if effect := scene.current(victim).effect(key):
        _swap(scene, victim, replace(effect, details={**effect.details, **details}))


def number(effect: Effect, detail: str, default: int = 0) -> int:
    value = effect.details.get(detail)
    return value if isinstance(value, int) else default


def _swap(scene: Scene, victim: Character, new: Effect) -> None:
    effects = scene.current(victim).effects
    scene.edit(victim).effects = tuple(new if each.key == new.key else each for each in effects)


def condition(scene: Scene, victim: Character, key: str, ends: int | None = None, **details: str) -> Effect:
    """Put one of the passing conditions on them."""
    row = scene.now.settings.conditions[key]
    effect = statuses.at_level(row, replace(statuses.make(row, 1, "", **details), ends=ends), 1)
    scene.affect(victim, effect)
    return effect


def set_timers(scene: Scene, victim: Character) -> None:
    """Keep one timer in the queue for each status that runs on the clock, and none for those that are gone."""
    effects = scene.current(victim).effects
    running = {
        due.values["status"]: due.action
        for due in scene.now.queue
        if due.actor == victim.id and due.action in TIMERS
    }
    for key in running.keys() - {effect.key for effect in effects}:
        scene.unschedule(running[key], victim, status=key)
    for effect in (each for each in effects if each.key not in running):
        if effect.key == "irradiated":
            scene.schedule("radiation", victim, DAY - scene.now.clock % DAY, status=effect.key)
        elif statuses.kind_of(effect) == "cybervirus" and effect.level < 3:
            scene.schedule("virus-incubates", victim, status=effect.key)


def gm_decides(scene: Scene, about: Character, question: str, options: Mapping[str, str], default: str) -> str:
    """For an NPC the default is taken, unless the GM has asked to be asked."""
    return scene.choose(about if about.npc else None, question, options, default)

"""Reloading, from spare clips and loose rounds."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import arms, costs
from shadowtable.rulesets.sr2.state import Character, Clip, Scene, World
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.tables import Ammunition, Feed, Weapon

BY_HAND = (Feed.NOCKED, Feed.THROWN)
BREAK_ACTION = 2

action = Actions()


class Reload(NamedTuple):
    """From a spare clip, from loose rounds, or with neither from a supply that nobody counts."""

    gun: Weapon
    clip: int | None = None
    loose: str = ""


@kept
def fitting(own: Stats, gun: Weapon) -> list[Ammunition]:
    """The first is what the gun comes loaded with."""
    rows = () if gun.feed in BY_HAND else own.settings.ammunition.values()
    return [
        row for row in rows if row.calibre == gun.calibre and (not row.fits or gun.concentration in row.fits)
    ]


def in_the_gun(own: Stats, who: Character, gun: Weapon) -> Clip:
    usual = next((row.key for row in fitting(own, gun)), "")
    return Clip(arms.loaded(who, gun), who.loads.get(gun.key, usual))


def spare_clips(own: Stats, who: Character, gun: Weapon) -> list[Clip]:
    """One that has never been filled is empty."""
    owned = sum(pick.count for _row, pick in own.having("clip") if pick.option == gun.key)
    filled = who.clips.get(gun.key, ())[:owned]
    return [*filled, *[Clip()] * (owned - len(filled))]


def loose(own: Stats, gun: Weapon) -> dict[str, int]:
    return {row.key: pick.count for row in fitting(own, gun) if (pick := own.build.has("ammunition", row.key))}


def reloads(world: World, who: Character, gun: Weapon) -> list[Reload]:
    """The ways that would change something, best first."""
    own = stats.of(world, who)
    now, spares = in_the_gun(own, who, gun), spare_clips(own, who, gun)
    if not gun.rounds or (gun.feed is Feed.THROWN and world.fighting(who)):
        return []
    fullest = sorted(range(len(spares)), key=lambda index: -spares[index].rounds)
    better = (
        index
        for index in fullest
        if spares[index].rounds > now.rounds or spares[index].ammunition != now.ammunition
    )
    clips = [Reload(gun, index) for index in better if spares[index].rounds]
    rounds = [
        Reload(gun, loose=key) for key in loose(own, gun) if now.rounds < gun.rounds or key != now.ammunition
    ]
    rounds.sort(key=lambda way: way.loose != now.ammunition)
    uncounted = not (world.settings.counts_ammunition and who.playable and now.ammunition)
    plain = [Reload(gun)] * (uncounted and (now.rounds < gun.rounds or gun.key in who.loads))
    return [*clips, *plain, *rounds] if world.fighting(who) else [*plain, *rounds, *clips]


def takes(world: World, who: Character, way: Reload) -> int:
    """A clip comes out in one Simple Action and goes in with another. A smartlink saves the first."""
    quick = way.gun.feed is Feed.NOCKED or (way.clip is not None and stats.of(world, who).having("ejects"))
    return costs.SIMPLE if quick else costs.COMPLEX


def can_reload(world: World, who: Character) -> list[Weapon]:
    guns = sorted(arms.guns(stats.of(world, who)), key=lambda gun: arms.loaded(who, gun) / max(1, gun.rounds))
    return [gun for gun in guns if reloads(world, who, gun)]


def ask_reload(scene: Scene) -> Reload:
    world, actor = scene.world, scene.actor
    gun, own = scene.ask.row("weapon", "Weapon", can_reload(world, actor)), stats.of(world, actor)
    ways, labels = {}, {}
    for way in reloads(world, actor, gun):
        key = way.loose or ("plain" if way.clip is None else f"clip-{way.clip}")
        ways[key] = way
        if way.clip is not None:
            labels[key] = f"Clip: {describe(world, spare_clips(own, actor, gun)[way.clip])}"
        else:
            labels[key] = (
                f"Loose: {describe(world, Clip(loose(own, gun)[key], key))}" if way.loose else "The usual"
            )
    return ways[scene.ask.one("from", "With", labels)]


def describe(world: World, clip: Clip) -> str:
    row = world.settings.ammunition.get(clip.ammunition)
    return f"{clip.rounds} × {row.name}" if clip.rounds and row else "empty"


@action.ordered("reload", "Reload", ask=ask_reload, group="Fight", offered=can_reload, topic="ammunition")
def reload(scene: Scene, way: Reload) -> None:
    world, actor, gun = scene.world, scene.actor, way.gun
    own = stats.of(world, actor)
    scene.declare(f"{actor.name} reloads ({gun.name})", costs.takes(takes(world, actor, way)))
    now, usual = in_the_gun(own, actor, gun), next((row.key for row in fitting(own, gun)), "")
    if way.clip is not None:
        spares = spare_clips(own, actor, gun)
        now, spares[way.clip] = spares[way.clip], now
        scene.edit(actor).clips = {**actor.clips, gun.key: tuple(spares)}
    else:
        now = fill(scene, actor, gun, now, way.loose) if way.loose else Clip(gun.rounds, usual)
    loaded = scene.edit(actor)
    loaded.fired = {
        key: gone for key, gone in {**actor.fired, gun.key: gun.rounds - now.rounds}.items() if gone > 0
    }
    others = {key: load for key, load in actor.loads.items() if key != gun.key}
    loaded.loads = others if now.ammunition == usual else others | {gun.key: now.ammunition}
    rounds = counted(now.rounds, "round")
    scene.say(f"It holds {rounds}.", audience=numbers_audience(actor), verdict=f"Loaded: {rounds}")


def can_fill(world: World, who: Character) -> list[Weapon]:
    own = stats.of(world, who)
    return [gun for gun in arms.guns(own) if spare_clips(own, who, gun) and loose(own, gun)]


@action("fill-clips", "Fill spare clips", group="Fight", offered=can_fill, topic="ammunition")
def fill_clips(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    gun, own = ask.row("weapon", "Weapon", can_fill(world, actor)), stats.of(world, actor)
    stock, spares = loose(own, gun), spare_clips(own, actor, gun)
    kind = ask.one(
        "ammunition", "With", {key: describe(world, Clip(count, key)) for key, count in stock.items()}
    )
    options = {str(index): f"Clip {index + 1}: {describe(world, clip)}" for index, clip in enumerate(spares)}
    if world.fighting(actor):
        chosen = [ask.one("clip", "Clip", options)]
    else:
        low = (str(index) for index, clip in enumerate(spares) if not clip.rounds or clip.ammunition == kind)
        chosen = ask.many("clips", "Clips", options, low)
    ask.want(chosen, "Tick a clip to fill.")
    scene.declare(f"{actor.name} fills clips ({gun.name})", costs.takes(costs.COMPLEX))
    for index in map(int, chosen):
        spares[index] = fill(scene, actor, gun, spares[index], kind)
    scene.edit(actor).clips = {**actor.clips, gun.key: tuple(spares)}
    held = ", ".join(describe(world, clip) for clip in spares)
    scene.say(f"The spare clips: {held}.", audience=numbers_audience(actor), verdict="Clips filled")


def fill(scene: Scene, who: Character, gun: Weapon, clip: Clip, kind: str) -> Clip:
    """With as many loose rounds as there is time for. Those of another kind go back with their like."""
    if clip.ammunition != kind:
        _stock_up(scene, who, clip.ammunition, clip.rounds)
        clip = Clip(0, kind)
    pick, quickness = (
        scene.current(who).build.has("ammunition", kind),
        stats.of(scene.now, who).values["quickness"],
    )
    in_a_phase = {Feed.BREAK: BREAK_ACTION, Feed.LOOSE: quickness}.get(gun.feed, 2 * quickness)
    most = in_a_phase if scene.world.fighting(who) else gun.rounds
    rounds = max(0, min(gun.rounds - clip.rounds, pick.count if pick else 0, most))
    _stock_up(scene, who, kind, -rounds)
    return Clip(clip.rounds + rounds, kind)


def fill_every_clip(scene: Scene, who: Character) -> None:
    """A new character starts with that done."""
    own = stats.of(scene.now, who)
    for gun in can_fill(scene.now, who):
        kind = next(iter(loose(own, gun)))
        filled = tuple([fill(scene, who, gun, clip, kind) for clip in spare_clips(own, who, gun)])
        scene.edit(who).clips = {**scene.current(who).clips, gun.key: filled}


def _stock_up(scene: Scene, who: Character, kind: str, rounds: int) -> None:
    build = scene.current(who).build
    if rounds and (stock := build.has("ammunition", kind)):
        scene.edit(who).build = build.less(stock, -rounds)
    elif rounds > 0 and kind:
        scene.edit(who).build = replace(build, picks=(*build.picks, Pick("ammunition", kind, count=rounds)))

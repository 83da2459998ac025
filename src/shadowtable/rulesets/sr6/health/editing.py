"""The statuses that the GM sets, changes and lifts."""

import re

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.effect_forms import ask_own_effect, check_room
from shadowtable.engine.actions.events import EffectLifted
from shadowtable.engine.model.clock import DAY, HOUR, MINUTE
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, numbers_audience
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core.events import StatusSet
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.health.by_hand import KINDS
from shadowtable.rulesets.sr6.health.statuses import BEHAVIORS, JUDAS, JUDAS_INTERVAL, JUDAS_LASTS
from shadowtable.rulesets.sr6.state import Scene
from shadowtable.rulesets.sr6.tables import Status

UNITS = {"minutes": MINUTE, "hours": HOUR, "days": DAY}
FROM_A_HOST = ("cerebropathy", "cybervirus", "psychotropic")

action = Actions()


@action("add-effect", "Add a status", by=By.GM, group="Sheet", topic="statuses")
def add_effect(scene: Scene) -> None:
    ask, world, victim = scene.ask, scene.world, scene.actor
    rows = dict(sorted(world.settings.statuses.items()))
    row = rows.get(
        ask.one(
            "condition", "Status", {"": "An effect of my own"} | {key: each.name for key, each in rows.items()}
        )
    )
    effect = _ask_status(scene, row) if row else ask_own_effect(scene)
    also_ends = _ask_what_else_ends(scene, effect)
    unaware = bool(row and row.key == "psychotropic")
    lasts, unit = (0, "rounds") if unaware else _ask_duration(scene, row.rounds if row else 0)
    secret = unaware or ask.switch("secret", "Secret from the players")
    audience = GM_ONLY if secret else EVERYONE if row else numbers_audience(victim)
    check_room(victim)
    scene.declare(f"{victim.name} gains {row.name if row else effect.name}", audience=audience)
    if lasts and unit in UNITS:
        effect = replace(effect, ends=world.clock + lasts * UNITS[unit])
    elif lasts:
        effect = afflictions.lasting(world, victim, effect, lasts)
    if row is None:
        scene.affect(victim, replace(effect, secret=secret))
        return
    afflictions.inflict(scene, victim, replace(effect, secret=secret), overruling=True)
    afflictions.end(scene, victim, *also_ends)
    scene.tell(StatusSet(victim.id, effect))


def _ask_duration(scene: Scene, usual: int) -> tuple[int, str]:
    # A field keeps what was typed in it, so each usual duration has a field of its own.
    lasts = scene.ask.number(
        f"lasts_{usual}" if usual else "lasts", "Lasts (0 is until it is ended)", 0, 1000, usual
    )
    return lasts, scene.ask.one("unit", "Counted in", {name: name.capitalize() for name in ("rounds", *UNITS)})


def _ask_status(scene: Scene, row: Status) -> Effect:
    ask, victim = scene.ask, scene.actor
    ask.note(row.about)
    if victim.effect("petrified") and row.key in scene.world.settings.statuses["petrified"].ends:
        ask.warn(f"{victim.name} is Petrified, which usually keeps {row.name} away.")
    if row.key == "irradiated" and (magic := _ask_radiant_creature(scene)):
        level = magic
    elif row.rated:
        level = ask.number("rating", "Rating", 1, row.highest, 3)
    elif row.levels:
        level = int(
            ask.one(
                "level", "Level", {str(n): statuses.NUMERALS.get(n, str(n)) for n in range(1, row.levels + 1)}
            )
        )
    else:
        level = 1
    host = {"host": ask.number("host", "Host rating", 1, 20, 4)} if row.key in FROM_A_HOST else {}
    match row.key:
        case "disabled":
            limb = ask.one("limb", "Limb", {limb: limb.capitalize() for limb in statuses.LIMBS})
            return statuses.make(row, level, limb, on=limb)
        case "poisoned":
            kind = ask.one("kind", "Damage", KINDS)
            poison = ask.text("poison", "Which poison (optional)", most=40)
            return statuses.make(row, level, _slug(poison), on=poison, kind=kind)
        case "frightened":
            return _ask_fear(scene, row)
        case "cybervirus":
            names = stats.devices(scene.world, victim)
            if not names:
                raise IllegalError(f"{victim.name} has no device to infect.")
            key = ask.aimed("device", "Device", names)
            return statuses.make(row, level, key, on=names[key], **host)
        case "psychotropic":
            return _ask_behavior(scene, row, host["host"])
    return statuses.make(row, level, "", **host)


def _ask_radiant_creature(scene: Scene) -> int:
    """Where the attack gives no rating, it is the Magic of whatever caused it."""
    creatures = [each for each in scene.others() if stats.value(scene.world, each, "magic")]
    cause = scene.ask.character_or_none("cause", "Rated by the Magic of", creatures) if creatures else None
    return stats.value(scene.world, cause, "magic") if cause else 0


def _ask_fear(scene: Scene, row: Status) -> Effect:
    source = scene.ask.character_or_none("source", "Of whom", scene.others(), "Something else")
    if source and not source.hidden:
        return replace(statuses.make(row, 1, source.id, on=source.name), source=source.id)
    what = scene.ask.text("fear", "Of what, as the players know it", most=40)
    return replace(statuses.make(row, 1, _slug(what), on=what), source=source.id if source else "")


def _ask_behavior(scene: Scene, row: Status, host: int) -> Effect:
    behavior = scene.ask.one("behavior", "Behavior", BEHAVIORS)
    label = {"brand": "The maker", "judas": "Who gets the reports"}.get(behavior)
    whom = scene.ask.text("whom", label, most=40) if label else ""
    return conditioning(scene, row, behavior, host, whom)


def conditioning(scene: Scene, row: Status, behavior: str, host: int, whom: str) -> Effect:
    effect = statuses.make(row, 1, behavior, on=BEHAVIORS[behavior], host=host, whom=whom)
    if effect.key != JUDAS:
        return effect
    timing = {"report": scene.world.clock + JUDAS_INTERVAL, "wears_off": scene.world.clock + JUDAS_LASTS}
    return replace(effect, doing="reports every 36 hours for two weeks", details={**effect.details, **timing})


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower())


def _ask_what_else_ends(scene: Scene, new: Effect) -> list[str]:
    victim, table = scene.actor, scene.world.settings.statuses
    if new.key == "wet" and victim.effect("corrosive"):
        return ["corrosive"] * scene.ask.switch("rinsed", "Enough water to wash off Corrosive")
    if new.key != "stilled":
        return []
    harmful = {
        each.key: each.name
        for each in victim.effects
        if (row := table.get(statuses.kind_of(each)))
        and row.harmful
        and row.key not in ("stilled", *table["stilled"].ends)
    }
    return scene.ask.many("also_ends", "It also ends", harmful) if harmful else []


@action("lift-effect", "Lift or change", by=By.GM, offered=lambda _, who: who.effects, topic="statuses")
def lift_effect(scene: Scene) -> None:
    victim = scene.actor
    effect = victim.effect(scene.ask.one("effect", "Status", {each.key: each.name for each in victim.effects}))
    assert effect is not None
    row = scene.world.settings.statuses.get(statuses.kind_of(effect))
    level = (
        scene.ask.number("level", "New level (0 lifts it)", 0, row.highest) if row and row.highest > 1 else 0
    )
    scene.ask.note(effect.about)
    named = afflictions.concerned(scene, victim, effect)
    scene.ask.verb = "Change it" if level else "Lift it"
    scene.declare(f"{victim.name}: {effect.name}", about=named, audience=afflictions.audience(effect))
    if not level:
        scene.lift(victim, effect.key)
        scene.say(f"{victim.name}: {effect.name} is lifted.", *named)
        scene.tell(EffectLifted(victim.id, effect))
    else:
        afflictions.set_level(scene, victim, effect, level)
        scene.tell(StatusSet(victim.id, effect))
    afflictions.set_timers(scene, victim)

"""Ware, powers and handicaps in play: growing them, and switching them on and off."""

from collections.abc import Iterator
from dataclasses import replace

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.ledger import MONEY
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier, parts_from
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.building import prices, review, shelves
from shadowtable.rulesets.x07.building.advancement import in_play
from shadowtable.rulesets.x07.building.rules import body_bonus, cyberlimbs
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World

EXPOSED = "exposed"

action = Actions(Faculty.LIFE)


def _has_ware(world: World, actor: Character) -> bool:
    return in_play(world, actor) and bool(actor.build.picked("ware"))


@action("upgrade-ware", "Upgrade ware", group=MONEY, offered=_has_ware, topic="ware")
def upgrade_ware(scene: Scene) -> None:
    ask, world, actor, settings = scene.ask, scene.world, scene.actor, scene.world.settings
    fitted = prices.keyed(actor.build, "ware")
    names = {key: prices.name(settings, replace(pick, count=1)) for key, pick in fitted.items()}
    chosen = fitted[ask.one("ware", "Ware", names)]
    old = replace(chosen, count=1)
    new = shelves.ask_ware(ask, world, actor, old)
    if new == old or new.level < old.level or _is_below(settings, new, old):
        raise IllegalError("Choose a higher level or grade.")
    if settings.row(old).accessory and not any(
        settings.row(limb).limb and not _is_below(settings, limb, new) for limb in fitted.values()
    ):
        scene.disallow(f"{settings.row(old).name} is upgraded with its cyberlimb.")
    build = _upgraded(settings, actor.build, chosen, new)
    ask.note(shelves.WARE.describe(world, actor, new).note)
    if settings.row(old).limb:
        ask.note("Whatever is built into cyberlimbs is upgraded with it.")
    fault = shelves.new_fault(settings, actor.build, build, review.ware_faults, review.power_faults)
    if reason := shelves.out_of_reach(world, actor, new) or fault:
        scene.disallow(reason)
    name = prices.name(settings, new)
    difference = prices.money_spent(settings, build) - prices.money_spent(settings, actor.build)
    scene.declare(f"{actor.name} upgrades to {name}", ledger.price(f"Upgrade to {name}", nuyen=difference))
    scene.edit(actor).build = build


def _is_below(settings: Settings, pick: Pick, other: Pick) -> bool:
    return prices.grade_of(settings, pick).price < prices.grade_of(settings, other).price


def _upgraded(settings: Settings, build: Build, old: Pick, new: Pick) -> Build:
    """Of two like limbs, only one is upgraded."""

    def follows(pick: Pick) -> bool:
        return pick.table == "ware" and settings.row(pick).accessory and _is_below(settings, pick, new)

    picks, at = list(build.picks), build.picks.index(old)
    twin = next((index for index, pick in enumerate(picks) if replace(pick, count=1) == new), None)
    picks[at] = replace(old, count=old.count - 1)
    if twin is None:
        picks.insert(at, new)
    else:
        picks[twin] = replace(new, count=picks[twin].count + 1)
    if settings.row(new).limb:
        picks = [replace(pick, grade=new.grade) if follows(pick) else pick for pick in picks]
    return replace(build, picks=tuple(pick for pick in picks if pick.count))


def temporary_ware(world: World, actor: Character) -> list[Pick]:
    """What could be triggered now."""
    if not world.fighting(actor):
        return []
    return [
        pick
        for pick in actor.build.picked("ware")
        if world.settings.row(pick).temporary and not actor.effect(pick.key)
    ]


@action("trigger-ware", "Trigger ware", group="Fight", offered=temporary_ware, needs=Faculty.BODY, topic="ware")
def trigger_ware(scene: Scene) -> None:
    settings, actor = scene.world.settings, scene.actor
    ready = {pick.key: pick for pick in temporary_ware(scene.world, actor)}
    pick = ready[scene.ask.one("ware", "Ware", {key: settings.row(pick).name for key, pick in ready.items()})]
    row = settings.row(pick)
    scene.ask.note(prices.effect(settings, pick))
    scene.declare(f"{actor.name} triggers {row.name}", audience=numbers_audience(actor))
    boost = tuple(_boost(settings, actor.build, pick))
    scene.affect(actor, Effect(pick.key, row.name, boost, about=row.about, doing="until the fight ends"))


def _boost(settings: Settings, build: Build, pick: Pick) -> Iterator[Modifier]:
    """Cyberlimbs take their share of the sum, so it adds whatever the rounded sum grows by."""
    row, limbs = settings.row(pick), cyberlimbs(settings, build)
    working = (each for each in build.picks if each.table in ("ware", "powers") and not build.is_dormant(each))
    lasting = [
        other.effect(each.level * each.count)
        for each in working
        if (other := settings.row(each)).whole_body and not getattr(other, "temporary", False)
    ]
    for modifier in row.modifiers:
        by = modifier.by * (pick.level if modifier.per_level else 1)
        if row.whole_body:
            had = sum(part.amount for part in parts_from(lasting, {modifier.on}))
            by = body_bonus(had + by, limbs) - body_bonus(had, limbs)
        if by:
            yield replace(modifier, by=by, per_level=False)


def calm_down(scene: Scene) -> None:
    for character in scene.everyone():
        ware = character.build.picked("ware")
        scene.lift(character, *(pick.key for pick in ware if scene.world.settings.row(pick).temporary))


def _is_adept(world: World, actor: Character) -> bool:
    return in_play(world, actor) and review.is_adept(actor.build)


@action("learn-power", "Learn a power", group=MONEY, offered=_is_adept, topic="adept-powers")
def learn_power(scene: Scene) -> None:
    """A power that the adept has already rises by a level."""
    ask, world, actor, settings = scene.ask, scene.world, scene.actor, scene.world.settings
    build = actor.build
    rows = (
        row
        for row in settings.powers.values()
        if row.levelled or row.applies_to or not build.has("powers", row.key)
    )
    new = shelves.ask_option(ask, world, Pick("powers", ask.row("power", "Power", rows).key))
    had = next(
        (pick for pick in build.picked("powers") if (pick.key, pick.option) == (new.key, new.option)), None
    )
    left = prices.power_points(settings, build) - prices.power_points_spent(settings, build)
    ask.note(f"It takes {prices.power_cost(settings, new)} of the {left} power points that are free, for good.")
    new = replace(had, level=had.level + 1) if had else new
    ask.note(prices.effect(settings, new))
    grown = replace(build, picks=(*(pick for pick in build.picks if pick is not had), new))
    if fault := shelves.new_fault(settings, build, grown, review.power_faults):
        scene.disallow(fault)
    scene.declare(f"{actor.name} learns {prices.name(settings, new)}")
    scene.edit(actor).build = grown


def _has_powers(_world: World, actor: Character) -> bool:
    return bool(actor.build.picked("powers"))


@action(
    "switch-powers",
    "Switch powers off or on",
    group="Sheet",
    offered=_has_powers,
    needs=Faculty.MIND,
    topic="adept-powers",
)
def switch_powers(scene: Scene) -> None:
    actor, build = scene.actor, scene.actor.build
    names = {pick.key: scene.world.settings.row(pick).name for pick in build.picked("powers")}
    on = scene.ask.many("on", "Switched on", names, names.keys() - build.dormant)
    off = tuple(key for key in names if key not in on)
    scene.declare(f"{actor.name} switches powers", audience=numbers_audience(actor))
    scene.say(f"Off: {listed(names[key] for key in off)}." if off else "All are on.")
    scene.edit(actor).build = replace(build, dormant=off)


@action(
    "face-phobia",
    "Phobia or allergy",
    group="Sheet",
    offered=lambda _, actor: actor.build.has("qualities", "phobia"),
    topic="qualities",
)
def face_phobia(scene: Scene) -> None:
    actor, phobia = scene.actor, scene.actor.build.has("qualities", "phobia")
    assert phobia is not None
    cause = phobia.option or "it"
    exposed = scene.ask.switch("exposed", f"Exposed to {cause}", not actor.effect(EXPOSED))
    scene.ask.note("All skill tests are +1 harder while it lasts.")
    scene.declare(
        f"{actor.name} is {'exposed to' if exposed else 'clear of'} {cause}", audience=numbers_audience(actor)
    )
    if exposed:
        scene.affect(actor, scene.world.settings.handicap_conditions[EXPOSED].effect())
    else:
        scene.lift(actor, EXPOSED)

"""Astral perception, projection and blows on the astral plane."""

from dataclasses import replace
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import likeliest_first
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Build
from shadowtable.rulesets.x07.combat import aiming, arms, costs, grappling
from shadowtable.rulesets.x07.combat.attacks import ATTACKING, choose_weapon
from shadowtable.rulesets.x07.combat.blows import Blow
from shadowtable.rulesets.x07.combat.pools import astral_dodge, ganging_up, reach, weapon_pool
from shadowtable.rulesets.x07.core import cover, planes, rolling
from shadowtable.rulesets.x07.core.planes import PERCEIVING
from shadowtable.rulesets.x07.core.rolling import USUAL, Modifiers
from shadowtable.rulesets.x07.health import hindrances, injury
from shadowtable.rulesets.x07.health.hindrances import ASTRAL
from shadowtable.rulesets.x07.magic import talent
from shadowtable.rulesets.x07.magic.talent import MAGIC
from shadowtable.rulesets.x07.rigging import severing
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.stats import Stats
from shadowtable.rulesets.x07.tables import Damage, Weapon

SNAP_BACK = "snap-back"

action = Actions(Faculty.MAGIC)


def can_perceive(_world: World, actor: Character) -> bool:
    power = actor.build.has("powers", "astral-perception")
    gifted = actor.build.is_magician or (power is not None and not actor.build.is_dormant(power))
    gifted = gifted or actor.effect(PERCEIVING) is not None  # Whoever has started can stop.
    return gifted and not (planes.is_astral(actor) or planes.born_dual(actor))


def can_project(world: World, actor: Character) -> bool:
    return talent.can_work_magic(world, actor) and not planes.is_astral(actor)


def is_projecting(_world: World, actor: Character) -> bool:
    return actor.kind.living and planes.is_astral(actor)


@action("perceive", "Astral perception", group=MAGIC, offered=can_perceive, topic="astral-perception")
def perceive(scene: Scene) -> None:
    actor, condition = scene.actor, scene.world.settings.magic_conditions[PERCEIVING]
    if actor.effect(PERCEIVING):
        scene.ask.note("This ends it.")
        scene.declare(f"{actor.name} stops perceiving astrally", costs.secondary)
        scene.lift(actor, PERCEIVING)
        return
    scene.ask.note(condition.about)
    lethal = scene.ask.switch("high", "More than 10 km above the ground")
    if lethal:
        scene.disallow("There is no mana that high up, and astral perception kills.")
    scene.declare(f"{actor.name} perceives astrally", costs.secondary)
    scene.affect(actor, replace(condition.effect(source=actor.id), kept_up=True))
    if lethal:
        beyond_saving = scene.world.settings.boxes + stats.value(scene.world, actor, "str") + 1
        injury.hurt(scene, actor, beyond_saving, Damage.PHYSICAL)


@action("project", "Project astrally", group=MAGIC, offered=can_project, topic="projection")
def project(scene: Scene) -> None:
    actor, essence = scene.actor, talent.essence(scene.world, scene.actor)
    scene.ask.note(
        f"Your body stays behind, helpless. Be back within {counted(essence, 'minute')}, "
        f"or be snapped back for {essence} physical."
    )
    scene.declare(f"{actor.name} projects astrally", costs.primary("projecting"))
    astral = scene.world.settings.magic_conditions[ASTRAL].effect(source=actor.id)
    due = scene.now.time(scene.now.clock + essence * MINUTE)
    scene.lift(actor, PERCEIVING)
    grappling.loosen(scene, actor)
    severing.sever(scene, actor)
    scene.affect(actor, replace(astral, kept_up=True, doing=f"due back by {due}"))
    scene.schedule(SNAP_BACK, actor, after=essence * MINUTE)
    scene.say(f"{actor.name} leaves their body behind.", verdict="Projecting", tone=Tone.EFFECT)


@action(
    "re-enter", "Return to the body", group=MAGIC, offered=is_projecting, needs=Faculty.MIND, topic="projection"
)
def re_enter(scene: Scene) -> None:
    actor = scene.actor
    forced = scene.ask.switch(
        "forced", f"Snap back from afar, for {talent.essence(scene.world, actor)} physical"
    )
    scene.declare(f"{actor.name} returns to their body", *([] if forced else [costs.secondary]))
    if forced:
        scene.say(
            f"{actor.name}'s astral form snaps back from afar.", verdict="Snapped back", tone=Tone.PHYSICAL
        )
    _come_back(scene, forced=forced)


@action(SNAP_BACK, "Snapped back", by=By.QUEUE, topic="projection")
def snap_back(scene: Scene) -> None:
    actor = scene.actor
    if is_projecting(scene.world, actor):
        scene.declare(f"{actor.name} has been away too long")
        scene.say(
            f"{actor.name}'s astral form snaps back: it lasts only a minute for each point of Essence.",
            verdict="Snapped back",
            tone=Tone.PHYSICAL,
        )
        _come_back(scene, forced=True)


def snap_back_fallen(scene: Scene, character: Character) -> None:
    if is_projecting(scene.now, character):
        state = hindrances.fallen(scene.now, character).lower()
        scene.lift(character, ASTRAL)
        scene.say(f"{character.name}'s astral form snaps back, as they are {state}.", character)


def _come_back(scene: Scene, *, forced: bool) -> None:
    actor = scene.actor
    scene.lift(actor, ASTRAL)
    scene.unschedule(SNAP_BACK, actor)
    if forced:
        injury.hurt(scene, actor, talent.essence(scene.world, actor), Damage.PHYSICAL)


def astral_form(world: World, character: Character) -> Character:
    """As they are on the astral plane: without cyberware, worn armor, carried weapons or a vehicle."""
    return replace(character, build=_astral_build(stats.of(world, character).natural), inside="")


@kept
def _astral_build(stats: Stats) -> Build:
    settings, build = stats.settings, stats.build

    def crosses(table: str, row: object) -> bool:
        return {
            "armor": False,
            "ware": getattr(row, "bioware", False),
            "weapons": getattr(row, "natural", False),
        }.get(table, True)

    return replace(build, picks=tuple(pick for pick in build.picks if crosses(pick.table, settings.row(pick))))


def astral_foes(world: World, actor: Character) -> list[Character]:
    """Those whom only an astral blow can reach, or all on that plane for one who is nowhere else."""
    if not (
        planes.sees_astrally(actor) and (planes.is_astral(actor) or hindrances.can(world, actor, Faculty.BODY))
    ):
        return []
    meets = planes.sees_astrally if planes.is_astral(actor) else planes.is_astral
    present = (each for each in world.characters.values() if each.id != actor.id and not each.dead)
    return sorted(filter(meets, present), key=lambda each: (not each.opposes(actor), each.arrived))


class Strike(NamedTuple):
    target: Character
    weapon: Weapon
    modifiers: Modifiers = USUAL


def weapons(world: World, character: Character) -> list[Weapon]:
    return [each for each in arms.weapons(world, astral_form(world, character)) if not each.ranged]


def ask_strike(scene: Scene) -> Strike:
    world, actor = scene.world, scene.actor
    target = aiming.ask_target(scene, likeliest_first(scene, astral_foes(world, actor)), astrally=True)
    weapon = choose_weapon(scene, weapons(world, actor), None)
    return Strike(target, weapon, rolling.ask_circumstances(scene, cover.at_stake_in_magic(world, actor)))


@action.ordered(
    "astral-strike", "Astral strike", ask=ask_strike, group=MAGIC, offered=astral_foes, topic="astral-combat"
)
def astral_strike(scene: Scene, strike: Strike) -> None:
    world, weapon = scene.world, strike.weapon
    actor, target = astral_form(world, scene.actor), astral_form(world, strike.target)
    pool = strike.modifiers.on(scene, ganging_up(world, weapon_pool(world, actor, weapon), target))
    blow = Blow(
        replace(pool, topic="astral-combat"),
        target,
        astral_dodge(world, target, reach(world, actor, weapon)),
        arms.base_damage(world, actor, weapon),
        weapon.kind,
    )
    blow.show(scene)
    scene.declare(
        f"{actor.name} strikes {target.name} on the astral plane",
        costs.primary(ATTACKING),
        aiming.joins_in(actor, target),
        about=[target],
        felt=not target.hidden,
    )
    blow.play(scene)

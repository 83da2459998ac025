"""What a character fights with."""

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.core import pools
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.stats import Stats
from shadowtable.rulesets.minced.tables import Damage, Element, Mode, Weapon

UNARMED, DISARMED = "unarmed", "disarmed"


@kept
def carried(now: Stats) -> tuple[Weapon, ...]:
    settings, build = now.settings, now.build
    held = {pick.key: settings.row(pick) for pick in build.picked("weapons")}
    built_in = (settings.row(pick).weapon for pick in build.picks if pick.table in ("ware", "spirits"))
    held |= {key: settings.weapons[key] for key in built_in if key}
    return (*held.values(), *([settings.weapons[UNARMED]] if build.kind.living and UNARMED not in held else []))


def weapons(world: World, character: Character) -> list[Weapon]:
    """Those at hand."""
    dropped = character.effect(DISARMED)
    found = carried(stats.of(world, character))
    if dropped is None:
        return list(found)
    lost = dropped.details  # The GM's own condition names no weapon, and takes them all.
    return [each for each in found if not droppable(each) or (lost and each.key not in lost)]


def droppable(weapon: Weapon) -> bool:
    return not (weapon.natural or weapon.key == UNARMED)


def aimed(world: World, character: Character) -> list[Weapon]:
    """Those at hand that strike one target."""
    return [each for each in weapons(world, character) if not each.blast]


def in_hand(world: World, character: Character) -> Weapon | None:
    """The weapon that they last used in this fight, or else their first."""
    turn, armed = world.turn(character), [each for each in weapons(world, character) if each.key != UNARMED]
    used = (each for each in armed if turn and each.key == turn.last.get("weapon"))
    return next(used, armed[0] if armed else None)


def held(world: World, character: Character) -> Weapon | None:
    """The weapon in hand, if it can be knocked out of it."""
    weapon = in_hand(world, character)
    return weapon if weapon and droppable(weapon) else None


def drop(scene: Scene, character: Character) -> None:
    if weapon := held(scene.now, scene.current(character)):
        scene.say(
            f"{character.name} drops the {weapon.name}.", character, verdict="Weapon dropped", tone=Tone.EFFECT
        )
        dropped = scene.current(character).effect(DISARMED) or scene.now.settings.conditions[DISARMED].effect()
        lost = {**dropped.details, weapon.key: weapon.name}
        scene.affect(character, replace(dropped, doing=", ".join(map(str, lost.values())), details=lost))


@kept
def damage(now: Stats, weapon: Weapon) -> int:
    muscle = -(-now.value("strength") // 2) if weapon.adds_strength else 0
    return weapon.damage + muscle + (now.value("melee_damage") if weapon.melee else 0)


def damage_code(world: World, character: Character, weapon: Weapon) -> str:
    plain = "" if weapon.kind is Damage.PHYSICAL else weapon.kind
    kind = plain if weapon.element is Element.NONE else weapon.element
    return f"DV {damage(stats.of(world, character), weapon)} {kind}".strip()


def traits(world: World, character: Character, weapon: Weapon) -> list[str]:
    """Its figures, but for its pool and its rounds."""
    length = reach(world, character, weapon)
    found = (
        damage_code(world, character, weapon),
        length and f"reach {length}",
        weapon.pierce and f"ignores {weapon.pierce} Armor",
        weapon.blast and f"{weapon.blast} m blast",
        weapon.ranges and f"{'/'.join(map(str, weapon.ranges))} m",
    )
    return [str(each) for each in found if each]


def supply(character: Character, weapon: Weapon) -> str:
    if weapon.single_use and (pick := character.build.has("weapons", weapon.key)):
        return f"{pick.count} left"
    return f"{rounds_left(character, weapon)} of {weapon.rounds} rounds" if weapon.rounds else ""


def reach(world: World, character: Character, weapon: Weapon | None) -> int:
    if weapon is None or not weapon.melee or weapon.key == UNARMED:
        return 0
    return weapon.reach + stats.value(world, character, "reach")


def rounds_left(character: Character, weapon: Weapon) -> int:
    return max(0, weapon.rounds - character.fired.get(weapon.key, 0))


def weapon_pool(world: World, character: Character, weapon: Weapon) -> Pool:
    return pool_of(stats.of(world, character), weapon, None).rolled_by(character)


@kept
def pool_of(now: Stats, weapon: Weapon, mode: Mode | None) -> Pool:
    tags = ("melee",) if weapon.melee else ("ranged", "firearms") if weapon.modes else ("ranged",)
    pool = pools.skill_of(now, weapon.skill, ("sight", *tags)).titled(weapon.name, "attacks")
    if now.build.talent.has_chi and now.build.centered == weapon.key:
        pool = pool.plus("Centered weapon", now.settings.centering_dice)
    return as_fired(pool, weapon, mode)


def as_fired(pool: Pool, weapon: Weapon, mode: Mode | None) -> Pool:
    pool = pool.plus("Handling", weapon.dice)
    if mode is None:
        return pool
    steadied = min(pool.stats.value("recoil"), max(0, -mode.dice))
    return pool.plus(mode.name, mode.dice).plus("Recoil compensation", steadied)


def on_autopilot(character: Character) -> bool:
    """A drone that attacks by itself adds no successes to its damage."""
    return character.build.kind is Kind.DRONE


def usual_mode(settings: Settings, weapon: Weapon) -> Mode | None:
    """The one that its form opens on."""
    return settings.modes[weapon.modes[0]] if weapon.modes else None


def can_fire(settings: Settings, holder: Character, weapon: Weapon) -> bool:
    """Whether it has the rounds for its usual mode."""
    mode = usual_mode(settings, weapon)
    return not weapon.rounds or rounds_left(holder, weapon) >= (mode.rounds if mode else 1)

"""Finished pools: a character's dice and limit for a test, with every part named."""

from collections.abc import Callable, Iterable

from shadowtable.engine.actions.requests import TEST, Roller
from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace, value_object
from shadowtable.engine.model.stats import kept
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.core.rules import Check, easier_dice
from shadowtable.rulesets.x07.health.rules import wound_modifier
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats, level_for
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, HARDER, PSEUDO_SKILLS, SKILL_TESTS, label

NO_LIMIT = Explained("Limit")
GUNNERY = "firearms.gunnery"
# What a driver rolls in place of a vehicle's own test. Only a sleeved rigger takes over the guns.
DRIVEN = {
    "dodge": "driving.dodge",
    "close_combat.ram": "driving",
    "driving": "driving",
    "driving.dodge": "driving.dodge",
}
SLEEVED = DRIVEN | dict.fromkeys(("firearms", "heavy_weapons", GUNNERY), GUNNERY)


@value_object
class Pool:
    settings: Settings
    who: Character
    title: str
    dice: Explained
    limit: Explained
    glitches: bool = True
    topic: str = "tests"
    needs: Faculty = Faculty.MIND  # Whoever has lost it by the time of the roll scores nothing.

    def plus(self, label: str, dice: int) -> "Pool":
        return replace(self, dice=self.dice.plus(label, dice)) if dice else self

    def harder(self, label: str, steps: int) -> "Pool":
        """Negative steps make it easier."""
        return replace(self, limit=self.limit.plus(label, steps)) if steps else self

    def ignoring(self, label: str, why: str) -> "Pool":
        return replace(self, limit=self.limit.ignoring(label, why))

    @property
    def check(self) -> Check:
        return Check(self.dice.value, self.limit.value, self.who.build.kind is Kind.HENCHMAN, self.glitches)

    @property
    def numbers(self) -> tuple[Explained, Explained]:
        return as_rolled(self.settings, self.dice, self.limit)

    @property
    def summary(self) -> str:
        limit = f", limit {self.limit.value}" if self.limit.value > 0 else ""
        return f"{self.check.roll(self.settings)}{limit}"

    def roller(self, verdict: Callable[[int], str] | None = None, *, secret: bool = False) -> Roller:
        """`verdict` is given how far the successes are above the limit."""
        check, say = self.check, verdict or hits_verdict
        return Roller(
            self.who,
            self.title,
            self.numbers,
            lambda successes: say(check.over(successes)) if successes or verdict else "fails",
            frozenset({TEST}),
            secret=secret,
            topic=self.topic,
            needs=self.needs,
        )


def as_rolled(settings: Settings, dice: Explained, limit: Explained) -> tuple[Explained, Explained]:
    """A limit under 0 turns into dice."""
    steps = max(0, -limit.value)
    if not steps and dice.value >= 0:
        return dice, limit
    dice = dice.plus("Easier than limit 0", easier_dice(settings, steps))
    return dice.plus("Never under 0", max(0, -dice.value)), limit.plus("Turned into dice", steps)


def hits_verdict(over: int) -> str:
    return counted(over, "hit") if over > 0 else "fails, as a tie goes to the limit" if over == 0 else "fails"


def skill(
    world: World,
    who: Character,
    test: str,
    tags: Iterable[str] = (),
    topic: str = "tests",
    needs: Faculty = Faculty.MIND,
) -> Pool:
    """`test` is a skill, a pseudo-skill or a named use such as "talking.con".

    For a vehicle that is being steered, the pool may be its driver's.
    """
    if driver := crew.driver_of(world, who):
        taken_over = SLEEVED if crew.sleeve_of(world, driver) else DRIVEN
        who, test = (driver, taken_over[test]) if test in taken_over else (who, test)
    wounds = stats.wounds(world, who)
    title, dice, limit = own_skill(stats.of(world, who), wounds, test, *tags)
    pool = Pool(world.settings, who, title, dice, limit, True, topic, needs)
    linked = who.rig.steering and test in SLEEVED.values()
    return _through_the_link(world, pool, driving=test.startswith("driving")) if linked else pool


@kept
def own_skill(stats: Stats, wounds: int, test: str, *tags: str) -> tuple[str, Explained, Explained]:
    name = test.partition(".")[0]
    row = stats.settings.skills[name]
    dice = _attribute_dice(stats, row.attributes)
    if stats.build.kind is Kind.RUNNER and name not in PSEUDO_SKILLS:
        dice = dice.including([Part(row.name, stats.build.skills.get(name, 0))])
    general = () if name in PSEUDO_SKILLS and stats.settings.pseudo_skills_spared else (SKILL_TESTS,)
    limit = _limit(wounds, "not on this test" if row.spared_by_wounds else "")
    return label(test), *_modified(stats, dice, limit, {*general, name, test, *tags})


def is_linked(world: World, who: Character) -> bool:
    """Whether their skills are more than their own, as they steer or are steered."""
    return bool(who.rig.steering or crew.driver_of(world, who))


def skill_dice(stats: Stats, test: str) -> int:
    _title, dice, _limit = own_skill(stats, 0, test)
    return dice.value


def attributes(world: World, who: Character, *names: str) -> Pool:
    """Attributes rolled on their own, as a pseudo-skill."""
    return Pool(world.settings, who, *own_attributes(stats.of(world, who), stats.wounds(world, who), *names))


@kept
def own_attributes(stats: Stats, wounds: int, *names: str) -> tuple[str, Explained, Explained]:
    title = " + ".join(ATTRIBUTES[name] for name in names)
    return title, *_modified(stats, _attribute_dice(stats, names), _limit(wounds), {SKILL_TESTS})


def unmodified(world: World, who: Character, title: str, names: tuple[str, ...], topic: str) -> Pool:
    """A resistance roll, which as a rule nothing makes harder."""
    dice = _attribute_dice(stats.of(world, who), names)
    return Pool(world.settings, who, title, dice, _resistance_limit(world, who), True, topic, Faculty.LIFE)


def soak(world: World, who: Character) -> Pool:
    dice, vehicle = _soak_dice(stats.of(world, who), stats.dents(who)), closed_vehicle(world, who)
    pool = Pool(world.settings, who, "Soak", dice, _resistance_limit(world, who), False, "soak", Faculty.LIFE)
    return pool.plus("Inside a vehicle", stats.value(world, vehicle, "str")) if vehicle else pool


@kept
def _soak_dice(stats: Stats, dents: int) -> Explained:
    """Strength and armor. An NPC with no armor listed soaks with twice its level, like everything else."""
    kind, armor = stats.build.kind, stats.stat("armor").parts
    always = kind in (Kind.CREATURE, Kind.VEHICLE, Kind.STRUCTURE)
    if always or (armor and kind is not Kind.HENCHMAN and not stats.settings.npc_armor_adds):
        return Explained("Dice", (*_attribute(stats, "str", dents), *armor))
    return _attribute_dice(stats, ("str",)).including(armor)


def closed_vehicle(world: World, who: Character) -> Character | None:
    """The vehicle that shields this character, while it is in one piece."""
    vehicle = world.characters.get(who.inside)
    if vehicle is None or stats.is_out(world, vehicle):
        return None
    return (
        vehicle if any(world.settings.row(pick).closed for pick in vehicle.build.picked("vehicles")) else None
    )


def _through_the_link(world: World, pool: Pool, *, driving: bool) -> Pool:
    """Latency slows all that a driver does with a vehicle, and its damage adds to their wounds on Driving."""
    vehicle, steering = crew.steered_by(world, pool.who), pool.who.rig.steering
    if vehicle is None or steering is None:
        return pool
    damage = wound_modifier(world.settings, vehicle.monitor) if driving else 0
    return pool.harder("Vehicle's damage", damage).harder("Latency", steering.nodes)


def _modified(stats: Stats, dice: Explained, limit: Explained, tags: set[str]) -> tuple[Explained, Explained]:
    effects = stats.all_effects
    return dice.including(parts_from(effects, tags)), limit.including(parts_from(effects, tags, HARDER))


def _limit(wounds: int, ignored: str = "") -> Explained:
    return Explained("Limit", (Part("Wounds", wounds, ignored),)) if wounds else NO_LIMIT


def _resistance_limit(world: World, who: Character) -> Explained:
    ignored = "" if world.settings.wounds_hinder_resistance else "never on a resistance roll"
    return _limit(stats.wounds(world, who), ignored)


@kept
def _attribute_dice(stats: Stats, names: tuple[str, ...]) -> Explained:
    build = stats.build
    if build.kind is Kind.RUNNER:
        return Explained("Dice", tuple(part for name in names for part in _attribute(stats, name)))
    level = level_for(build, names[0])
    base = (
        [] if build.kind is Kind.HENCHMAN else [Part(f"Twice {level.label} {level.amount}:", 2 * level.amount)]
    )
    if build.kind is Kind.CREATURE and stats.settings.creatures_roll_both:
        base = [Part("Body", build.level), Part("Mind", build.mind)]
    return Explained("Dice", (*base, *parts_from(stats.all_effects, names)))


def _attribute(stats: Stats, name: str, dents: int = 0) -> tuple[Part, ...]:
    """The metatype is part of the attribute as the sheet shows it; ware and effects are named."""
    stat = stats.stat(name, dents)
    metatype = stats.settings.metatypes[stats.build.metatype].name if stats.build.metatype else ""
    changes = [part for part in stat.parts[1:] if part.label != metatype]
    return Part(ATTRIBUTES[name], stat.value - sum(part.amount for part in changes)), *changes

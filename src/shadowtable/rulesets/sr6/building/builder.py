"""The steps of the priority builder."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.builder import Builder, Step
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.building import budget, fitting, review, shelves
from shadowtable.rulesets.sr6.building.rules import maximum, natural, starting_magic
from shadowtable.rulesets.sr6.combat.sheet import fighting_figures
from shadowtable.rulesets.sr6.core.sheet import attribute_items, pool_item
from shadowtable.rulesets.sr6.magic import foci
from shadowtable.rulesets.sr6.magic import shelves as magic
from shadowtable.rulesets.sr6.matrix import shelves as matrix
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, EIGHT, SKILLS

HIGHEST_RATING = 30
TRADITIONS = {"logic": "Hermetic (Logic)", "charisma": "Shamanic (Charisma)", "intuition": "Other (Intuition)"}
GIVES = {
    "metatype": ("adjustment", "adjustment points"),
    "attributes": ("attributes", "points"),
    "skills": ("skills", "points"),
    "magic": ("magic", "Magic or Resonance"),
    "resources": ("nuyen", "nuyen"),
}
TALENTS = {
    Talent.MUNDANE: "No magic and no Resonance, so the magic priority can be E.",
    Talent.MAGICIAN: "Casts spells, summons spirits and goes out on the astral plane.",
    Talent.ASPECTED: "A magician of one art only, who starts with 1 more Magic.",
    Talent.ADEPT: "Turns Magic into powers of the body, and casts nothing.",
    Talent.MYSTIC_ADEPT: "Splits Magic between spells and adept powers, and never leaves the body.",
    Talent.TECHNOMANCER: "Works the Matrix with no device, through complex forms and sprites.",
}


def _swapped(ask: Form, before: Mapping[str, str], chosen: dict[str, str]) -> dict[str, str]:
    """A column that has lost its letter to another takes the one which that other gave up."""
    match [column for column, letter in chosen.items() if letter != before.get(column, letter)]:
        case [taker] if losers := [each for each in chosen if each != taker and chosen[each] == chosen[taker]]:
            if before[taker] not in chosen.values():
                shown = next(field for field in ask.fields if field.name == f"priority_{losers[0]}")
                shown.value = before[taker]
                return chosen | {losers[0]: before[taker]}
    return chosen


def _priorities(ask: Form, world: World, character: Character) -> Character:
    settings, build = world.settings, character.build
    priorities = {
        column: ask.one(
            f"priority_{column}",
            f"Priority for {column} ({unit})",
            {key: f"{row.name}: {getattr(row, figure):,}" for key, row in settings.priorities.items()},
            build.priorities.get(column),
        )
        for column, (figure, unit) in GIVES.items()
    }
    priorities = _swapped(ask, build.priorities, priorities)
    metatype = ask.row("metatype", "Metatype", settings.metatypes.values(), build.metatype)
    talent = ask.member("talent", "Talent", Talent, build.talent)
    ask.note("Each letter is used once. Picking one that is taken swaps the two.")
    ask.note(f"{metatype.name}: {metatype.about} It is open at priorities {', '.join(metatype.priorities)}.")
    ask.note(TALENTS[talent])
    tradition = (
        ask.one("tradition", "Tradition", TRADITIONS, build.tradition) if talent.casts else build.tradition
    )
    for_spells = 0
    if talent is Talent.MYSTIC_ADEPT:
        label = "Magic that gives 2 spells a point, and no power points"
        for_spells = ask.number("magic_for_spells", label, 0, 20, build.magic_for_spells)
    label = f"Karma turned into nuyen, at {ledger.yen(settings.nuyen_per_karma)}"
    nuyen = ask.number("karma_for_nuyen", label, 0, 1000, build.karma_for_nuyen)
    build = replace(build, priorities=priorities, metatype=metatype.key, karma_for_nuyen=nuyen)
    return replace(
        character, build=replace(build, talent=talent, tradition=tradition, magic_for_spells=for_spells)
    )


def _attributes(ask: Form, world: World, character: Character) -> Character:
    settings, build = world.settings, character.build
    ask.note("Ranks beyond your points are paid with karma, in the cheapest way.")
    lowest = dict.fromkeys((*EIGHT, "edge"), 1)
    if build.talent.attribute:
        lowest[build.talent.attribute] = starting_magic(settings, build)
    ratings = {
        name: ask.number(
            name,
            f"{ATTRIBUTES[name]} (to {maximum(settings, build, name)})",
            least,
            HIGHEST_RATING,
            natural(settings, build, name),
        )
        for name, least in lowest.items()
    }
    # Magic that the priority gives is not stored, so that it follows a change of priority.
    raised = {name: rating for name, rating in ratings.items() if rating > lowest[name]}
    return replace(character, build=replace(build, attributes=raised))


def _skills(ask: Form, _world: World, character: Character) -> Character:
    build = character.build
    ranks = {
        name: ask.number(name, label, 0, HIGHEST_RATING, build.skills.get(name, 0))
        for name, label in SKILLS.items()
    }
    skills = {name: rank for name, rank in ranks.items() if rank}
    ask.note("A rank is a die. Without one, you roll the attribute less 1, if the skill allows it at all.")
    with ask.folded("Specializations: 1 point for 2 dice. Semicolons part several"):
        fields = {
            name: ask.text(f"in_{name}", SKILLS[name], build.specializations.get(name, ""), most=200)
            for name in skills
        }
    chosen = {name: field for name, field in fields.items() if field}
    return replace(character, build=replace(build, skills=skills, specializations=chosen))


def _awakened(_world: World, character: Character) -> object:
    build = character.build
    return build.talent.attribute == "magic" or build.picked("spells") or build.picked("powers")


class PriorityBuilder(Builder[World, Character]):
    steps: Sequence[Step[World, Character]] = (
        Step("priorities", "Priorities", _priorities),
        Step("attributes", "Attributes", _attributes),
        Step("skills", "Skills", _skills),
        Step("qualities", "Qualities", shelves=(shelves.QUALITIES,)),
        Step("magic", "Magic", shelves=(magic.SPELLS, magic.POWERS, magic.FOCI), applies=_awakened),
        Step("resonance", "Complex forms", shelves=(matrix.FORMS,), applies=matrix.emerged),
        Step("arms", "Weapons and armor", shelves=shelves.ARMS),
        Step("gear", "Gear and ware", shelves=(shelves.GEAR, shelves.WARE)),
        Step("vehicles", "Vehicles and drones", shelves=(shelves.VEHICLES,)),
        Step("matrix", "Matrix", matrix.ask_cyberjack, shelves=(matrix.DEVICES, matrix.PROGRAMS)),
        Step("background", "Background", shelves=shelves.BACKGROUND),
    )
    review = staticmethod(review.review)

    def blank(self, world: World) -> Character:
        return Character(name="", build=Build(priorities=dict(zip(review.COLUMNS, "dabec", strict=True))))

    def with_picks(self, character: Character, picks: tuple[Pick, ...]) -> Character:
        """Wear, spent ammunition, viruses and the like go with the thing that had them."""
        had, has = (
            {name for pick in each for name in (pick.key, pick.handle, fitting.address(pick))}
            for each in (character.build.picks, picks)
        )
        gone = had - has
        return replace(
            replace(character, build=replace(character.build, picks=picks)).without(
                *(f"cybervirus:{key}" for key in gone),
                *(foci.key_of(pick) for pick in character.build.picked("foci") if pick not in picks),
            ),
            wear={key: lost for key, lost in character.wear.items() if key not in gone},
            loads={key: kind for key, kind in character.loads.items() if key not in gone},
            fired={key: shots for key, shots in character.fired.items() if key not in gone},
            devices={key: device for key, device in character.devices.items() if key not in gone},
            stowed=tuple(key for key in character.stowed if key not in gone),
            lived={key: length for key, length in character.lived.items() if key not in gone},
            burned=tuple(key for key in character.burned if key not in gone),
        )

    def updated(self, character: Character, newer: Character) -> Character:
        """The file says whether armor is worn only of the pieces that are new."""
        added = (key for key in newer.stowed if not character.build.has("armor", key))
        kept = super().updated(character, newer)
        return replace(kept, stowed=(*kept.stowed, *added))

    def figures(self, world: World, character: Character) -> list[Item]:
        sizes = stats.of(world, character).sizes
        skills = (pool_item(world, character, name) for name in SKILLS if character.build.skills.get(name))
        items = (
            *fighting_figures(world, character),
            Item("Monitors", f"{sizes.physical}/{sizes.stun}"),
            *matrix.persona_figures(world, character),
            *skills,
            *(
                item
                for item in attribute_items(world, character)
                if item.label in ("Essence", "Magic", "Resonance")
            ),
        )
        return [Item(item.label, item.value) for item in items]

    def starting_money(self, world: World, character: Character) -> int:
        spent = budget.spending(world.settings, character.build)
        return spent.nuyen_allowed - spent.nuyen

    def finish(self, scene: Scene, character: Character) -> None:
        left = scene.now.settings.starting_karma - budget.spending(scene.now.settings, character.build).karma
        ledger.book(scene, character, "Left from the build", karma=max(0, left))
        matrix.start_programs(scene, scene.current(character))

from collections import Counter

import pytest
from lucide.jinja import lucide

from shadowtable.engine.content.rows import row_values
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.combat import distance
from shadowtable.rulesets.minced.magic.tables import School
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import World
from shadowtable.rulesets.minced.system import SYSTEM
from shadowtable.rulesets.minced.tables import Legality
from tests.support.minced import fields, table_with
from tests.support.shelves import shelf_faults
from tests.support.table import Table

RULES = Settings.of({})
SAMPLES = SYSTEM.samples(World())


def restriction(row):
    return list(Legality).index(row.legality)


def band(index):
    return lambda row: row.ranges[index] if row.ranges else distance.CLOSE


COSTS = ("price", restriction)
MERITS = {
    "weapons": {
        "high": (
            *("damage", "dice", "pierce", "reach", "blast", "rounds", *map(band, range(4))),
            lambda row: len(row.modes),
        ),
        "low": (*COSTS, "pounds"),
        "same": (
            "skill",
            "kind",
            "element",
            "melee",
            "adds_strength",
            "single_use",
            lambda row: row.natural and row.key,
        ),
    },
    "armor": {"high": ("armor", "modifiers"), "low": (*COSTS, "metal"), "same": ()},
    "ware": {
        "high": ("modifiers", "levels"),
        "low": (*COSTS, "essence"),
        "same": ("limbs", "weapon", lambda row: not row.modifiers and row.key),
    },
    "gear": {
        "high": ("modifiers", "minutes", "revives"),
        "low": (*COSTS, "pounds", "crash", "addiction"),
        "same": (lambda row: bool(row.minutes), lambda row: not row.modifiers and row.key),
    },
    "spells": {
        "high": ("damage", "pierce", "blast", "heals", "mends", "soothes", "feet"),
        "low": ("force",),
        "ignore": ("grade_of",),
    },
    "forms": {"high": ("dice",), "low": ("force",)},
    "programs": {"high": ("dice", "biofeedback"), "low": COSTS, "same": (lambda row: row.helps or row.key,)},
    "decks": {"high": ("rating", "attack", "sleaze", "processing", "firewall"), "low": COSTS, "same": ()},
    "drones": {
        "high": ("hp", "armor", "autopilot", "firewall", "limit"),
        "low": COSTS,
        "same": ("skill", "weapon"),
    },
    "spirits": {"high": ("modifiers",)},
    "sprites": {"high": ("modifiers", "attack", "sleaze", "firewall")},
    "techniques": {"high": ("modifiers",), "same": ("skill", lambda row: row.modifiers[0].channel)},
    "foci": {"high": ("modifiers",), "low": COSTS},
    "contacts": {"high": ("connection",)},
}
NAMED_BY_THE_RULES = {"commlink", "cyberdeck", "lockpicks", "voice-modulator", "datajack", "control-rig"}


@pytest.mark.parametrize("table", MERITS)
def test_no_row_is_filler(table):
    assert shelf_faults(getattr(RULES, table), **MERITS[table]) == []


def test_the_shelves_last_a_year():
    on_sale = [row for row in RULES.weapons.values() if row.price]
    assert min(len(on_sale), len(RULES.spells), len(RULES.gear), len(RULES.opponents)) >= 40
    assert len(RULES.armor) >= 10
    assert len(RULES.ware) >= 30


def test_every_implant_and_piece_of_gear_does_something():
    columns = ("modifiers", "weapon", "eyes", "revives")
    idle = {key for key, row in (RULES.ware | RULES.gear).items() if not any(map(row_values(row).get, columns))}
    assert idle == NAMED_BY_THE_RULES


def test_every_free_pick_has_twice_as_many_options():
    most = {talent: max(row.talents.get(talent, 0) for row in RULES.priorities.values()) for talent in Talent}
    spells = Counter(row.school for row in RULES.spells.values())
    for aspect in RULES.aspects.values():
        assert spells[aspect.school] >= 2 * most[Talent.ASPECTED], aspect.name
    assert spells[School.CHI] >= 2 * (most[Talent.ADEPT] + RULES.starting_anchors)
    assert len(RULES.forms) >= 2 * most[Talent.TECHNOMANCER]
    assert len(RULES.contacts) >= 2 * max(row.maxima["charisma"] for row in RULES.metatypes.values())


def test_there_is_a_sample_of_every_talent_and_aspect():
    builds = [each.build for each in SAMPLES.values()]
    assert {build.talent for build in builds} == set(Talent)
    assert {build.aspect for build in builds} - {""} == set(RULES.aspects)
    assert any(build.has("ware", "control-rig") for build in builds)


@pytest.mark.parametrize("key", SAMPLES)
def test_a_sample_is_legal_and_wastes_no_points(key):
    review = SYSTEM.builder.review(World(), SAMPLES[key])
    assert review.faults == []
    wasted = [each for each in review.budgets if each.forfeit and each.spent < each.allowed]
    assert wasted == [] or key == "anvil"


def test_the_gm_sees_each_opponents_grade():
    form = Table("minced").form("add-npcs", stock="dragon").form
    options = next(each.options for each in form.fields if each.name == "stock")
    assert all(f"(simulated: {row.match})" in options[key] for key, row in RULES.opponents.items())
    assert "Simulated, not playtested" in " ".join(form.notes)
    assert RULES.opponents["ganger"].grade < RULES.opponents["commando"].grade < RULES.opponents["dragon"].grade


@pytest.mark.parametrize("key", ["razor", "vesper", "anvil"])
def test_a_turn_opens_on_a_card_with_its_pool(key):
    table = Table("minced", then_random=True)
    table.act("start-fight", encounter="warehouse")
    table.answer_everything()
    while table.world.fight.current != key:
        table.act("next-turn")
    moves = table.view(key).moves
    assert (moves[0].label, moves[0].pool) == {
        "razor": ("Heavy pistol", "14 dice"),
        "vesper": ("Flame", "14 dice"),
        "anvil": ("Axe", "16 dice"),
    }[key]
    assert all(lucide(each.icon) for each in moves)


def test_a_sorted_priority_that_is_taken_swaps_with_the_other():
    table = table_with(house_rules={"method": "sorted"}, state={"draft": True})
    assert fields(table, "build", step="priorities", magic=3)["attributes"].value == "0"
    table.act("build", "Ada", step="priorities", magic=3)
    assert table["Ada"].build.priorities == {"attributes": 0, "skills": 2, "nuyen": 1, "magic": 3}


def test_priorities_may_repeat_under_a_sum():
    table = table_with(state={"draft": True})
    table.act("build", "Ada", step="priorities", attributes=2)
    assert table["Ada"].build.priorities == {"attributes": 2, "skills": 2, "nuyen": 1, "magic": 0}


def test_a_mentor_is_chosen_or_made_up_and_stands_on_the_sheet():
    table = table_with(talent=Talent.MAGICIAN, tradition="Bear", state={"draft": True})
    assert fields(table, "build", step="magic")["tradition"].value == "Bear"
    table.act("build", "Ada", step="magic", mentor="dog")
    asked = fields(table, "build", step="magic")
    assert (asked["mentor"].value, "tradition" in asked) == ("dog", False)
    notes = [item.note for section in table.view().sheet(table.id("Ada")) for item in section.items]
    assert "Dog: a totem. Stand by your people, and leave nobody behind." in notes
    table.act("build", "Ada", step="magic", mentor="")
    assert table["Ada"].build.tradition == ""

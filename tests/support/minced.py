"""Minced tables with two plain characters: Ada, who is played, and a Mook, who is not."""

from dataclasses import replace

from shadowtable.campaign.founding import beginning_with
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.system import SYSTEM
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES
from tests.support.pages import pool
from tests.support.table import Table

PRIORITIES = {"attributes": 3, "skills": 2, "nuyen": 1, "magic": 0}


def pick(text):
    """A quality's key, or "table/key". A level and an option may follow: "aged 2", "aptitude=pistols"."""
    text, _, option = text.partition("=")
    path, _, level = text.partition(" ")
    table, _, key = path.rpartition("/")
    return Pick(table or "qualities", key, int(level or 1), option)


def build(*picks, skills=None, **fields):
    """Body 3 and 4 in every other attribute: 25 HP, DR 1, Reaction Class 0. Pistols rolls 8 dice, Dodge 3."""
    attributes = {name: fields.pop(name, 3 if name == "body" else 4) for name in ATTRIBUTES}
    skills = {"pistols": 4, "dodge": 3} | (skills or {})
    fields = {"metatype": "human", "priorities": PRIORITIES} | fields
    return Build(attributes=attributes, skills=skills, picks=tuple(map(pick, picks)), **fields)


def table_with(*picks, mook=None, house_rules=None, state=None, **fields):
    """`picks` and `fields` are of Ada's build, and `state` is the rest of her."""
    ada = Character(id="ada", name="Ada", arrived=1, build=build(*picks, **fields), started=True)
    other = Character(id="mook", name="Mook", arrived=2, npc=True, build=mook or build("weapons/heavy-pistol"))
    world = World(characters={"ada": replace(ada, **state or {}), "mook": other}, house_rules=house_rules or {})
    return Table(state=beginning_with("minced", world))


def fight_with(*picks, dice=((6,), (1,)), **options):
    """Ada acts first."""
    table = table_with(*picks, **options)
    table.act("start-fight", dice=dice)
    return table


def stat(table, name, who="Ada"):
    found = stats.stat(table.world, table[who], name).value
    assert found == stats.value(table.world, table[who], name)
    return found


def shown(table, action="test", who="Ada", /, **values):
    return pool(table, action, who, **values)


def fields(table, action="test", who="Ada", /, **values):
    return {field.name: field for field in table.form(action, who, **values).form.fields}


def review(table):
    return SYSTEM.builder.review(table.world, table["Ada"])


def budget(table, label):
    found = next(each for each in review(table).budgets if each.label == label)
    return found.spent, found.allowed


def order(table):
    return [(table[each.character].name, each.score) for each in SYSTEM.combat.turn_order.places(table.world)]


def log(table):
    return " ".join(line.text for entry, _ in reversed(table.view().log) for line in entry.lines)


def tactic(table, who, *foes, cover=""):
    return SYSTEM.tactic(table.world, table[who], [table[foe] for foe in foes], Ground(cover=cover))

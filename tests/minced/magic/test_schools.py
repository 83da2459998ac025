from dataclasses import replace

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Stance
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.combat import arms
from shadowtable.rulesets.minced.matrix import attempts, personas
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Harm
from tests.support.minced_specialists import decker, heard, mage, person, table_of, thug
from tests.support.table import Table

TWO = [6, 6, 1, 1, 1, 1, 1, 1]
SPELLS = Settings.of({}).spells


def with_a_spirit(*spells, kind="earth", **fields):
    table = table_of(replace(mage(spells=spells), **fields), thug())
    table.act("summon", "Mage", spirit=kind, force=3, dice=[TWO, [1] * 3])
    return table, table[f"{kind.capitalize()} spirit"]


@pytest.mark.parametrize("key", [key for key, spell in SPELLS.items() if not spell.damage])
def test_every_spell_that_deals_no_damage_still_does_something(key):
    caster = mage(spells=[key], talent=Talent.MYSTIC, spellcasting=4, chi_casting=4)
    cast = table_of(caster, thug())
    cast.act("summon", "Mage", spirit="earth", force=3, dice=[TWO, [1] * 3])
    hurt = {key: replace(each, harm=Harm(5, 1, 2)) for key, each in cast.world.characters.items()}
    table = table_of(*hurt.values())
    table.act("add-effect", "Mage", condition="acid")
    before, spell = table.world.characters, SPELLS[key]
    aim = {"target": "Earth spirit"} if spell.spirits_only else {}
    target = table[table.form("cast", "Mage", spell=key, **aim).form.values.get("target", "Mage")]
    resisting = stats.value(table.world, target, spell.resisted_by) if spell.resisted_by else 0
    table.act("cast", "Mage", spell=key, **aim, dice=[TWO, [1] * resisting])
    after = table[target.id]
    changed = (after.effects, after.harm, after.aura.service) != (
        target.effects,
        target.harm,
        before[target.id].aura.service,
    )
    assert changed or "Laid open" in [line.verdict for line in table.entry.lines]


@pytest.mark.parametrize(("theirs", "quickness"), [([6, 1, 1, 1], 1), ([6, 6, 1, 1], 4)])
def test_a_curse_must_beat_its_victim(theirs, quickness):
    table = table_of(mage(spells=["palsy"]), thug())
    table.act("cast", "Mage", dice=[TWO, theirs])
    assert stats.value(table.world, table["Thug"], "quickness") == quickness


def test_what_a_spell_reads_is_told_to_its_caster_alone():
    table = table_of(mage(spells=["find-chrome"]), person("Ada"), thug(Pick("ware", "spurs")))
    table.act("cast", "Mage", by="Mage", dice=[TWO, [1] * 4])
    assert ("Spurs" in heard(table, "Mage"), "Spurs" in heard(table, "Ada")) == (True, False)


def test_kinds_of_spirit_differ_in_their_figures_and_weapons():
    def figures(kind):
        table, spirit = with_a_spirit(kind=kind)
        names = ("body", "quickness", "armor")
        return *(stats.value(table.world, spirit, name) for name in names), arms.in_hand(
            table.world, spirit
        ).name

    assert [figures("earth"), figures("air")] == [(5, 1, 3, "Stone fist"), (2, 5, 0, "Lightning lash")]


def test_an_allys_spirit_is_an_ally():
    _table, spirit = with_a_spirit(npc=True, stance=Stance.ALLY)
    assert spirit.side is Stance.ALLY


def test_a_fault_sprite_hits_harder_than_a_data_sprite():
    def figures(kind):
        table = table_of(person("Techno", talent=Talent.TECHNOMANCER, compiling=2))
        table.act("compile", "Techno", sprite=kind, force=3, dice=[TWO, [1] * 3])
        sprite = table[f"{kind.capitalize()} sprite"]
        return personas.arrays(table.world, sprite).attack, attempts.pool_for(
            table.world, sprite, "matrix-attack"
        ).dice.value

    assert [figures("fault"), figures("data")] == [(5, 8), (1, 6)]


def test_black_hammer_draws_blood_with_a_light_hit():
    table = table_of(
        decker(Pick("programs", "black-hammer"), Pick("programs", "attack")), decker(name="Spider", npc=True)
    )
    for name in ("Decker", "Spider"):
        table.act("jack-in", name, dice=[[3]])
    table.act("matrix-attack", "Decker", dice=[[6] + [1] * 8, [1] * 8])
    assert (table["Spider"].persona.damage, table["Spider"].harm.hp_lost) == (25, 2)


def test_the_board_shows_who_is_on_which_plane_but_not_the_hidden():
    table = Table(state=table_of(mage(), person("Ada"), replace(thug(), hidden=True)).state)
    table.act("project", "Mage")
    (planes,) = table.view("Ada").board
    assert (planes.style, [item.spot.who for item in planes.items]) == ("planes", [("mage",), ("ada",)])

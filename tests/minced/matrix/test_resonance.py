"""Resonance, Complex Forms and sprites."""

from fractions import Fraction

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.matrix import personas
from shadowtable.rulesets.minced.system import SYSTEM
from tests.support.dice import successes as s
from tests.support.minced_specialists import decker, offered, person, quality, table_of
from tests.support.pages import pool

FORMS = (Pick("forms", "editor"), Pick("forms", "ram"))


def techno(*picks, name="Techno", **ratings):
    skills = {"decking": 2, "cybercombat": 2, "compiling": 3, "registering": 1} | ratings
    return person(name, *picks, talent=Talent.TECHNOMANCER, **skills)


def online(*characters):
    table = table_of(*characters)
    table.act("node")
    for each in characters:
        table.act("jack-in", each.name, dice=[[3]])
    return table


def compile_one(table, dice=9):
    table.act("compile", "Techno", by="Techno", sprite="data", force=2, dice=[s(2, of=dice), s(0, of=2)])


def test_the_living_persona_follows_attributes_and_resonance_falls_with_essence():
    table = online(techno(Pick("ware", "wired-reflexes"), charisma=1, intelligence=2, willpower=3))
    assert personas.device(table.world, table["Techno"])[1:] == (5, 1, 2, 5, 3)
    assert pool(table, "edit-file", "Techno") == "7 dice"


def test_matrix_damage_is_stun_and_a_big_hit_costs_hp_too():
    table = online(techno(), decker(npc=True))
    table.act("matrix-attack", "Decker", dice=[s(4, of=8), s(0, of=4 + 6)])
    assert (table["Techno"].persona.damage, table["Techno"].harm.stun, table["Techno"].harm.hp_lost) == (
        0,
        4,
        2,
    )


def test_a_knockout_dumps_a_technomancer_once():
    table = online(techno(), decker(npc=True))
    for _ in range(5):
        table.act("matrix-attack", "Decker", dice=[s(2, of=8), s(0, of=10)])
    assert (personas.online(table["Techno"]), table["Techno"].harm.hp_lost) == (False, 10)


def test_a_threaded_form_helps_until_they_leave_and_an_echo_always():
    table = online(techno(*FORMS))
    table.act("thread", "Techno", form="editor", dice=[s(1, of=9)])
    assert pool(table, "edit-file", "Techno") == "10 dice"
    table.act("jack-out", "Techno")
    table.act("echo", "Techno", form="ram")
    table.act("jack-in", "Techno", dice=[[3]])
    assert [pool(table, key, "Techno") for key in ("edit-file", "break-firewall")] == [
        "8 dice",
        "7 dice, limit 4",
    ]
    assert table["Techno"].karma == 14


def test_a_prime_technomancers_forms_have_2_more_limit():
    table = online(techno(Pick("forms", "ram", grade="anchored"), quality("prime-technomancer")))
    assert pool(table, "break-firewall", "Techno") == "7 dice, limit 6"


def test_a_form_is_learned_for_its_force():
    table = table_of(techno())
    table.act("learn-form", "Techno", form="veil")
    assert (table["Techno"].karma, bool(table["Techno"].build.has("forms", "veil"))) == (17, True)


def test_lost_resonance_lowers_the_sprite_cap():
    table = table_of(techno(Pick("ware", "wired-reflexes", 2)))
    for _ in range(2):
        compile_one(table, dice=6)
    with pytest.raises(IllegalError, match="2 sprites at most"):
        table.act("compile", "Techno", by="Techno")


def test_a_sprite_hacks_with_its_force():
    table = online(techno())
    compile_one(table)
    assert pool(table, "break-firewall", "Data sprite") == "4 dice"
    assert not offered(table, "Data sprite") & {"attack", "jack-out"}


def test_a_sprite_takes_an_empty_form_slot_or_is_registered_by_a_test():
    forms = [Pick("forms", key) for key in ("editor", "ram", "veil")]
    table = table_of(techno(*forms, build={"priorities": {"magic": 2}}))
    for _ in range(3):
        compile_one(table)
    table.act("register", "Techno")
    table.act("register", "Techno", dice=[s(1, of=7), s(0, of=2)])
    table.act("pass-time", amount=8, unit="hours", activity="rest")
    assert [each.aura.service.tasks for each in table.world.characters.values() if each.owner] == [2, 3]


def test_decompiling_takes_a_sprites_tasks():
    table = online(techno(), techno(name="Rival", npc=True))
    compile_one(table)
    table.act("decompile", "Rival", dice=[s(2, of=7), s(0, of=2)])
    assert len(table.world.characters) == 2


def test_noise_can_keep_a_technomancer_out():
    table = table_of(techno())
    table.act("noise", noise=4)
    table.act("jack-in", "Techno", dice=[s(0, of=6)])
    assert not personas.online(table["Techno"])


@pytest.mark.parametrize(("rolled", "shift"), [(1, -5), (2, 0)])
def test_dissonance_costs_5_initiative_without_2_successes(rolled, shift):
    table = table_of(techno(quality("dissonance")))
    table.act("start-fight", dice=[[3], s(rolled, of=4)])
    assert table.world.turn(table["Techno"]).shift == shift


def test_dissonance_holds_them_in_the_matrix_without_3_successes():
    table = table_of(techno(quality("dissonance")))
    table.act("jack-in", "Techno", dice=[[3], s(2, of=4)])
    with pytest.raises(IllegalError, match="Dissonance holds"):
        table.act("jack-out", "Techno", by="Techno")


def test_the_main_buttons_offer_threading_and_no_attack_on_their_own_sprite():
    table = table_of(techno(*FORMS))
    table.act("jack-in", "Techno", dice=[[3]])
    compile_one(table)
    moves = {button.action for button in SYSTEM.moves(table.world, table["Techno"])}
    assert moves & {"thread", "matrix-attack"} == {"thread"}


def test_the_odds_of_compiling_count_the_sprites_resistance():
    form = table_of(techno()).form("compile", "Techno", force=1, extra_dice=-8).form
    assert form.forecasts[0].chances == {"Beats Force 1": Fraction(1, 3) * Fraction(2, 3)}

"""Matrix actions, damage and dump shock."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError, InputError
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.matrix import personas
from tests.support.dice import successes as s
from tests.support.minced import table_with, tactic
from tests.support.minced_specialists import (
    decker,
    heard,
    offered,
    person,
    quality,
    start_fight,
    table_of,
    thug,
)
from tests.support.pages import pool


def online(*characters, host=None, **settings):
    """Everyone with a deck has Matrix initiative 13, and there is a host of Device Rating 3 and Firewall 5."""
    table = table_of(*characters, **settings)
    table.act("node", rating=3, firewall=5, **host or {})
    for each in characters:
        if each.build.has("ware", "datajack"):
            table.act("jack-in", each.name, dice=[[3]])
    return table


def duel(*picks, **settings):
    return online(decker(*picks), decker(name="Spider", npc=True), **settings)


def host(table):
    return next(iter(table.world.matrix.nodes.values()))


def strike(table, net, *more, **values):
    table.act("matrix-attack", "Spider", dice=[s(net + 1, of=8), s(1, of=8), *more], **values)


def initiative(table, name="Decker"):
    return personas.initiative(table.world, table[name])


def test_virtual_reality_needs_a_device_and_a_datajack_but_a_search_does_not():
    table = table_of(person("Friend", Pick("gear", "commlink")), decker())
    assert offered(table, "Friend") & {"jack-in", "matrix-search"} == {"matrix-search"}
    table.act("matrix-search", "Friend", about="Mr Johnson", dice=[s(2, of=4)])
    assert table.said == ["Mr Johnson: 2 successes. The GM says what turns up."]


@pytest.mark.parametrize(
    ("action", "dice", "against"),
    [
        ("break-firewall", 1 + 2, 5),
        ("crash-program", 1 + 3, 5),
        ("edit-file", 2 + 6, 5),
        ("tab-device", 2 + 6, 5),
        ("spoof-command", 2 + 6, 5),
        ("intercept", 2 + 6, 3),
        ("databomb", 2 + 6, 3),
        ("matrix-perception", 3 + 6, 3),
        ("hide-persona", 1 + 6, 3),
        ("matrix-attack", 1 + 6, 5),
    ],
)
def test_each_action_has_its_own_pool_and_opposition_and_loses_a_tie(action, dice, against):
    table = online(decker(cybercombat=1, decking=2, programs=3, intelligence=6))
    table.act(action, "Decker", dice=[s(1, of=dice), s(1, of=against)])
    assert table.said[-1] == "It fails."
    table.act(action, "Decker", dice=[s(2, of=dice), s(1, of=against)])
    assert table.said[-1] != "It fails."


def test_ratings_can_be_thresholds():
    table = online(decker(), ratings_roll=False)
    table.act("break-firewall", "Decker", dice=[s(4, of=8)])
    assert host(table).admins == ()
    table.act("break-firewall", "Decker", dice=[s(5, of=8)])
    assert host(table).admins == ("decker",)


def test_admin_rights_let_a_decker_rename_and_invite():
    table = online(decker(), decker(name="Guest"))
    assert not offered(table, "Decker") & {"change-data", "invite"}
    table.act("break-firewall", "Decker", dice=[s(1, of=8), s(0, of=5)])
    table.act("change-data", "Decker", name="Ours")
    table.act("invite", "Decker")
    assert (host(table).name, host(table).admins) == ("Ours", ("decker", "guest"))


def test_an_encrypted_file_must_be_cracked_first():
    table = online(decker(), host={"encrypted": True})
    assert "edit-file" not in offered(table, "Decker")
    table.act("crack-file", "Decker", dice=[s(1, of=8), s(0, of=3)])
    assert "edit-file" in offered(table, "Decker")


def test_players_learn_nothing_of_a_secret_node_nor_the_ratings_of_an_open_one():
    table = online(decker(), host={"bomb": 2})
    table.act("node", name="Xyzzy", secret=True)
    table.act("break-firewall", "Decker", by="Decker", dice=[s(1, of=8), s(0, of=5)])
    view = table.view("Decker")
    shown = str((view.board, view.log, table.form("hide-persona", "Decker", by="Decker").form.fields))
    assert not any(secret in shown for secret in ("Xyzzy", "Firewall 5", "5 dice", "Databomb"))


def test_four_matrix_turns_fit_in_a_physical_turn():
    table = start_fight(online(decker(), thug()))
    for _ in range(2):
        for _ in range(4):
            table.act("matrix-search", "Decker", by="Decker", dice=[s(1, of=8)])
        with pytest.raises(IllegalError, match="used this turn's action"):
            table.act("matrix-search", "Decker", by="Decker")
        table.act("next-turn")
        table.act("next-turn")


def test_the_body_of_a_decker_neither_shoots_nor_dodges():
    table = online(decker(dodge=4), thug())
    assert "attack" not in offered(table, "Decker")
    table.act("attack", "Thug", dice=[s(1, of=4)])
    assert "Decker cannot dodge or defend." in table.said


@pytest.mark.parametrize(("net", "ip", "hp"), [(1, 25, 0), (2, 50, 0), (3, 75, 1), (6, 100, 2)])
def test_matrix_damage_is_25_a_net_success_up_to_attack_and_over_50_costs_hp(net, ip, hp):
    table = duel()
    strike(table, net)
    assert (table["Decker"].persona.damage, table["Decker"].harm.hp_lost) == (ip, hp)


def test_natural_hardening_takes_1_off_biofeedback():
    table = duel(quality("natural-hardening"))
    strike(table, 4)
    assert table["Decker"].harm.hp_lost == 1


def test_spike_resistance_gives_a_defend_roll_against_biofeedback():
    table = duel(quality("spike-resistance"))
    strike(table, 4, s(2, of=4))
    assert table["Decker"].harm.hp_lost == 0


def test_shutting_down_unhit_costs_1_hp_a_stun_for_each_four_matrix_turns_and_fatigue():
    table = online(decker())
    for _ in range(8):
        table.act("matrix-search", "Decker", dice=[s(1, of=8)])
    table.act("shut-down", "Decker")
    harm = table["Decker"].harm
    assert (harm.hp_lost, harm.stun, stats.fatigue(table.world, table["Decker"])) == (1, 2, 1)
    table.act("pass-time", amount=1, unit="hours", activity="rest")
    assert stats.fatigue(table.world, table["Decker"]) == 0


def test_a_destroyed_persona_is_dumped_for_a_fifth_of_the_last_hit_and_needs_an_hour():
    table = duel()
    table.act("mark", "Decker", track="ip", marked=25)
    strike(table, 1)
    assert (personas.online(table["Decker"]), table["Decker"].harm.hp_lost) == (False, 5)
    table.act("pass-time", amount=30, unit="minutes")
    with pytest.raises(IllegalError, match="needs an hour"):
        table.act("jack-in", "Decker", by="Decker")
    table.act("pass-time", amount=30, unit="minutes")
    assert table["Decker"].persona.damage == 0


def test_data_stun_lowers_matrix_initiative_and_dumps_at_0():
    table = duel()
    for left in (9, 5, 1):
        table.act("data-spike", "Spider", dice=[s(4, of=4), s(0, of=4)])
        assert initiative(table) == left
    table.act("data-spike", "Spider", dice=[s(2, of=4), s(1, of=4)])
    assert not personas.online(table["Decker"])
    assert stats.value(table.world, table["Decker"], "initiative") == 10


def test_being_knocked_out_online_dumps():
    table = online(decker())
    table.act("mark", "Decker", track="wound", marked=5)
    assert (personas.online(table["Decker"]), table["Decker"].harm.hp_lost) == (False, 1)


def test_jacking_out_is_rolled_only_under_attack():
    table = duel()
    strike(table, 2)
    table.act("jack-out", "Decker", dice=[s(2, of=8), s(2, of=4 + 2)])
    assert personas.online(table["Decker"])
    table.act("jack-out", "Spider")
    table.act("jack-out", "Decker")
    assert (personas.online(table["Decker"]), table["Decker"].harm.hp_lost) == (False, 0)


def test_shutting_down_under_attack_is_against_willpower_and_device_rating():
    table = duel()
    strike(table, 1)
    table.act("shut-down", "Decker", dice=[s(2, of=8), s(1, of=8)])
    assert table["Decker"].harm.hp_lost == 5


def test_handling_data_under_attack_takes_hack_on_the_move_first():
    table = online(decker(quickness=2), decker(name="Spider", npc=True))
    strike(table, 0)
    table.act("edit-file", "Decker", dice=[s(1, of=6), s(1, of=3)])
    assert "cannot get at the data" in table.said[0]
    table.act("edit-file", "Decker", dice=[s(2, of=6), s(1, of=3), s(1, of=8), s(0, of=5)])
    assert table.said == ["The file is copied.", "Decker has a file: A file."]
    (files,) = (each for each in table.view().sheet(table.id("Decker")) if each.title == "Files")
    assert files.items[0].note == f"From {host(table).name}."


def test_a_databomb_goes_off_on_whoever_works_on_the_data():
    table = online(decker(), host={"bomb": 2})
    table.act("edit-file", "Decker", dice=[s(1, of=8), s(0, of=5), [3, 4]])
    assert (table["Decker"].harm.hp_lost, host(table).wiped, host(table).bomb) == (7, True, 0)


def test_a_databomb_is_found_by_matrix_perception_and_disarmed_against_its_rating():
    table = online(decker(), host={"bomb": 2})
    assert "disarm-databomb" not in offered(table, "Decker")
    table.act("matrix-perception", "Decker", dice=[s(1, of=8), s(0, of=3)])
    table.act("disarm-databomb", "Decker", dice=[s(2, of=8), s(1, of=2)])
    assert (host(table).bomb, host(table).wiped) == (0, False)


@pytest.mark.parametrize(("net", "rating"), [(True, 2), (False, 3)])
def test_a_decker_sets_a_databomb_and_sets_it_off(net, rating):
    table = duel(net_matrix_successes=net)
    table.act("databomb", "Decker", dice=[s(3, of=8), s(1, of=3)])
    table.act("detonate", "Decker", caught=["Spider"], dice=[[1] * rating])
    assert table["Spider"].harm.hp_lost == rating


def test_sleaze_limits_hiding_and_the_hidden_cannot_be_attacked_until_found():
    table = duel()
    table.act("hide-persona", "Decker", target="Spider", dice=[s(6, of=8), s(4, of=8)])
    assert not table["Decker"].persona.run.hidden
    table.act("hide-persona", "Decker", target="Spider", dice=[s(4, of=8), s(3, of=8)])
    assert "data-spike" not in offered(table, "Spider")
    table.act("seek", "Spider", dice=[s(2, of=8), s(1, of=8)])
    assert "data-spike" in offered(table, "Spider")


def test_a_tabbed_persona_cannot_hide_from_whoever_tabbed_it():
    table = duel()
    table.act("tab-device", "Spider", target="Decker", dice=[s(1, of=8), s(0, of=4)])
    table.act("hide-persona", "Decker", target="Spider", dice=[s(1, of=8), s(0, of=8)])
    assert "data-spike" in offered(table, "Spider")


def test_a_matrix_ninja_rolls_edge_to_pass_the_sleaze_limit():
    table = duel(quality("matrix-ninja"))
    table.act("hide-persona", "Decker", target="Spider", ninja=True, dice=[[4], s(6, of=8), s(5, of=8)])
    assert (table["Decker"].persona.run.hidden, table["Decker"].edge_spent) == (True, 1)


def test_fading_to_black_while_hidden_brings_no_dump_shock():
    table = duel(quality("fade-to-black"))
    table.act("hide-persona", "Decker", target="Spider", dice=[s(1, of=8), s(0, of=8)])
    table.act("shut-down", "Decker")
    assert (table["Decker"].harm.hp_lost, stats.fatigue(table.world, table["Decker"])) == (0, 0)


def test_matrix_defenses_need_admin_rights_and_trade_initiative_for_dice():
    table = duel()
    with pytest.raises(IllegalError, match="admin rights"):
        table.act("matrix-defenses", "Decker", by="Decker")
    table.act("break-firewall", "Decker", dice=[s(1, of=8), s(0, of=5)])
    table.act("matrix-defenses", "Decker", by="Decker")
    table.act("matrix-attack", "Spider", dice=[s(1, of=8), s(1, of=12)])
    table.act("break-firewall", "Spider", dice=[s(1, of=8), s(1, of=9)])
    assert initiative(table) == 3


def test_a_crashed_program_stays_down_until_its_owner_leaves():
    table = duel(Pick("programs", "biostun"))
    table.act("crash-program", "Spider", target="Decker", dice=[s(1, of=8), s(0, of=4)])
    assert not personas.runs(table["Decker"], "biostun")


def test_jamming_stops_messages_for_one_round_less_than_its_successes():
    table = start_fight(online(decker(), person("Friend", Pick("gear", "commlink"))))
    table.act("jam-signals", "Decker", dice=[s(3, of=8)])
    for _ in range(4):
        with pytest.raises(IllegalError, match="jammed"):
            table.act("send-message", "Friend", by="Friend", text="Help")
        table.act("next-turn")
    table.act("send-message", "Friend", by="Friend", text="Help")
    assert "Help" in heard(table, "Decker")


def test_a_message_reaches_only_its_two_ends():
    table = table_of(decker(), person("Friend"), person("Other"))
    table.act("send-message", "Decker", by="Decker", target="Friend", text="Run")
    assert ["Run" in heard(table, name) for name in ("Decker", "Friend", "Other")] == [True, True, False]


@pytest.mark.parametrize(("qualities", "tries"), [((), 10), ((quality("matrix-terrorist"),), 5)])
def test_the_trace_reaches_a_full_alarm_at_30_or_at_15_for_a_terrorist(qualities, tries):
    table = online(decker(*qualities))
    for _ in range(tries):
        assert "Full Alarm" not in heard(table)
        table.act("break-firewall", "Decker", dice=[s(1, of=8), s(5, of=5)])
    assert "Full Alarm" in heard(table)
    table.act("jack-out", "Decker")
    assert table["Decker"].persona.run.trace == 0


@pytest.mark.parametrize(
    ("picked", "action", "summary"),
    [
        (quality("codeslinger", option="break-firewall"), "break-firewall", "10 dice"),
        (quality("codeslinger", option="break-firewall"), "edit-file", "8 dice"),
        (quality("codeblock", option="edit-file"), "edit-file", "6 dice"),
        (quality("i-c-u"), "matrix-perception", "10 dice"),
        (quality("i-c-u"), "matrix-search", "8 dice"),
        (quality("computer-illiterate"), "matrix-search", "3 dice"),
        (quality("simsense-vertigo"), "edit-file", "6 dice"),
    ],
)
def test_qualities_change_the_pools_that_they_name(picked, action, summary):
    assert pool(online(decker(picked)), action, "Decker") == summary


def test_noise_takes_dice():
    table = online(decker())
    table.act("noise", noise=3)
    assert pool(table, "edit-file", "Decker") == "5 dice"


def test_going_big_adds_a_die_for_each_level_of_damage_to_the_host():
    table = online(decker(quality("go-big-or-go-home")))
    table.act("matrix-attack", "Decker", dice=[s(3, of=8), s(1, of=5)])
    assert (pool(table, "matrix-attack", "Decker"), host(table).damage) == ("10 dice", 50)


@pytest.mark.parametrize(("biostun", "after", "stun"), [(False, 15, 0), (True, 12, 1)])
def test_pain_to_gain_adds_2_initiative_except_after_biostun(biostun, after, stun):
    table = online(
        decker(quality("pain-to-gain")), decker(Pick("programs", "biostun"), name="Spider", npc=True)
    )
    strike(table, 3, biostun=biostun)
    assert (initiative(table), table["Decker"].harm.stun) == (after, stun)


def test_a_deck_is_reconfigured_and_overclocked():
    tinker = person("Decker", Pick("decks", "brawler"), quality("overclocker"), quality("rig-configurator"))
    table = table_of(tinker)
    with pytest.raises(InputError, match="two arrays"):
        table.act("configure-deck", "Decker", swap="attack")
    table.act("configure-deck", "Decker", swap="attack,sleaze", overclock="sleaze")
    assert personas.device(table.world, table["Decker"])[1:] == (3, 1, 6, 2, 4)


def test_gremlins_ask_for_extra_tests_or_spoil_every_other_one():
    table = online(decker(quality("gremlins", 2)))
    table.act("matrix-search", "Decker", dice=[s(1, of=4), s(0, of=4)])
    assert table.said[0].startswith("Gremlins")
    table = online(decker(quality("gremlins", 3)))
    table.act("matrix-search", "Decker", dice=[s(1, of=8)])
    table.act("matrix-search", "Decker")
    assert table.said[0].startswith("Gremlins")


def test_ic_joins_a_fight_attacks_by_itself_and_is_destroyed_without_ip():
    table = start_fight(online(decker()))
    table.act("deploy-ic", kind="black-ic", rating=2, dice=[[1]])
    table.act("next-turn")
    move = tactic(table, "Black IC", "Decker")
    table.act(
        move.action,
        "Black IC",
        dice=[s(4, of=4), s(0, of=8)],
        target=move.order.mark.key,
        biostun=move.order.biostun,
    )
    assert table["Decker"].persona.damage == 50
    table.act("next-turn")
    for _ in range(2):
        table.act("matrix-attack", "Decker", by="Decker", dice=[s(4, of=8), s(0, of=4)])
    assert table["Black IC"].dead


def test_an_unplayed_decker_goes_in_after_a_foe_who_is_online():
    table = table_of(decker(name="Spider", npc=True), decker())
    table.act("jack-in", "Decker", dice=[[3]])
    start_fight(table)
    assert tactic(table, "Spider", "Decker").action == "jack-in"


def test_time_that_passes_online_adds_to_the_stun_of_dump_shock():
    table = table_with("gear/cyberdeck", "ware/datajack")
    table.act("jack-in", "Ada", dice=[[1]])
    table.act("pass-time", amount=1, unit="minutes")
    table.act("shut-down", "Ada")
    assert table["Ada"].harm.stun == 20


def test_whoever_the_gm_makes_unconscious_is_dumped():
    table = table_with("gear/cyberdeck", "ware/datajack")
    table.act("jack-in", "Ada", dice=[[1]])
    table.act("add-effect", "Ada", condition="unconscious")
    assert (table["Ada"].effect("online"), table["Ada"].harm.hp_lost) == (None, 1)


def test_lifting_the_matrix_from_someone_ends_their_run():
    table = table_with("gear/cyberdeck", "ware/datajack")
    table.act("jack-in", "Ada", dice=[[1]])
    table.act("pass-time", amount=1, unit="minutes")
    table.act("lift-effect", "Ada")
    assert (table["Ada"].persona.run.turns, table["Ada"].harm.stun) == (0, 0)


@pytest.mark.parametrize(("deck", "against", "trace"), [(1, 5, 4), (4, 5, 3), (6, 5, 2), (6, 2, 1), (6, 0, 0)])
def test_sleaze_slows_the_trace_but_never_stops_it(deck, against, trace):
    table = online(person("Decker", Pick("gear", "cyberdeck", deck), Pick("ware", "datajack"), decking=4))
    table.act("break-firewall", "Decker", dice=[s(1, of=4), s(against, of=5)])
    assert table["Decker"].persona.run.trace == trace


def bar(table):
    view = table.view("Decker")
    return view.current.place.note, [button.label for button in view.moves]


def fail_to_break_in(table):
    table.act("break-firewall", "Decker", by="Decker", dice=[s(0, of=8)])


def test_the_bar_counts_matrix_turns_and_offers_jack_out_only_with_a_move_left():
    table = start_fight(table_of(decker(), thug()))
    table.act("node")
    table.act("jack-in", "Decker", by="Decker")
    fail_to_break_in(table)
    note, buttons = bar(table)
    assert (note, "Break Firewall" in buttons, "Jack Out" in buttons) == ("3 Matrix turns left", True, False)
    for _ in range(3):
        fail_to_break_in(table)
    assert bar(table) == ("Nothing left", [])
    table.act("next-turn")
    table.act("next-turn")
    assert "Jack Out" in bar(table)[1]


def test_a_dim_bulb_takes_longer_over_matrix_actions():
    table = online(decker(quality("dim-bulb", 2)), thug())
    fail_to_break_in(table)
    assert "It takes 8 minutes." in table.said
    start_fight(table)
    fail_to_break_in(table)
    assert bar(table)[0] == "Move and 1 Matrix turn left"
    fail_to_break_in(table)
    table.act("next-turn")
    table.act("next-turn")
    assert bar(table)[0] == "Move and 2 Matrix turns left"


def test_a_wiped_host_obeys_nothing_until_it_is_restored():
    table = online(decker())
    table.act("databomb", "Decker", dice=[s(1, of=8), s(0, of=3)])
    table.act("detonate", "Decker", dice=[[1]])
    commands = {"spoof-command", "break-firewall", "crash-program", "tab-device"}
    assert offered(table, "Decker") & {*commands, "matrix-perception"} == {"matrix-perception"}
    table.act("node", node=next(iter(table.world.matrix.nodes)), restore=True)
    assert commands <= offered(table, "Decker")


def test_what_the_text_does_not_give_is_marked_as_ours():
    table = online(decker())
    rows = table.world.settings.matrix_actions
    assert [rows[key].origin_of("pool") for key in ("matrix-perception", "break-firewall")] == [
        "stand-in",
        "rulebook",
    ]
    assert "admin" not in rows["break-firewall"].about
    assert "As our stand-in, it gives admin rights." in table.form("break-firewall", "Decker").form.notes

"""Searches, nodes, detection, files and IC. Skye has 9 dice in Computer and a level 1 cyberdeck."""

import pytest

from shadowtable.engine.model.world import Ground
from shadowtable.errors import IllegalError, StaleError
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.legwork import carrying, options
from tests.support.pages import pool
from tests.support.rigging import altered
from tests.support.table import Table


def node(table, name):
    return next(key for key, each in table.world.matrix.nodes.items() if each.name == name)


def a_host(**values):
    table = Table()
    table.act("add-node", name="Host", system_device=2, contents="The vault code", **values)
    return table


def inside(**values):
    table = a_host(**values)
    table.act("enter-node", "skye", by="skye", dice=[successes(3, of=9)])
    return table


def caught_by_ic():
    table = a_host(ic=2)
    table.act("enter-node", "skye", by="skye", dice=[successes(3, of=9), successes(1, of=4)])
    return table


def page(table, who):
    return "".join(regions(table.view(who)).values())


def test_ten_dice_at_2_harder_find_something_70_times_in_100():
    (forecast,) = Table().form("search", "skye", facts="semi-public", extra_dice=1).form.forecasts
    assert (forecast.summary, round(100 * forecast.chances["At least 1 hit"])) == ("10 dice, limit 2", 70)


def test_each_helper_adds_one_dies_success():
    table, search = Table(), {"facts": "semi-public", "helpers": ["sue", "rae"]}
    (helped,) = table.form("search", "skye", **search).form.forecasts
    (alone,) = table.form("search", "skye", facts="semi-public", extra_dice=2).form.forecasts
    assert helped.chances["With help"] == alone.chances["At least 1 hit"]
    table.act("search", "skye", by="skye", **search, dice=[successes(2, of=9), [6, 3]])
    assert table.said == ["1 hit: the coarse facts."]


def test_corporate_data_cannot_be_searched_for():
    with pytest.raises(IllegalError, match="never public"):
        Table().act("search", "skye", by="skye", facts="corporate")


def test_entering_must_beat_the_system():
    table = a_host()
    table.act("enter-node", "skye", by="skye", dice=[successes(2, of=9)])
    assert table.said == ["Silver Skye is kept out."]
    with pytest.raises(IllegalError):
        table.act("access", "skye", by="skye")


def test_reading_is_1_harder_and_writing_2():
    table = inside()
    assert [pool(table, "access", "skye", deed=deed) for deed in ("read", "write")] == [
        "9 dice, limit 1",
        "9 dice, limit 2",
    ]
    table.act("settings", system_hinders_access=True)
    assert pool(table, "access", "skye", deed="write") == "9 dice, limit 4"


def test_contents_reach_only_the_reader_and_the_nodes_roll_nobody():
    table = inside()
    assert "vault" not in page(table, "skye")
    table.act("access", "skye", by="skye", dice=[successes(2, of=9), successes(0, of=4)])
    assert ("vault" in page(table, "skye"), "vault" in page(table, "sue")) == (True, False)
    assert [card.name for card in table.view("skye").log[0][0].cards] == ["Silver Skye"]


@pytest.mark.parametrize(("rolled", "detected"), [(3, False), (4, True)])
def test_hits_after_the_first_add_to_cover(rolled, detected):
    table = inside()
    table.act("sneak", "skye", realm="matrix", dice=[successes(1, of=7)])
    table.act("access", "skye", dice=[successes(4, of=8), successes(rolled, of=4)])
    assert table.world.matrix.visits[0].detected is detected


def test_accesses_at_once_share_one_roll_against_the_fewest_hits():
    table = inside()
    table.act("access", "skye", times=2, dice=[successes(6, of=9), successes(2, of=9), successes(1, of=4)])
    assert table.said[-1] == "Silver Skye is detected in Host."


def test_a_secured_node_must_be_entered_and_the_sharpest_on_the_route_rolls():
    table = Table()
    table.act("add-node", kind="gateway")
    table.act("add-node", kind="camera", behind=node(table, "Gateway"), known=False)
    camera = node(table, "Camera")
    assert "Camera" not in page(table, "skye")
    with pytest.raises(StaleError):
        table.act("enter-node", "skye", by="skye", device=camera)
    assert "leads through Gateway" in table.form("enter-node", "skye", device=camera).form.warnings[0]
    table.act("enter-node", "skye", by="skye", dice=[successes(4, of=9)])
    assert table.said[-1] == "From here, Camera can be seen."
    table.act("enter-node", "skye", by="skye", device=camera, dice=[successes(3, of=9)])
    table.act("access", "skye", deed="write", what="Loop it", dice=[successes(3, of=9), successes(0, of=6)])
    assert (table.entry.cards[1].name, table.said) == ("Gateway", ["Camera obeys: Loop it"])


def test_a_route_cannot_be_made_a_loop():
    table = a_host()
    table.act("add-node", kind="lock", behind=node(table, "Host"))
    assert options(table, "edit-node", "", "behind", node=node(table, "Host")) == ["The open matrix"]


def test_a_node_looks_again_each_minute():
    table = inside()
    table.act("linger", minutes=3, dice=[successes(0, of=4), successes(1, of=4)])
    assert "Silver Skye is detected in Host" in page(table, "sue")


def test_a_keeper_is_harder_for_each_hop():
    table = Table()
    table.act("add-npcs")
    table.act("fit-radio", "Ganger", cyberdeck=1)
    table.act("add-node", keeper="Ganger", hops=2)
    table.act("enter-node", "skye", dice=[successes(3, of=9), successes(2, of=6)])
    assert table.said == ["Silver Skye is in."]


@pytest.mark.parametrize(("rolled", "found"), [(2, False), (3, True)])
def test_forensics_must_beat_the_fewest_hits(rolled, found):
    table = inside()
    for scored in (3, 5):
        table.act("access", "skye", dice=[successes(scored, of=9), successes(0, of=4)])
    table.act("add-npcs")
    table.act("forensics", "Ganger", dice=[successes(rolled, of=6)])
    assert ("The persona was Silver Skye's." in table.said) is found


def test_ic_stays_secret_until_it_detects_someone():
    table = a_host(ic=2)
    table.act("enter-node", "skye", by="skye", dice=[successes(3, of=9), successes(0, of=4)])
    assert "IC" not in page(table, "skye")
    table.act("access", "skye", by="skye", dice=[successes(2, of=9), successes(1, of=4)])
    assert table.said[-1] == "Silver Skye is detected in Host, and locked in combat with IC."


def test_ic_bars_access_until_it_falls():
    table = caught_by_ic()
    with pytest.raises(IllegalError, match="locked in combat with IC"):
        table.act("access", "skye", by="skye")
    table.act("damage", "IC", boxes=7)
    table.act("matrix-attack", "skye", by="skye", dice=[successes(4, of=9), successes(3, of=4)])
    assert table.said[-2:] == ["IC takes 3 stun.", "IC is crashed."]
    table.act("access", "skye", by="skye", dice=[successes(2, of=9)])
    assert table.said[-1] == "The vault code"


def test_ic_fights_in_the_turn_order_with_one_action():
    table = a_host(ic=3)
    table.act("start-fight", who=["skye"], dice=[[3]])
    table.act("enter-node", "skye", by="skye", dice=[successes(3, of=9), successes(1, of=6)])
    assert [(each.name, each.place.score) for each in table.view().figures[:2]] == [
        ("IC", 12),
        ("Silver Skye", 7),
    ]
    table.act("next-turn")
    move = table.state.ruleset.tactic(table.world, table["IC"], [table["skye"]], Ground())
    table.act(move.action, "IC", target=move.order.target.id, dice=[successes(3, of=6)])
    assert table.prompts[0].dice == "4 dice"
    table.enter(1, by="skye")
    assert (table["skye"].monitor.stun, table.view().moves) == (2, [])


def test_a_cyberdeck_gives_a_matrix_action_on_top_of_a_shot():
    table = caught_by_ic()
    table.act("start-fight", who=["skye", "IC"], dice=[[6]])
    table.act("test", "skye", by="skye", test="firearms", dice=[successes(1, of=7)])
    assert "Matrix attack" in [each.label for each in table.view("skye").moves]
    table.act("matrix-attack", "skye", by="skye", dice=[successes(0, of=9)])
    with pytest.raises(IllegalError):
        table.act("matrix-attack", "skye", by="skye")


def test_a_persona_is_known_again_until_it_is_changed():
    table = caught_by_ic()
    table.act("leave-node", "skye", by="skye")
    table.act("enter-node", "skye", by="skye", dice=[successes(3, of=9)])
    assert "This persona is known here." in table.said
    table.act("new-persona", "skye", by="skye")
    table.act("enter-node", "skye", by="skye", dice=[successes(3, of=9), successes(0, of=4)])
    assert table.said == ["Silver Skye is in."]


def test_removing_a_node_takes_its_ic_and_its_intruders():
    table = caught_by_ic()
    table.act("remove-nodes", nodes=[node(table, "Host")])
    assert (table.world.matrix, table.world.characters.keys()) == (
        Table().world.matrix,
        Table().world.characters.keys(),
    )


def test_polterdeck_stirs_the_siblings():
    table = carrying(Table(), "skye", "moves", "polterdeck")
    for kind in ("camera", "camera", "lock"):
        table.act("add-node", kind=kind)
    table.act("enter-node", "skye", device="node-camera", dice=[successes(3, of=9)])
    table.act("access", "skye", deed="write", polterdeck=True, dice=[successes(3, of=9), successes(0, of=4)])
    assert table.said[-1].endswith("act up, Camera 2 among them.")


@pytest.mark.parametrize(("level", "limit"), [("street", 2), ("syndicate", 4), ("ex-elite", 6)])
def test_encryption_is_twice_the_campaign_level(level, limit):
    table = Table()
    table.act("settings", level=level)
    table.act("add-file")
    assert pool(table, "decrypt", "skye") == f"9 dice, limit {limit}"


def test_each_character_has_one_try_at_a_file():
    table = Table()
    table.act("add-file", contents="Names and dates")
    table.act("decrypt", "skye", by="skye", dice=[successes(2, of=9)])
    with pytest.raises(IllegalError):
        table.act("decrypt", "skye", by="skye")
    assert "Names" not in page(table, "rae")
    table.act("decrypt", "rae", by="rae", dice=[successes(3, of=6)])
    assert "Names and dates" in page(table, "rae")


def test_a_helper_who_throws_real_dice_is_asked_for_their_die():
    table = altered(Table(), "sue", real_dice=True)
    table.act("search", "skye", by="skye", helpers=["sue"], dice=[successes(0, of=9)])
    table.enter(1, by="sue")
    assert table.said == ["1 hit: the coarse facts."]


def test_dormant_ic_stays_out_of_a_fight_and_woken_ic_joins_it():
    def ticked(table):
        return table.id("IC") in table.form("start-fight").form.values["who"]

    assert (ticked(a_host(ic=2)), ticked(caught_by_ic())) == (False, True)
    table = Table()
    table.act("start-fight", who=["skye"], dice=[[3]])
    table.act("add-node", ic=2)
    assert not table.world.fighting(table["IC"])


def test_removing_a_node_on_its_ics_turn_passes_the_turn():
    table = caught_by_ic()
    table.act("start-fight", who=["skye", "IC"], dice=[[1]])
    assert table.current == "IC"
    table.act("remove-nodes", nodes=[node(table, "Host")])
    assert table.current == "Silver Skye"


def files(table, who):
    sections = table.view(who).sheet(who)
    return [(item.label, item.note) for each in sections if each.title == "Files" for item in each.items]


def test_what_is_read_is_a_file_that_can_be_handed_over_and_discarded():
    table, stolen = inside(), [("Data from Host", "The vault code")]
    for _ in range(2):
        table.act("access", "skye", by="skye", dice=[successes(2, of=9), successes(0, of=4)])
    assert files(table, "skye") == stolen
    table.act("pass-file", "skye", by="skye", to="sue")
    assert (files(table, "skye"), files(table, "sue")) == ([], stolen)
    assert "vault" not in page(table, "rae")
    table.act("pass-file", "sue", by="sue", deed="discard")
    assert files(table, "sue") == []


@pytest.mark.parametrize(("rolled", "kept"), [(1, []), (2, [("Payroll", "The vault code")])])
def test_a_file_is_copied_under_the_name_given_if_the_read_succeeds(rolled, kept):
    table = inside()
    table.act("access", "skye", by="skye", copy="Payroll", dice=[successes(rolled, of=9), successes(0, of=4)])
    assert files(table, "skye") == kept


def test_whoever_cracks_a_file_has_it():
    table = Table()
    table.act("add-file", contents="Names and dates")
    table.act("decrypt", "rae", by="rae", dice=[successes(3, of=6)])
    assert files(table, "rae") == [("Paydata", "Names and dates")]


def test_a_node_is_set_up_from_values_alone_and_the_picture_names_no_unknown_one():
    table = Table()
    table.act("add-node", kind="gateway", name="Back door", known=False)
    table.act("add-node", kind="camera", name="Lobby", behind="node-back-door")

    def picture(by):
        (network,) = (each for each in table.view(by).board if each.style == "network")
        return {item.spot.key: item.spot.behind for item in network.items}

    assert picture(None) == {"node-back-door": "", "node-lobby": "node-back-door"}
    assert picture("skye") == {"node-lobby": ""}

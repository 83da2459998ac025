"""What each of the 33 statuses does, and how it ends. Those on the game clock are in test_slow_statuses."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.settings import Settings
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table

STATUSES = Settings.of({}).statuses
NO_SOAK = successes(0, 4)


@pytest.fixture
def table():
    return Sr6Table()


def test_there_are_33():
    assert len(STATUSES) == 33


@pytest.mark.parametrize("status", STATUSES)
def test_a_status_has_a_chip_and_lifting_it_leaves_no_trace(status):
    table = Sr6Table()
    before = table.world
    table.give("Ann", status, dice=[[3]] * (status == "cybervirus"))
    (chip,) = table.view().figure("ann").chips
    assert chip.name.startswith(STATUSES[status].name)
    assert "until" in chip.detail or "left" in chip.detail
    table.act("lift-effect", "Ann")
    assert table.world == before


@pytest.mark.parametrize(
    ("status", "values", "changes"),
    [
        # Firearms, Perception, listening, Defense, soak, Initiative
        ("blinded", {"level": 1}, (-3, -3, 0, 0, 0, 0)),
        ("blinded", {"level": 2}, (-6, -6, 0, 0, 0, 0)),
        ("blinded", {"level": 3}, (-8, -8, 0, 0, 0, 0)),
        ("deafened", {"level": 1}, (0, 0, -3, 0, 0, 0)),
        ("deafened", {"level": 2}, (0, 0, -6, 0, 0, 0)),
        ("deafened", {"level": 3}, (0, 0, -8, 0, 0, 0)),
        ("chilled", {"lasts_3": 1}, (-1, -1, -1, -1, 0, -4)),
        ("confused", {"rating": 3}, (-3, -3, -3, 0, 0, 0)),
        ("cerebropathy", {"rating": 2}, (-2, -2, -2, 0, 0, 0)),
        ("cover", {"level": 2}, (0, 0, 0, 2, 0, 0)),
        ("cover", {"level": 4}, (-2, 0, 0, 4, 0, 0)),
        ("dazed", {}, (0, 0, 0, 0, 0, -4)),
        ("fatigued", {"level": 2}, (-4, -4, -4, -4, 0, 0)),
        ("immobilized", {}, (-3, 0, 0, -4, 0, 0)),
        ("stilled", {}, (0, 0, 0, -8, 0, 0)),
        ("zapped", {"lasts_2": 1}, (-1, -1, -1, 0, 0, -2)),
    ],
)
def test_pools_and_initiative_change_until_the_time_is_up(table, status, values, changes):
    def figures():
        tests = (table.pool("Cal", test) for test in ("perception", "listening", "defense", "soak"))
        return table.attack_pool("Cal"), *tests, dict(table.order())["Cal"]

    before = table.fight() and figures()
    table.give("Cal", status, lasts=1, **values)
    assert tuple(now - then for now, then in zip(figures(), before, strict=True)) == changes
    table.end_round()
    assert (figures(), table.statuses("Cal")) == (before, [])


def test_blinded_3_fails_without_a_roll_unless_the_test_needs_no_sight(table):
    table.give("Ann", "blinded", level=3)
    table.act("attack", "Ann", target="Bob")
    assert table.said[-2:] == ["Ann rolls no Firearms: Blinded III.", "It misses Bob."]
    assert table.attack_pool("Ann", sight_attack=False) == 8


def test_penalties_on_actions_reach_defense_by_house_rule():
    table = Sr6Table({"defense_is_an_action": True})
    table.give("Ann", "confused", rating=3)
    assert (table.pool("Ann", "defense"), table.pool("Ann", "soak")) == (5, 4)


def test_a_chilled_fighter_acts_later_but_just_once():
    table = Sr6Table(ann={"bonuses": {"initiative": 1}}).fight(6, 4, 2)
    assert table.order() == [("Ann", 15), ("Bob", 12), ("Cal", 10)]
    table.shoot(1, 1, 3, weapon="cryo-projector")
    turns = []
    for _ in range(3):
        table.act("next-turn")
        turns.append(table.current)
    assert turns == ["Cal", "Bob", "Ann"]


def test_someone_who_has_acted_gets_no_second_turn_by_slowing_down(table):
    table.fight().act("next-turn")
    table.give("Ann", "chilled")
    table.give("Ann", "dazed")
    table.act("next-turn")
    table.act("next-turn")
    assert (table.world.fight.round, table.current) == (2, "Bob")


@pytest.mark.parametrize(
    ("victim", "settings", "last_round"),
    [("Cal", {}, 2), ("Ann", {}, 3), ("Ann", {"first_round_counts": True}, 2)],
)
def test_zapped_lasts_two_of_its_victims_turns(victim, settings, last_round):
    table = Sr6Table(settings).fight()
    table.give(victim, "zapped")
    while table.statuses(victim):
        table.end_round()
    assert table.world.fight.round - 1 == last_round


def test_poisoned_3_is_resisted_as_3_2_1_and_undo_does_not_tick_twice(table):
    table.fight().give("Ann", "poisoned", rating=3, kind="stun")
    table.end_round(NO_SOAK)
    table.undo()
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((0, 0), ["Poisoned 3"])
    seen = []
    for _ in range(3):
        table.end_round(NO_SOAK)
        seen.append((table.boxes("Ann")[1], table.statuses("Ann")))
    table.end_round()
    assert seen == [(3, ["Poisoned 2"]), (5, ["Poisoned 1"]), (6, [])]


def test_a_round_that_waits_for_a_soak_ends_once():
    table = Sr6Table({"players_resist": True}).fight()
    table.give("Ann", "poisoned", rating=3)
    table.end_round()
    with pytest.raises(IllegalError, match="still waiting"):
        table.act("next-turn")
    table.enter(1, by="Ann")
    assert (table.boxes("Ann"), table.statuses("Ann"), table.prompts) == ((2, 0), ["Poisoned 2"], [])
    assert (table.world.fight.round, table.current) == (2, "Ann")


def test_an_antidote_ends_one_poison_and_is_used_up(table):
    table.give("Cal", "poisoned", poison="Narcoject")
    table.give("Cal", "poisoned", poison="Venom", rating=2)
    table.act("antidote", "Ann", patient="Cal", poison="poisoned:narcoject", by="Ann")
    assert table.statuses("Cal") == ["Poisoned 2 (Venom)"]
    assert not table["Ann"].build.has("gear", "antidote-patch")
    table.act("antidote", "Ann", means="magic", by="Ann")
    table.choose("yes")
    assert table.statuses("Cal") == []


def test_ticks_come_in_order_and_their_bleeding_waits_a_round(table):
    table.fight()
    for status, rating in (("poisoned", 1), ("corrosive", 2), ("burning", 5)):
        table.give("Ann", status, rating=rating)
    table.end_round(NO_SOAK, successes(1, 4), successes(1, 4))
    assert [card.title for card in table.entry.cards] == [
        "Soak Burning 5",
        "Soak Corrosive 2",
        "Soak Poisoned 1",
    ]
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((6, 0), ["Corrosive 2", "Burning 5", "Bleeding"])
    assert table["Ann"].wear == {}


def test_bleeding_is_not_soaked_and_first_aid_loses_a_die_each_round(table):
    table.fight().give("Cal", "bleeding")
    table.act("bandage", "Ann", by="Ann", dice=[successes(3, 8)])
    with pytest.raises(IllegalError, match="next roll is due"):
        table.act("bandage", "Cal", by="Cal")
    table.end_round()
    table.act("bandage", "Ann", by="Ann", dice=[successes(1, 7)])
    table.end_round()
    assert (table.boxes("Cal"), table.statuses("Cal")) == ((1, 0), [])


def test_without_a_kit_first_aid_needs_six_hits(table):
    table.give("Cal", "bleeding")
    table.act("bandage", "Ann", kit=False, dice=[successes(5, 8)])
    assert (table.statuses("Cal"), table.said) == (["Bleeding"], ["5 of 6 hits."])


@pytest.mark.parametrize(
    ("action", "actor", "values"),
    [("heal", "Cal", {"kind": "stun"}), ("spend-edge", "Cal", {"use": "stun"}), ("trauma-patch", "Ann", {})],
)
def test_any_healing_ends_bleeding(table, action, actor, values):
    table.act("damage", "Cal", boxes=2, kind="stun", soak=False)
    table.give("Cal", "bleeding")
    table.act(action, actor, **values)
    assert table.statuses("Cal") == []


def test_burning_does_not_decay_and_takes_two_hits_to_put_out(table):
    table.fight().give("Ann", "burning", rating=2)
    table.act("put-out", "Ann", by="Ann", dice=[successes(1, 8)])
    assert table.left("Ann") == "0 Majors, 2 Minors"
    table.end_round(successes(1, 4))
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((1, 0), ["Burning 2"])
    table.act("put-out", "Ann", by="Ann", prone=True, dice=[successes(2, 8)])
    assert table.statuses("Ann") == ["Prone"]


@pytest.mark.parametrize(("stays", "left"), [(False, []), (True, ["Wet"])])
def test_water_puts_out_fire_without_a_test(table, stays, left):
    table.give("Ann", "burning")
    table.act("water", "Ann", stays=stays)
    assert table.statuses("Ann") == left


@pytest.mark.parametrize(
    ("gained", "settings", "left"),
    [
        (["wet", "chilled", "burning"], {}, []),
        (["burning", "chilled"], {}, []),
        (["wet", "chilled", "burning"], {"newest_wins": True}, ["Burning 3"]),
        (["burning", "burning"], {}, ["Burning 3"]),
        (["burning", "burning"], {"ratings_add": True}, ["Burning 6"]),
        (["off-balance", "prone"], {}, ["Prone"]),
        (
            ["bleeding", "corrosive", "poisoned", "irradiated", "zapped", "petrified"],
            {},
            ["Zapped", "Petrified"],
        ),
        (["burning", "zapped", "dazed", "stilled", "chilled"], {}, ["Dazed", "Stilled"]),
    ],
)
def test_statuses_meet(gained, settings, left):
    table = Sr6Table(settings)
    for status in gained:
        table.give("Ann", status)
    assert (table.statuses("Ann"), table.world.queue) == (left, ())


def test_corrosive_outlasts_water_until_the_gm_says_so(table):
    table.give("Ann", "corrosive", rating=2)
    table.give("Ann", "wet")
    table.act("run-round", dice=[NO_SOAK])
    table.act("water", "Ann", by="Ann")
    table.choose("no")
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((2, 0), ["Corrosive 2", "Wet"])
    table.give("Ann", "wet", rinsed=True)
    assert table.statuses("Ann") == ["Wet"]


def test_a_neutralizer_ends_corrosive(table):
    table.give("Cal", "corrosive")
    table.act("neutralize", "Ann", by="Ann")
    assert (table.statuses("Cal"), table["Ann"].build.has("gear", "neutralizer")) == ([], None)


def test_wet_spoils_only_the_soak_of_cold_and_electricity():
    table = Sr6Table(bob={"bonuses": {"body": 4}})
    table.give("Bob", "wet")
    table.shoot(1, 1, 2, soak=2, weapon="stun-baton")
    table.shoot(1, 1, 8, defense=7, soak=8, weapon="katana")
    assert table.boxes("Bob") == (0, 3)


def test_cover_costs_a_minor_and_can_be_ignored_or_left(table):
    table.fight().act("take-cover", "Ann", level=2, by="Ann")
    table.give("Bob", "cover", level=3)
    assert (table.defense_against(), table.defense_against(cover="0")) == (11, 8)
    table.shoot(1, 2, defense=11)
    assert table.left("Ann") == "0 Majors, 0 Minors"
    table.end_round()
    table.act("move", "Ann", by="Ann")
    assert table.statuses("Ann") == []


def test_dazed_gains_edge_but_spends_none(table):
    table.give("Ann", "dazed")
    table.act("award-edge", "Ann")
    table.act("test", "Ann", by="Ann", throw="roll", dice=[successes(0, 8)])
    assert (table.edge("Ann"), table.prompts) == (5, [])
    with pytest.raises(IllegalError, match="cannot spend Edge"):
        table.act("spend-edge", "Ann", by="Ann")


@pytest.mark.parametrize(
    ("limb", "level", "action", "values", "dice", "left"),
    [
        ("left leg", 1, "move", {}, [], "1 Major, 0 Minors"),
        ("left arm", 1, "move", {}, [], "1 Major, 1 Minor"),
        ("left leg", 1, "move", {"gait": "sprint"}, [successes(0, 8)], "0 Majors, 2 Minors"),
        ("left leg", 2, "move", {"gait": "sprint"}, [successes(0, 8)], "0 Majors, 1 Minor"),
        ("right arm", 2, "attack", {}, [successes(0, 8)], "0 Majors, 1 Minor"),
        ("right arm", 3, "attack", {}, [successes(0, 4)], "0 Majors, 1 Minor"),
        ("right arm", 3, "attack", {"off_hand": True}, [successes(0, 8)], "0 Majors, 2 Minors"),
    ],
)
def test_a_disabled_limb_costs_actions_and_dice(table, limb, level, action, values, dice, left):
    table.fight().give("Ann", "disabled", limb=limb, level=level)
    table.act(action, "Ann", by="Ann", dice=dice, **values)
    assert table.left("Ann") == left


def test_only_the_worse_limb_counts_and_a_leg_hobbles_only_at_3(table):
    for limb in ("left arm", "right arm", "left leg"):
        table.give("Ann", "disabled", limb=limb, level=3)
    assert (table.attack_pool("Ann"), table.form("move", "Ann").form.notes) == (4, ["Up to 5 m."])
    table.act("lift-effect", "Ann", effect="disabled:left leg", level=2)
    assert table.form("move", "Ann").form.notes == ["Up to 10 m."]


@pytest.mark.parametrize(
    ("gained", "gait", "pool", "metres"),
    [
        ([], "sprint", 8, 17),
        (["fatigued"], "move", 0, 5),
        (["fatigued"], "sprint", 6, 12),
        (["hobbled"], "move", 0, 5),
        (["hobbled"], "sprint", 8, 9),
        (["hobbled"], "avoid", 8, 1),
        (["hobbled", "fatigued"], "move", 0, 3),
        (["prone"], "move", 0, 2),
    ],
)
def test_distances(table, gained, gait, pool, metres):
    for status in gained:
        table.give("Ann", status)
    table.act("move", "Ann", gait=gait, dice=[successes(2, pool)] * bool(pool))
    assert table.said == [f"Ann covers up to {metres} m.", *["Ann: Prone."] * (gait == "avoid")]


@pytest.mark.parametrize(
    ("status", "action", "values"),
    [
        ("immobilized", "move", {}),
        ("stilled", "move", {}),
        ("prone", "move", {"gait": "sprint"}),
        ("zapped", "move", {"gait": "sprint"}),
        ("petrified", "attack", {}),
        ("muted", "test", {"test": "influence"}),
    ],
)
def test_what_a_status_forbids_is_open_again_once_it_ends(table, status, action, values):
    table.give("Ann", status)
    with pytest.raises(IllegalError, match=f"Ann .*: ({status}|cannot speak)"):
        table.act(action, "Ann", by="Ann", **values)
    table.act("lift-effect", "Ann")
    assert table.form(action, "Ann", by="Ann", **values).problem == ""


@pytest.mark.parametrize(
    ("status", "action", "values", "warning"),
    [
        ("muted", "test", {"test": "con"}, "without words"),
        ("hazed", "test", {"test": "astral"}, "not pass to or from it"),
    ],
)
def test_what_the_gm_must_judge_draws_a_warning(table, status, action, values, warning):
    table.give("Ann", status)
    preview = table.form(action, "Ann", by="Ann", **values)
    assert (warning in preview.form.warnings[0], preview.problem) == (True, "")


def test_the_panicked_can_only_get_away_unless_the_gm_allows_more(table):
    table.fight().give("Ann", "panicked")
    assert "only avoid the cause" in table.form("attack", "Ann", by="Ann").problem
    assert "only avoid the cause" in table.form("attack", "Ann").form.warnings[0]
    assert [move.label for move in table.view("Ann").moves][:2] == ["Get away", "Take cover"]
    table.act("move", "Ann", by="Ann")
    table.act("other-action", "Ann", by="Ann", what="Opens the door", fleeing=True)
    assert table.entry.title == "Ann: Opens the door, to get away"


def test_frightened_counts_only_against_its_source(table):
    table.give("Ann", "frightened", source="Bob")
    table.give("Ann", "frightened", fear="fire")
    assert [table.attack_pool("Ann", target=name) for name in ("Bob", "Cal")] == [4, 8]
    assert table.pool("Ann", "con", feared="frightened:fire") == 4
    table.act("lift-effect", "Ann", effect="frightened:bob")
    table.give("Bob", "frightened", source="Ann")
    assert (table.attack_pool("Ann", target="Bob"), table.defense_against()) == (8, 4)


@pytest.mark.parametrize(
    ("status", "sensor", "hits", "news"),
    [
        *((status, False, 2, "Ann does not notice Bob.") for status in ("invisible", "silent")),
        *((status, False, 3, "Ann notices Bob.") for status in ("invisible", "silent")),
        *(
            (status, True, None, "A sensor picks up Bob as it would anyone.")
            for status in ("invisible", "silent")
        ),
        *(
            (status, True, 2, "Ann does not notice Bob.")
            for status in ("invisible-improved", "silent-improved")
        ),
    ],
)
def test_noticing_the_invisible_and_the_silent(table, status, sensor, hits, news):
    table.give("Bob", status, rating=3, lasts=1, unit="minutes")
    table.act("notice", "Ann", by="Ann", sensor=sensor, dice=[successes(hits, 8)] if hits else [])
    assert table.said == [news]
    table.act("pass-time", amount=1, unit="minutes")
    assert table.statuses("Bob") == []


def test_nausea_is_first_tested_in_the_next_round(table):
    table.fight().give("Ann", "nauseated")
    assert table.left("Ann") == "1 Major, 2 Minors"
    table.end_round(successes(2, 8))
    assert table.left("Ann") == "1 Major, 1 Minor"
    table.end_round(successes(1, 8))
    with pytest.raises(IllegalError, match="too sick"):
        table.act("full-defense", "Ann", by="Ann")
    assert table.pool("Ann", "defense") == 8
    table.act("lift-effect", "Ann")
    table.end_round()
    assert table.left("Ann") == "1 Major, 2 Minors"


def test_nausea_is_tested_as_a_fight_begins(table):
    table.give("Ann", "nauseated")
    table.act("start-fight", dice=[[6], [4], [1], successes(0, 8)])
    assert table.left("Ann") == "0 Majors, 0 Minors"


def test_off_balance_bars_physical_edge_and_a_glitch_ends_in_a_fall(table):
    table.give("Ann", "off-balance")
    assert [
        table.form("test", "Ann", test=test).boostable for test in ("stealth", "defense", "con", "soak")
    ] == [False, False, True, True]
    table.act("test", "Ann", test="con", dice=[[1] * 8])
    assert table.statuses("Ann") == ["Off-Balance"]
    table.act("test", "Ann", test="stealth", dice=[[1] * 5 + [5] * 3])
    assert table.statuses("Ann") == ["Prone"]


@pytest.mark.parametrize(("status", "action"), [("off-balance", "steady"), ("prone", "stand-up")])
def test_a_minor_ends_it(table, status, action):
    table.fight().give("Ann", status)
    table.act(action, "Ann", by="Ann")
    assert (table.statuses("Ann"), table.left("Ann")) == ([], "1 Major, 1 Minor")


def test_prone_by_weapon_and_by_range(table):
    table.give("Ann", "prone")
    table.give("Bob", "prone")
    assert [table.attack_pool("Ann", weapon=key) for key in ("katana", "bow", "ak-97")] == [4, 4, 10]
    assert [table.defense_against(range=band) for band in ("close", "near", "medium")] == [6, 6, 10]


def test_stone_has_ten_more_armor_and_the_gm_decides_what_sticks(table):
    table.give("Bob", "petrified")
    table.act("attack", "Ann", target="Bob", weapon="acid-sprayer", dice=[successes(2, 8), successes(4, 4)])
    assert (table.edge("Bob"), table["Bob"].wear, table.prompts[0].default) == (5, {}, "no")
    table.choose("yes")
    assert table.statuses("Bob") == ["Petrified", "Corrosive 2"]


def test_the_stilled_are_hurt_but_nothing_lingers(table):
    table.give("Bob", "confused")
    table.give("Bob", "stilled", also_ends="confused")
    table.act("attack", "Ann", target="Bob", weapon="cryo-projector", dice=[successes(1, 8), successes(1, 4)])
    assert (table.boxes("Bob"), table.statuses("Bob"), table["Bob"].wear) == (
        (4, 0),
        ["Stilled"],
        {"armor-jacket": 1},
    )


def test_the_gm_may_keep_the_rounds_running_and_statuses_outlast_the_fight(table):
    table.fight().give("Ann", "bleeding")
    table.act("end-fight")
    table.choose("run")
    assert table.world.fight
    table.act("end-fight")
    table.choose("end")
    assert (table.world.fight, table.statuses("Ann")) == (None, ["Bleeding"])

"""Clips, ammunition, accessories, held actions and critters."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Clip
from tests.support.pages import on_sheet
from tests.support.sr2 import GUARD, change, duel, hits, misses, shown, sr2_table


def armed(*picks, **settings):
    table = sr2_table("street-cop", knockdown=False, **settings)
    change(
        table, "Fenris", {"picks": tuple(Pick(*each) if isinstance(each, tuple) else each for each in picks)}
    )
    return table


@pytest.mark.parametrize("name", ["weapons", "ammunition", "armor", "ware", "gear", "critters", "vehicles"])
def test_every_row_is_explained(name):
    assert [row.name for row in getattr(Settings.of({}), name).values() if not row.about] == []


def test_a_clip_keeps_its_own_count_and_a_smartlink_saves_an_action():
    table = duel()
    change(table, "Fenris", fired={"assault-rifle": 30})
    table.act("reload", "Fenris", by="Fenris")
    assert table["Fenris"].clips["assault-rifle"] == (Clip(5, "regular-ammo"), Clip(35, "regular-ammo"))
    assert (table["Fenris"].fired, table.world.phase(table["Fenris"]).simple) == ({}, 1)


def test_loose_rounds_go_in_at_quickness_a_phase_and_run_out():
    table = duel()
    picks = (Pick("weapons", "remington-roomsweeper"), Pick("ammunition", "regular-ammo", count=7))
    change(table, "Fenris", {"picks": picks}, fired={"remington-roomsweeper": 8})
    table.act("reload", "Fenris", by="Fenris")
    assert table["Fenris"].fired == {"remington-roomsweeper": 2}
    table.act("end-fight")
    table.act("reload", "Fenris", by="Fenris")
    assert table["Fenris"].fired == {"remington-roomsweeper": 1}
    with pytest.raises(IllegalError):
        table.act("reload", "Fenris", by="Fenris")


def test_a_campaign_may_leave_rounds_uncounted():
    table = armed(("weapons", "uzi-iii"), counts_ammunition=False)
    change(table, "Fenris", fired={"uzi-iii": 24})
    table.act("reload", "Fenris", by="Fenris")
    assert table["Fenris"].fired == {}


@pytest.mark.parametrize(
    ("kind", "code", "target"),
    [("apds", "9M", 7), ("explosive-rounds", "10M", 5), ("gel-rounds", "7M Stun", 4), ("flechette", "9M", 3)],
)
def test_what_ammunition_does_to_an_armor_jacket(kind, code, target):
    table = armed(("weapons", "ares-predator"))
    table.act("buy", "Fenris", by="Fenris", table="ammunition", key=kind)
    table.act("reload", "Fenris", by="Fenris")
    assert table["Fenris"].build.has("ammunition", "regular-ammo").count == 15
    table.act("attack", "Fenris", dice=[hits(1, 6), misses(5), misses(4)])
    card = table.entry.cards[-1]
    assert (card.title, card.numbers[1].value) == (f"Body against {code}", target)


def test_accessories_steady_the_guns_that_they_fit():
    gear = [("gear", key) for key in ("gas-vent-iii", "shock-pads", "imaging-scope-magnification-2")]
    table = armed(("weapons", "ak-97"), ("weapons", "ares-viper-slivergun"), *gear)
    assert shown(table, "attack", "Fenris", mode="fa", rounds=6, range="extreme") == (6, 5 + 2)
    assert shown(table, "attack", "Fenris", weapon="ares-viper-slivergun", mode="bf") == (6, 4 + 3)


def test_implants_and_gear_reach_the_tests():
    chip = Pick("gear", "activesoft", 4, "biotech")
    ware = [("ware", "skillwires", 3), ("ware", "chipjack"), ("ware", "thermographic-vision"), ("ware", "spur")]
    table = armed(*ware, chip, ("gear", "rope-50m"), ("gear", "jammer", 5))
    assert shown(table, "test", "Fenris", test="biotech") == (3, 4)
    assert shown(table, "test", "Fenris", test="athletics", using="rope-50m") == (3, 4)
    assert shown(table, "notice", "Fenris", visibility="full-darkness") == (4, 6)
    assert shown(table, "use-device", "Fenris") == (5, 4)
    assert table.form("attack", "Fenris", weapon="spur").form.notes[0].startswith("Damage 6M.")


def test_a_cyberarm_replaces_a_lost_one():
    table = armed()
    change(table, "Fenris", {"lost": ("left-arm",)}, nuyen=100_000)
    before = shown(table, "attack", "Fenris")[1]
    table.act("buy", "Fenris", by="Fenris", table="ware", key="cyberarm-full")
    assert shown(table, "attack", "Fenris")[1] == before - 2


def test_smoke_hangs_over_the_next_shots():
    table = armed(("weapons", "ares-predator"), ("grenades", "smoke"))
    table.act("grenade", "Fenris", dice=[hits(1, 3), [1]])
    assert shown(table, "attack", "Fenris") == (6, 4 + 6)


def test_a_held_action_comes_ahead_of_a_later_phase_which_then_goes_on():
    table = sr2_table("security-guard")
    table.act("start-fight", who=["Fenris", GUARD], dice=[[6, 6], [6]])
    table.act("hold", "Fenris", by="Fenris")
    table.act("hold", "Fenris", by="Fenris")
    table.act("aim", GUARD)
    table.act("step-in", "Fenris", by="Fenris")
    assert (table.current, table.world.turn(table["Fenris"]).score) == ("Fenris", 9)
    table.act("next-turn")
    assert (table.current, table.world.phase(table[GUARD]).simple) == (GUARD, 1)
    with pytest.raises(IllegalError):
        table.act("step-in", "Fenris", by="Fenris")


def test_those_who_lie_in_wait_surprise_more_easily():
    table = sr2_table("security-guard")
    table.act("surprise", ambushers=[GUARD], victims=["Obsidian"], dice=[misses(3), hits(2, 5)])
    assert table["Obsidian"].effect("unaware")


def critter(key):
    table = sr2_table(knockdown=False)
    table.act("add-npcs", sort="critter", critter=key, name="Beast")
    return table


def test_a_critter_fights_with_its_own_figures():
    table = critter("tiger")
    assert on_sheet(table, "Beast")["Initiative"].value == "6+3d6"
    assert on_sheet(table, "Beast")["Natural weapons"].note == "10S · Reach 1"


def test_a_gaze_paralyses():
    table = critter("basilisk")
    table.act("critter-power", "Beast", target="Fenris", dice=[hits(2, 6)])
    table.reply(dice=[misses(4)])
    with pytest.raises(IllegalError, match="not possible"):
        table.act("attack", "Fenris", by="Fenris")


def test_wounds_close_unless_it_has_met_its_bane():
    table = critter("vampire")
    table.act("mark", "Beast", track="physical", marked=6)
    table.act("pass-time", amount=1, unit="minutes")
    assert table["Beast"].monitor == Monitor()
    table.act("weakness", "Beast", power="vulnerability", dice=[misses(4)])
    table.act("start-fight", who=["Beast"], dice=[[1, 1]])
    table.act("end-fight")
    assert table["Beast"].monitor == Monitor(3)

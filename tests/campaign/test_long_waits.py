"""Weeks pass: what the form foretells, what the card tells, and who is left plugged in."""

from shadowtable.campaign.fates import Fate
from shadowtable.web.cards import log_entry
from tests.support.fights import demo


def wounded():
    table = demo("sr2")
    table.act("mark", "goldeneyes", track="physical", marked=6)
    table.act("add-npcs")
    guard = next(each.id for each in table.world.characters.values() if each.npc)
    table.act("mark", guard, track="physical", marked=10)
    return table


def test_a_preview_gives_no_dice_result_as_a_fact_and_goes_on_to_the_bills():
    good, bad, *facts = wounded().form("pass-time", amount=60).consequences
    assert good.startswith("With good dice: ") and "GoldenEyes is healed." in good
    assert bad.startswith("With bad dice: ") and "It stops for an answer: GoldenEyes needs a doctor" in bad
    assert not [each for each in facts if "heal" in each or "down to" in each or "stops" in each]
    assert "Axle pays 5,000¥ for a Middle lifestyle (2 times)." in facts


def test_a_long_card_sums_up_what_repeats_and_puts_healing_first():
    table = wounded()
    table.act("mark", "axle", track="stun", marked=1)
    table.act("mark", "goldeneyes", track="physical", marked=0)
    table.act("pass-time", amount=60)
    shown, folded = log_entry(table.entry, False, {}).split("lines, in order")
    assert shown.count("of overflow") == shown.count("Fenris pays") == 1
    assert shown.index("Axle sleeps off") < shown.index("of overflow")
    assert folded.count("Fenris pays") == 2


def test_an_sr2_decker_jacks_out_for_a_night_but_not_for_an_hour():
    table = demo("sr2")
    table.act("jack-in", "scarecrow")
    table.act("pass-time", amount=1, unit="hours")
    assert table["scarecrow"].persona.jacked_in
    table.act("pass-time", amount=8, unit="hours")
    assert not table["scarecrow"].persona.jacked_in


def test_an_sr2_rigger_jacks_out():
    table = demo("sr2")
    table.act("bring-out", "axle")
    table.act("board", "axle")
    assert table["axle"].ride.jacked_in
    table.act("pass-time")
    assert not (table["axle"].ride and table["axle"].ride.jacked_in)


def test_sr6_runners_leave_vr_unharmed():
    table = demo("sr6")
    table.act("matrix-mode", "patch", mode="hot")
    table.act("launch", "kestrel")
    table.act("jump-in", "kestrel")
    table.act("pass-time")
    for who in ("patch", "kestrel"):
        assert (table[who].effects, table[who].persona.offline) == ((), False)
    assert [each.machine.jumped_in for each in table.world.characters.values() if each.machine] == [False]


def test_a_d20_magician_comes_back_from_the_astral():
    table = demo("d20")
    table.act("cross-planes", "garnet")
    assert table["garnet"].plane
    table.act("pass-time")
    assert not table["garnet"].plane


def test_a_preview_tells_once_what_the_dice_do_not_decide():
    table = demo("sr2")
    table.act("mark", "axle", track="physical", marked=3)
    good, bad, *facts = table.form("pass-time", amount=60).consequences
    assert not set(good.partition(": ")[2].split(". ")) & set(bad.partition(": ")[2].split(". "))
    assert facts[:2] == ["Axle is down to Light.", "Axle is healed."]


def test_a_long_preview_is_a_row_for_each_whom_it_changes():
    table = wounded()
    foresight = table.form("pass-time", amount=60).foresight
    rows = {row.names[0]: row for row in foresight.rows}
    assert len(rows) == len(table.world.characters)
    assert (rows["Axle"].good, rows["Axle"].bad) == (Fate("", "−10,000¥"), Fate())
    assert rows["GoldenEyes"].good.health == "Healed" and rows["GoldenEyes"].bad.nuyen
    assert foresight.rows[-1].good == Fate("Dead")
    assert foresight.notes[0].startswith("With bad dice it stops for an answer: GoldenEyes needs a doctor")


def test_the_answers_that_a_long_preview_supposes_are_one_note():
    table = wounded()
    for who in ("fenris", "scarecrow"):
        table.act("mark", who, track="physical", marked=6)
    supposed = [each for each in table.form("pass-time", amount=95).foresight.notes if "supposes" in each]
    assert supposed == ["This supposes the answers “Hospital, 500¥ a day” and “No doctor”."]


def test_a_short_preview_stays_in_words():
    foresight = demo("x07").form("pass-time", amount=60).foresight
    assert foresight.lines and not foresight.rows

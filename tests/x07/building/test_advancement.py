"""What karma and nuyen buy, and what ware, powers and contacts do in play."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.core import pools
from tests.support.dice import successes
from tests.support.drafts import NEW, Draft
from tests.support.pages import sheet
from tests.support.rigging import given
from tests.support.table import Table


def paid(karma=50, nuyen=200_000):
    table = Table()
    table.act("pay", karma=karma, nuyen=nuyen)
    return table


def dice(table, who, test):
    return pools.skill(table.world, table[who], test).dice.value


def choice(table, action, who, field, label):
    options = next(each for each in table.form(action, who).form.fields if each.name == field).options
    return next(key for key, text in options.items() if text.startswith(label))


def upgrade(table, who, ware, by=None, **values):
    table.act("upgrade-ware", who, by=by, ware=choice(table, "upgrade-ware", who, "ware", ware), **values)


@pytest.mark.parametrize(("level", "nuyen"), [("street", 4_000), ("syndicate", 10_000), ("ex-elite", 20_000)])
def test_an_evenings_pay_follows_the_campaign(level, nuyen):
    draft = Draft(level=level)
    draft.act("pay")
    assert (draft[NEW].karma, draft[NEW].nuyen) == (2, nuyen)


def test_undo_restores_a_trolls_strength_karma_and_pools():
    table = paid(karma=15)
    before, bookings = sheet(table, "nasuke"), table.world.ledger
    table.act("raise", "nasuke", by="nasuke", what="str")
    after = sheet(table, "nasuke")
    assert (before["Strength"], after["Strength"], table["nasuke"].karma) == ("8", "9", 3)
    assert int(after["Close Combat"]) == int(before["Close Combat"]) + 1
    table.undo(by="nasuke")
    assert (sheet(table, "nasuke"), table["nasuke"].karma, table.world.ledger) == (before, 15, bookings)


@pytest.mark.parametrize(
    ("who", "what", "karma", "label", "shown"),
    [
        ("rikki", "dex", 12, "Dexterity", "4"),
        ("sue", "firearms", 5, "Firearms", "10"),
        ("sue", "driving", 1, "Driving", "5"),
        ("sue", "subject-gangs", 4, "Gangs", "7"),
    ],
)
def test_a_raise_costs_by_its_new_rating(who, what, karma, label, shown):
    table = paid()
    table.act("raise", who, by=who, what=what)
    assert (50 - table[who].karma, sheet(table, who)[label]) == (karma, shown)


def test_a_humans_edge_costs_the_same_as_anyones():
    table = paid()
    for who in ("rikki", "sue"):
        table.act("raise", who, by=who, what="edge")
    assert (table["rikki"].karma, table["sue"].karma) == (41, 41)
    assert table.view().accounts("rikki")[0].bookings[0].note == "Edge 4"


def test_a_new_subject_starts_at_2():
    table = paid()
    table.act("raise", "sue", by="sue", what="subject", subject="Or'zet")
    assert (table["sue"].build.knowledge["Or'zet"], table["sue"].karma) == (2, 48)


def test_caps_and_debts_stop_a_player():
    table = paid(karma=44)
    for what in ("dex", "firearms", "firearms", "firearms", "firearms"):
        table.act("raise", "sue", by="sue", what=what)
    for what, reason in {"dex": "goes up to 6", "firearms": "goes up to 8", "driving": "1 karma short"}.items():
        with pytest.raises(IllegalError, match=reason):
            table.act("raise", "sue", by="sue", what=what)


def test_only_a_magician_learns_spells():
    table = paid()
    table.act("learn-spell", "rikki", by="rikki", spell="fireball")
    assert (bool(table["rikki"].build.has("spells", "fireball")), table["rikki"].karma) == (True, 47)
    with pytest.raises(IllegalError):
        table.act("learn-spell", "sue", by="sue", spell="fireball")


def test_each_kind_of_initiation_has_its_own_grade():
    table = paid()
    table.act("initiate", "rikki", by="rikki", kind="magician", metamagic="masking")
    table.act("initiate", "rikki", by="rikki", kind="magician", metamagic="centering")
    table.act("initiate", "rikki", by="rikki", kind="mundane", move="sweep")
    build = table["rikki"].build
    assert (table["rikki"].karma, build.initiations) == (50 - 7 - 8 - 7, {"magician": 2, "mundane": 1})
    assert {"Masking", "Centering", "Sweep"} <= sheet(table, "rikki").keys()
    table.undo()
    assert (table["rikki"].karma, table["rikki"].build.has("moves", "sweep")) == (35, None)


def test_an_adepts_initiation_buys_powers():
    table = paid()
    with pytest.raises(IllegalError, match=r"0\.5 over"):
        table.act("learn-power", "nasuke", by="nasuke", power="improved-skill", option="athletics")
    table.act("initiate", "nasuke", by="nasuke", kind="adept")
    table.act("learn-power", "nasuke", by="nasuke", power="improved-skill", option="athletics")
    assert (dice(table, "nasuke", "athletics"), sheet(table, "nasuke")["Power points"]) == (13, "6.5 of 7")
    with pytest.raises(IllegalError, match="goes up to 1"):
        table.act("learn-power", "nasuke", by="nasuke", power="combat-sense")


def test_a_power_that_is_switched_off_does_nothing():
    table = Table()
    before = sheet(table, "nasuke")
    table.act("switch-powers", "nasuke", by="nasuke", on=["mystic-armor"])
    after = sheet(table, "nasuke")
    assert (before["Dodge"], after["Dodge"], after["Soak"]) == ("8", "7", before["Soak"])
    assert (before["Power points"], after["Power points"]) == ("6 of 6", "6 of 6")
    assert "Fire strike" not in [item.label for item in table.view().sheet("nasuke")[0].items]


def test_a_focus_adds_its_force_to_one_use():
    table = paid()
    table.act("bond-focus", "sue", by="sue", name="Jade mask", force=3, use="talking.con")
    assert table["sue"].karma == 44
    assert dice(table, "sue", "talking.con") == dice(table, "sue", "talking.negotiation") + 3


def test_the_copy_of_a_veteran_is_no_new_runner():
    table = paid()
    table.act("initiate", "sue", kind="mundane", move="sweep")
    table.act("new-character", start="sue", name="Twin")
    assert list(table.view().figure(table.id("Twin")).faults) == [
        "A new runner has no initiations, and this one has 1."
    ]
    assert table["Twin"].karma == 0


def test_a_purchase_is_booked_and_undone_whole():
    table = Table()
    before = table["sue"].nuyen
    table.act("buy", "sue", by="sue", table="gear", key="jammer", level=2)
    assert (before - table["sue"].nuyen, table["sue"].build.has("gear", "jammer").level) == (2_000, 2)
    table.undo(by="sue")
    assert (table["sue"].nuyen, table["sue"].build.has("gear", "jammer")) == (before, None)


def test_contacts_set_what_can_be_bought():
    table = paid()
    with pytest.raises(IllegalError, match="Samurai Sue's contacts reach 2"):
        table.act("buy", "sue", by="sue", table="weapons", key="assault-rifle")
    table.act("set-contact", "sue", role="arms-dealer", called="Colonel", level=3)
    table.act("buy", "sue", by="sue", table="weapons", key="assault-rifle")
    assert sheet(table, "sue")["Colonel, arms dealer"] == "Power 3"
    table.act(
        "set-contact", "sue", contact=choice(table, "set-contact", "sue", "contact", "Colonel"), lost=True
    )
    assert "Colonel, arms dealer" not in sheet(table, "sue")


def test_a_mundane_initiation_brings_graded_ware_within_reach():
    table = paid()
    table.act("set-contact", "sue", level=3)
    with pytest.raises(IllegalError, match="availability 4"):
        upgrade(table, "sue", "Muscle", by="sue", level=2, grade="alpha")
    for _ in range(2):
        table.act("initiate", "sue", by="sue", move="ware")
    upgrade(table, "sue", "Muscle", by="sue", level=2, grade="alpha")
    assert table.view().accounts("sue")[0].bookings[0].nuyen == -(40_000 - 10_000)
    with pytest.raises(IllegalError, match="availability 4"):
        upgrade(table, "sue", "Simlink", by="sue", grade="beta")
    with pytest.raises(IllegalError, match="higher level or grade"):
        upgrade(table, "sue", "Muscle", level=3, grade="standard")


def test_one_limb_is_upgraded_with_its_accessories():
    table = paid()
    with pytest.raises(IllegalError, match="needs a cyberlimb"):
        table.act("buy", "sue", by="sue", table="ware", key="", name="Gyro", boost="firearms", kind="limb")
    given(table, "sue", Pick("ware", "cyberarm", count=2))
    table.act("buy", "sue", by="sue", table="ware", key="", name="Gyro", boost="firearms", kind="limb")
    upgrade(table, "sue", "Cyberarm", grade="alpha")
    assert table.view().accounts("sue")[0].bookings[0].nuyen == -(10_000 + 1_666)
    assert {"Cyberarm", "Cyberarm (alpha)", "Gyro (alpha)"} <= sheet(table, "sue").keys()


def test_ware_cannot_crowd_out_powers_or_leave_the_brain():
    table = paid()
    with pytest.raises(IllegalError, match="Adept powers are 1 over"):
        table.act("buy", "nasuke", by="nasuke", table="ware", key="cyberarm")
    with pytest.raises(IllegalError, match="never be removed"):
        table.act("sell", "skye", by="skye", pick=choice(table, "sell", "skye", "pick", "Cyberdeck"))


def test_selling_ware_says_that_its_essence_comes_back():
    table = given(Table(), "rikki", Pick("ware", "cyberarm"))
    pick = choice(table, "sell", "rikki", "pick", "Cyberarm")
    assert "Essence 5 → 6" in table.form("sell", "rikki", by="rikki", pick=pick).form.notes[0]
    table.act("sell", "rikki", by="rikki", pick=pick)
    assert sheet(table, "rikki")["Essence"] == "6"


@pytest.mark.parametrize(("limbs", "strength", "quickness"), [(0, 8, 5), (2, 7, 4)])
def test_an_adrenal_pump_lasts_for_the_fight(limbs, strength, quickness):
    table = given(
        Table(then_random=True), "sue", Pick("ware", "adrenal-pump"), *[Pick("ware", "cyberleg")] * limbs
    )
    calm = sheet(table, "sue")
    table.act("start-fight")
    table.answer_everything()
    table.act("trigger-ware", "sue", by="sue")
    assert (sheet(table, "sue")["Strength"], sheet(table, "sue")["Quickness"]) == (
        str(strength),
        str(quickness),
    )
    table.act("end-fight")
    assert sheet(table, "sue") == calm


def test_a_phobia_makes_tests_harder_while_exposed():
    table = Table()
    limits = []
    for _ in range(2):
        table.act("face-phobia", "rikki", by="rikki")
        limits.append(pools.skill(table.world, table["rikki"], "stealth").limit.value)
    assert limits == [1, 0]


def test_knowledge_is_rolled_with_intelligence():
    table = Table()
    table.act("recall", "henry", by="henry", subject="magic-theory", dice=[successes(3, of=8)])
    assert table.entry.title == "Hermetic Henry: Knowledge (Magic Theory)"


@pytest.mark.parametrize(
    ("theirs", "said"),
    [
        (1, "Dodger agrees, on terms that are 1 hit better for Rikki."),
        (2, "Dodger helps on the usual terms."),
        (3, "Dodger wants something in return."),
    ],
)
def test_a_favour_is_negotiated_against_twice_the_contacts_power(theirs, said):
    table = Table()
    table.act("call-contact", "rikki", by="rikki", rarity=2, dice=[successes(theirs, of=4), successes(2, of=8)])
    assert table.said == [said]
    with pytest.raises(IllegalError, match="beyond Dodger"):
        table.act("call-contact", "rikki", by="rikki", rarity=3)

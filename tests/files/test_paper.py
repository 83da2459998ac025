"""What is printed is enough to play from."""

import io
import json
from dataclasses import replace

import pytest
from PIL import Image
from pypdf import PdfReader

from shadowtable.files import printout
from shadowtable.rulesets import SYSTEMS, ruleset
from tests.support.table import Table


def pages(sheet, portraits=None):
    return PdfReader(io.BytesIO(printout.pdf(sheet, portraits))).pages


def sheet_of(table, key):
    return printout.character_sheet(table.state.ruleset, table.world, table[key])


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_gm_screen_is_one_page_even_with_every_switch_flipped(system):
    kind = ruleset(system).settings
    flipped = {name: not each.default for name, each in kind.constants().items() if type(each.default) is bool}
    for house_rules in ({}, flipped):
        (page,) = pages(printout.gm_screen(kind.of(house_rules), "Ours"))
        text = page.extract_text()
        assert ("WOUNDS" in text, "WHICH COME FIRST" in text) == (True, bool(house_rules))


def test_in_d20_one_who_casts_no_spells_takes_one_page_with_all_their_skills():
    table = Table("d20")
    party = [table[key] for key in ("bulwark", "tracer", "velvet")]
    printed = pages(printout.party_sheets(table.state.ruleset, table.world, "Ours", party))
    assert len(printed) == len(party)
    assert all("Sleight of Hand" in each.extract_text() for each in printed)


def test_a_gm_screen_has_the_campaigns_own_numbers():
    house_rules = {"wound_step": 4, "situations/trench": json.dumps({"harder": 5})}
    (card,) = printout.gm_screen(ruleset("x07").settings.of(house_rules), "Ours").cards
    lines = {line.label: line for block in card.rules for line in block.lines}
    assert ("every 4 boxes" in lines["Penalty"].note, lines["Trench"].value) == (True, "5")


@pytest.mark.parametrize(
    ("system", "track"), [("x07", "physical"), ("sr2", "physical"), ("sr6", "stun"), ("minced", "wound")]
)
def test_wounds_are_counted_once(system, track):
    table = Table(system)
    key = next(iter(table.world.characters))
    (whole,) = sheet_of(table, key).cards
    table.act("mark", key, track=track, marked=3)
    (hurt,) = sheet_of(table, key).cards
    assert (hurt.blocks, "from the boxes, not counted below" in hurt.summary) == (whole.blocks, True)
    assert [each.marked for each in hurt.tracks[0][1] if each.key == track] == [3]


def test_a_sheet_has_the_purse_the_edge_that_is_left_and_range_and_cover():
    table = Table()
    table.act("pay", karma=7, nuyen=0)
    table.act("mark", "sue", track="edge", marked=1)
    (card,) = sheet_of(table, "sue").cards
    assert [line.value for line in card.blocks[0].lines] == [f"{table['sue'].nuyen:,}¥", "7", "1"]
    assert {"Long", "Good cover"} <= {line.label for block in card.rules for line in block.lines}


def test_each_of_the_party_begins_a_page_with_their_portrait():
    table, picture = Table("d20"), io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(picture, "webp")
    first, second, *_ = table.world.characters.values()
    party = [replace(first, portrait="face"), second]
    printed = pages(
        printout.party_sheets(table.state.ruleset, table.world, "Ours", party), {"face": picture.getvalue()}
    )
    starts = [each.name for page in printed for each in party if page.extract_text().startswith(each.name)]
    assert (starts, len(printed[0].images)) == ([first.name, second.name], 1)


@pytest.mark.parametrize(
    ("system", "rigger"),
    [("x07", "rae"), ("minced", "gasket"), ("sr2", "axle"), ("sr6", "kestrel"), ("d20", "hornet")],
)
def test_a_riggers_stowed_machines_have_boxes_and_numbers_of_their_own(system, rigger):
    rules = ruleset(system)
    owner = replace(rules.samples(rules.world())[rigger], id=rigger)
    sheet = printout.character_sheet(rules, rules.world(characters={rigger: owner}), owner)
    _own, *machines = sheet.cards
    assert machines
    assert all(each.follows and each.tracks[0][1] and each.blocks for each in machines)
    assert len(pages(sheet)) <= printout.MOST_PAGES


@pytest.mark.parametrize("system", SYSTEMS)
def test_someone_whose_boxes_are_all_marked_can_be_printed(system):
    table = Table(system)
    key = next(iter(table.world.characters))
    for track in sheet_of(table, key).cards[0].tracks[0][1]:
        table.act("mark", key, track=track.key, marked=0 if track.bar else track.size)
    glance = table.state.ruleset.glance(table.world, table[key])
    assert glance.out
    assert glance.state in sheet_of(table, key).cards[0].summary

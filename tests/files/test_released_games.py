"""Games that the first release saved, in the middle of an attack. `shown.json` is what it showed of them."""

import gzip
import json
import re
from pathlib import Path

import pytest

from shadowtable.campaign.patches import patched
from shadowtable.campaign.records import read_record
from shadowtable.campaign.released_values import PACK, with_released_values
from shadowtable.campaign.state import State
from shadowtable.campaign.upgrades import upgraded
from shadowtable.dice.pools import Glitching, Successes
from shadowtable.dice.sums import Handful, Total, total
from shadowtable.files.packs import read_pack
from shadowtable.rulesets import SYSTEMS, ruleset
from shadowtable.rulesets.d20.core.dice import D20, Mode
from shadowtable.rulesets.sr2.core.dice import Exploding
from shadowtable.rulesets.sr6.core.dice import Hits, Unruly
from shadowtable.rulesets.x07.core.dice import Henchman
from shadowtable.simulation import encounter_file
from tests.support.client import Client
from tests.support.server import Server

SAVED = Path(__file__).parent / "saved" / "format-1"
SHOWN = json.loads((SAVED / "shown.json").read_text())


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    """Today's server, started on the release's database."""
    folder = tmp_path_factory.mktemp("released")
    (folder / "data").mkdir()
    (folder / "data" / "shadowtable.sqlite3").write_bytes(
        gzip.decompress((SAVED / "shadowtable.sqlite3.gz").read_bytes())
    )
    with Server(folder) as server:
        yield server


def characters(view):
    return {
        each["name"]: [each["hidden"], [track["marked"] for track in each["tracks"]]]
        for each in view["characters"]
    }


@pytest.mark.parametrize("kept_in", ["the database", "a backup"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_it_opens_whole_goes_on_and_can_be_undone(updated, system, kept_in):
    gm, shown = Client.gm(updated.gm_link, f"{SYSTEMS[system]} demo<"), SHOWN[system]
    if kept_in == "a backup":
        gm = gm.at(gm.restore((SAVED / f"{system}.shadowtable").read_bytes()))
    bot = gm.bot()

    def view():
        return bot.get("view").json()

    def send(**command):
        return bot.post("commands", json=command).raise_for_status().json()

    (waiting,) = view()["waiting"]
    assert characters(view()) == shown["characters"]
    assert [each["title"] for each in waiting["prompts"]] == shown["prompts"]
    assert gm.get("log").text.count('class="entry ') == shown["entries"]
    assert "As the fixer sells it." in gm.get("export-rules").text

    told = []
    while open_now := view()["waiting"]:
        updated.load_dice([5] * 100)
        prompt = open_now[0]["prompts"][0]
        how, option = ("choose", next(iter(prompt["options"]))) if prompt["need"] == "choice" else ("keep", "")
        told += send(
            do="reply", waiting=open_now[0]["entry"]["id"], prompt=prompt["key"], how=how, option=option
        )["entries"]
    assert told[0]["title"] == shown["title"]
    assert [card["faces"] for card in told[0]["cards"]][: len(shown["faces"])] == shown["faces"]
    assert characters(view()) == shown["afterwards"]

    send(do="undo", deed=view()["undoable"]["deed"])
    assert characters(view()) == shown["before"]

    ids = {each["name"]: each["id"] for each in view()["characters"]}
    for hidden in ("Lookout 3", "Agent 47"):
        send(do="act", action="reveal", actor=ids[hidden])
    assert {"Lookout", "Agent 47"} <= {each["name"] for each in view()["characters"] if not each["hidden"]}

    while undoable := view()["undoable"]:
        send(do="undo", deed=undoable["deed"])
    assert (view()["round"], any(each["npc"] for each in view()["characters"])) == (None, False)


def released_game(system):
    _header, *records = gzip.decompress((SAVED / f"{system}.shadowtable").read_bytes()).splitlines()
    document = {}
    for record in upgraded(system, map(read_record, records), 1):
        document = patched(document, record.patches)
    return State.of(system, document)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_sheet_has_the_figures_that_the_release_showed(system):
    """`sheets.json` has the numbers in each item's value. An item that has moved or been renamed is let be."""
    state, shown = released_game(system), json.loads((SAVED / "sheets.json").read_text())[system]
    assert not state.world.settings.faults
    assert not state.game.amended
    for character in state.world.characters.values():
        then = shown[character.name]
        now = {
            label: " ".join(re.findall(r"\d+", item.value))
            for section in state.ruleset.sheet(state.world, character)
            for item in section.items
            if (label := f"{section.title}: {item.label}") in then
        }
        assert now == {label: then[label] for label in now}, character.name
        assert len(now) > len(then) / 2, character.name


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_released_values_are_an_ordinary_pack(system):
    settings = ruleset(system).settings.of({})
    file = settings.folder / PACK
    envelope = f'kind = "shadowtable pack"\nformat = 1\nsystem = "{system}"\n'.encode()
    pack = read_pack(system, settings, envelope + (file.read_bytes() if file.exists() else b""))
    assert pack.keys() == with_released_values(system, {}).keys()
    assert not settings.of(pack).faults


def test_an_encounter_file_keeps_its_house_rules():
    scenario = encounter_file.read((SAVED / "encounter.json").read_bytes())
    assert "As the fixer sells it." in [each.about for each in scenario.world.settings.weapons.values()]


def test_the_database_is_copied_before_it_is_rewritten(updated):
    assert len(list(updated.data.glob("backups/before-update-*.sqlite3"))) == 1


@pytest.mark.parametrize(
    ("dice", "key"),
    [
        (Successes(9), "Successes(dice=9, target=5, glitches=True)"),
        (Glitching(4, 4), "Glitching(dice=4, target=4, glitches=True)"),
        (Hits(3), "Hits(dice=3, target=5, glitches=True)"),
        (
            Unruly(5, wild=True),
            "Unruly(dice=5, target=5, glitches=True, wild=True, exploding=False, twos_glitch=False)",
        ),
        (Exploding(6, 8, ones=2), "Exploding(dice=6, target=8, glitches=True, ones=2, spared=0, spoils=True)"),
        (Henchman(2), "Henchman(bonus_dice=2, repeats=True)"),
        (D20(-1, Mode.ADVANTAGE), "D20(bonus=-1, mode=<Mode.ADVANTAGE: 'advantage'>, naturals=False)"),
        (total(2, bonus=3), "Total(handfuls=(Handful(dice=2, sides=6, keep=0, sign=1),), bonus=3)"),
        (
            Total((Handful(1), Handful(2, 8, 1, -1))),
            "Total(handfuls=(Handful(dice=1, sides=6, keep=0, sign=1), Handful(dice"
            "=2, sides=8, keep=1, sign=-1)), bonus=0)",
        ),
    ],
)
def test_dice_keep_the_keys_that_their_answers_were_stored_by(dice, key):
    assert dice.key == key

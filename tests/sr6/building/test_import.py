import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from shadowtable.campaign.actions.cast import importing
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.state import State
from shadowtable.errors import InputError
from shadowtable.files.characters import read_any_character, read_character
from shadowtable.rulesets.sr6.state import World
from shadowtable.rulesets.sr6.system import SYSTEM
from shadowtable.web.rendering import regions
from tests.support.sr6 import Sr6Table

FILES = {path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).with_name("files").iterdir())}
ODD = [None, True, -5, 10**30, 1e999, 2.5, "", "-", "7", "\ud800", "x" * 500, [], [None], {}, {"a": []}]


def read(content):
    return read_character("sr6", World(), content.encode() if isinstance(content, str) else content)


def seated(imported):
    table = Sr6Table()
    table.send(Prepared(action=importing(imported)))
    return table


def sheet(content):
    table = seated(read(content))
    return {
        item.label: (item.value, item.note)
        for section in table.view().sheet(table.id("Möwe"))
        for item in section.items
    }


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_runner(kind):
    system, imported = read_any_character(FILES[kind].encode())
    runner, ratings = imported.character, SYSTEM.cast.ratings(World(), imported.character)
    assert (system, runner.name, ratings.metatype, runner.karma, runner.nuyen) == ("sr6", "Möwe", "elf", 4, 820)
    assert list(ratings.attributes.values()) == [3, 5, 4, 2, 3, 4, 3, 2, 3, 0, 0]
    assert ratings.skills == {"firearms": 5, "stealth": 3}
    assert any(warning.startswith("Kept by name") and "Harpoon gun" in warning for warning in imported.warnings)
    items = sheet(FILES[kind])
    assert ({"Harbours", "Smuggling", "Harpoon gun"} <= items.keys(), "AK-97" in items) == (True, False)
    assert (items["Defense Rating"][0], items["Dockhand"][0]) == ("6", "1/2")
    assert items["Ares Predator VI"][0] == ("14 dice" if kind in ("roll20", "foundry") else "12 dice")
    assert seated(imported).form("device", "Möwe").problem == ""


@pytest.mark.parametrize("kind", ["roll20", "foundry"])
def test_json_brings_augmented_values_and_finished_weapons(kind):
    items = sheet(FILES[kind])
    assert (items["Agility"], items["Initiative"][0]) == (("7", "natural 5"), "7+2d6")
    assert items["Shock Gloves"][1] == "4S Electricity, AR 7/–/–/–/–"


def roll20_with(**lists):
    return json.dumps(json.loads(FILES["roll20"]) | lists)


def test_a_weapon_comes_from_the_file_or_from_our_tables_or_is_kept_by_name():
    content = roll20_with(
        longRangeWeapons=[
            {"name": "Zip gun", "type": "WEAPON_FIREARMS", "damage": "2P", "attackRating": "6/3", "mode": "SS"},
            {"name": "Colt America L36", "skill": "firearms", "damage": "3P", "attackRating": "9/9/7/-/-"},
            {"name": "AK-97"},
            {"name": "Net gun", "skill": "firearms", "damage": "special"},
        ],
        closeCombatWeapons=[{"name": "Unarmed", "skill": "close_combat", "damage": "4P", "attackRating": "8"}],
        armors=[{"name": "Armor jacket", "accessories": [{"name": "Fire Resistance"}]}, {"name": "Poncho"}],
    )
    items, warnings = sheet(content), " ".join(read(content).warnings)
    assert items["Zip gun"] == ("12 dice", "2P, AR 6/3/–/–/–, SS")
    assert "shots are not counted for: Zip gun." in warnings
    assert items["Colt America L36"][1] == "3P, AR 9/9/7/–/–, SA, 11 of 11 loaded"
    assert (items["AK-97"][1][:2], items["Unarmed (augmented)"][1][:2], items["Armor jacket"][0]) == (
        "5P",
        "4P",
        "+4",
    )
    assert items["Fire Resistance 1"][1].startswith("In Armor jacket.")
    assert re.search(r"Kept by name only.*: Net gun, Poncho", warnings)


def test_a_stored_defense_rating_that_the_items_do_not_give_is_pointed_out():
    actor = json.loads(FILES["foundry"])
    actor["system"]["derived"] = {"defense_rating": {"pool": 9}}
    assert (
        "The file stores Defense Rating 9. Body and the best armor give 6." in read(json.dumps(actor)).warnings
    )


def test_essence_is_exact_and_a_bonus_is_no_rank():
    assert (sheet(FILES["roll20"])["Essence"][0], sheet(FILES["foundry"])["Stealth"]) == (
        "5.6",
        ("11", "rank 3"),
    )


@pytest.mark.parametrize(
    ("kind", "resave"),
    [
        ("foundry", lambda text: text.replace('"system"', '"data"')),
        ("foundry", lambda text: text.encode("utf-8-sig")),
        ("roll20", lambda text: text.encode("utf-16")),
        ("roll20", lambda text: re.sub(r'"points": (\d)', r'"points": "\1"', text)),
        ("genesis", lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16")),
        ("genesis", lambda text: "\r\n" + text.replace("\n", "\r\n")),
        ("commlink", lambda text: text.replace("<name>", f"<image>{'QUJD' * 100_000}</image><name>")),
    ],
)
def test_the_same_file_saved_another_way(kind, resave):
    assert read(resave(FILES[kind])) == read(FILES[kind])


@pytest.mark.parametrize(
    ("old", "new", "warning"),
    [
        ('meta="elf"', 'meta="gnome"', "The metatype gnome is played as Dwarf."),
        ('meta="elf"', 'meta="pixie"', "The metatype pixie is played as Human."),
        ('"BODY" value="3"', '"BODY" value="11"', "Body 11 is above the maximum of 6."),
        ('"MAGIC" value="0"', '"MAGIC" value="-2"', "Magic -2 is read as 0."),
        ('"stealth" value="3"', '"stealth" value="12"', "Stealth 12 is above the maximum of 9."),
        ('"stealth"', '"juggling"', "Not used. Skills: Juggling."),
    ],
)
def test_an_odd_character_gets_a_warning(old, new, warning):
    assert warning in read(FILES["commlink"].replace(old, new)).warnings


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (FILES["genesis"][:400], "cut short"),
        (FILES["roll20"][:400], "cut short"),
        ("<character><gameedition>SR5</gameedition></character>", "not an SR6 character"),
        ('{"type": "character", "system": {"abilities": {}}}', "not an SR6 character"),
        ('<!DOCTYPE sr6char [<!ENTITY n "Möwe">]><sr6char><name>&n;</name></sr6char>', "entities"),
        ("<sr6char><name>Empty</name></sr6char>", "gives no Body"),
        (FILES["commlink"].replace('value="5"', 'value="five"'), "Agility must be a whole number"),
        (FILES["commlink"] + " " * 5 * 1024 * 1024, "5 MB"),
        ("[" * 100_000, "damaged"),
        (b"%PDF-1.7", "not XML or JSON"),
        (b"", "empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unusable_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def damaged(rng, text):
    content = bytearray(text.encode())
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(content))
        content[start : start + rng.randint(0, 6)] = rng.choice([rng.randbytes(2), b"", b"9", b"-", b'"'])
    return bytes(content)


def with_odd_values(rng, text):
    if text.startswith("<"):
        return re.sub(
            r'"[^"]*"', lambda found: f'"{rng.choice(ODD)!a}"' if rng.random() < 0.03 else found[0], text
        )

    def spoiled(value):
        if rng.random() < 0.02:
            return rng.choice(ODD)
        if isinstance(value, dict):
            return {key: spoiled(each) for key, each in value.items()}
        return list(map(spoiled, value)) if isinstance(value, list) else value

    return json.dumps(spoiled(json.loads(text)))


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("spoil", [damaged, with_odd_values])
def test_any_file_gives_a_playable_character_or_a_plain_refusal(kind, spoil, tries=60):
    rng, results = Random(f"{kind} {spoil.__name__}"), []
    for _ in range(tries):
        with suppress(InputError):
            results.append(read(spoil(rng, FILES[kind])))
    assert 0 < len(results) < tries
    for imported in results:
        table = seated(imported)
        table.state = State.of("sr6", json.loads(json.dumps(table.state.document)), table.state.history)
        assert regions(table.view(imported.character.name))["sheet"].encode()
        assert SYSTEM.builder.review(table.world, imported.character).budgets

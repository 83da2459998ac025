"""Whatever is done to a file or typed as a roll, only a result or our own error comes out."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shadowtable import InputError
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.house_rules import changed
from shadowtable.dice.notation import parse
from shadowtable.engine.model.seats import GM
from shadowtable.files.characters import read_any_character, write_character
from shadowtable.files.packs import read_pack
from shadowtable.files.spreadsheets import read_table
from shadowtable.rulesets import SYSTEMS
from shadowtable.simulation import encounter_file
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.skirmish import numbered

SAVED = Path(__file__).with_name("saved")
ODD_VALUES = [None, True, -1, 0, 10**30, 1.5, "", "nonsense", "9" * 5000, [], [[]], {}, {"a": {}}]
ODD_BYTES = [b"", b"\0", b"\xff", b'"', b"\n", b",", b"=", b"[" * 2000, b"9" * 5000, b"-", b"1e999", b"nan"]


def with_one_value_spoilt(text, rng):
    document = json.loads(text)
    holder, key = rng.choice(list(places(document)))
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice(ODD_VALUES)
    return json.dumps(document).encode()


def places(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from places(value)


def with_some_bytes_spoilt(content, rng):
    at = rng.randrange(len(content))
    return content[:at] + rng.choice(ODD_BYTES) + content[at + rng.randrange(6) :]


def both_read_and_refused(read, files):
    """A fuzzer whose files were all refused at the door would have tried nothing."""
    outcomes = set()
    for file in files:
        try:
            read(file)
            outcomes.add("read")
        except InputError:
            outcomes.add("refused")
    return outcomes == {"read", "refused"}


@settings(max_examples=400)
@given(st.text(max_size=20) | st.text("0123456789dDkhlsrtc+-><=!/# ", max_size=30))
def test_dice_notation(text):
    with suppress(InputError):
        roll = parse(text).roll
        assert roll.count(roll.throw(Random(1))) in roll.span


@pytest.mark.parametrize("system", SYSTEMS)
def test_character_files(system):
    state, rng = demo_campaign(system), Random(1)
    texts = [write_character(state, GM, key) for key in state.world.characters]
    files = (with_one_value_spoilt(rng.choice(texts), rng) for _ in range(300))
    assert both_read_and_refused(read_any_character, files)


@pytest.mark.parametrize("system", SYSTEMS)
def test_encounter_files(system):
    text, rng = encounter_file.write(demo_scenario(system)), Random(1)
    files = (with_one_value_spoilt(text, rng) for _ in range(60))
    assert both_read_and_refused(lambda file: numbered(encounter_file.read(file), 1, 1).play(), files)


@pytest.mark.parametrize("name", ["pack.toml", "weapons.csv"])
def test_house_rules(name):
    state, content, rng = demo_campaign("x07"), (SAVED / name).read_bytes(), Random(1)

    def read(file):
        settings = state.world.settings
        changes = (
            read_pack("x07", settings, file)
            if "pack" in name
            else read_table(settings, "weapons", file).changes
        )
        changed(state.ruleset, state.world, changes)

    assert both_read_and_refused(read, (with_some_bytes_spoilt(content, rng) for _ in range(300)))

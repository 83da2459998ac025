"""What each state forbids."""

import pytest

from shadowtable.engine.actions.action import By
from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced.system import SYSTEM
from tests.support.dice import successes as s
from tests.support.minced import build, table_with
from tests.support.minced_specialists import mage, table_of, thug

KIT = (
    Pick("gear", "cyberdeck", 4),
    Pick("ware", "datajack"),
    Pick("ware", "control-rig"),
    Pick("drones", "gun"),
)
PAPERWORK = {"lifestyle"}
ALIVE = PAPERWORK | {
    "damage",
    "fall",
    "tire",
    "edge",
    "raise-attribute",
    "raise-skill",
    "specialize",
    "learn-spell",
    "learn-technique",
}
AWAKE = ALIVE | {"test", "contest", "fence"}
MAGIC = {"cast", "summon", "perceive", "read-aura", "anchor"}
WIRED = {"matrix-search", "send-message", "switch-drone", "stow"}
IN_THE_FLESH = {"attack", "disarm", "first-aid", "bypass", "drive", "project", "jack-in", "jump-in"}


def open_to(table):
    return {each.key for each in table.view("Mage").actions("mage")} & SYSTEM.actions.keys()


@pytest.mark.parametrize(
    ("action", "values", "allowed"),
    [
        ("test", {"dice": [s(1, of=8)]}, AWAKE | MAGIC | WIRED | IN_THE_FLESH),
        ("edit", {"dead": True}, PAPERWORK),
        ("mark", {"track": "wound", "marked": 5}, ALIVE),
        ("add-effect", {"condition": "surprised"}, AWAKE),
        ("add-effect", {"condition": "engulfed"}, AWAKE | {"douse"}),
        ("project", {}, AWAKE | MAGIC | {"return", "make-out"}),
        ("jump-in", {}, AWAKE | WIRED | {"drive", "drone-attack", "jump-out"}),
        (
            "jack-in",
            {"dice": [[3]]},
            AWAKE | WIRED | {"jack-out", "shut-down", "jam-signals", "matrix-defenses"},
        ),
    ],
)
def test_every_action_against_every_state(action, values, allowed):
    table = table_of(mage(*KIT), thug())
    table.act("launch", "Mage")
    table.act("damage", "Thug", amount=2)
    table.act(action, "Mage", **values)
    assert open_to(table) == allowed
    for each in SYSTEM.actions.values():
        if each.by is By.PLAYER and each.key not in allowed:
            with pytest.raises(IllegalError, match="not possible"):
                table.act(each.key, "Mage", by="Mage")


@pytest.mark.parametrize(("wound", "state"), [(1, "Wounded"), (5, "Knocked out")])
def test_whoever_can_no_longer_dodge_while_an_attack_waits_is_not_asked(wound, state):
    table = table_with()
    table.act("attack", "Mook", dice=[s(1, of=8)])
    assert [each.title for each in table.prompts] == ["Dodge"]
    table.act("mark", "Ada", track="wound", marked=wound)
    attack = next(entry for entry, _ in table.view().log if "shoots" in entry.title)
    assert (table.prompts, table["Ada"].harm.hp_lost) == ([], 7)
    assert (attack.cards[1].notes, attack.cards[1].verdict) == ((f"{state}, so nothing is rolled",), "")


def test_both_of_two_weapons_are_dodged():
    table = table_with(mook=build())
    table.act("edit", "Ada", weapons=["heavy-pistol", "light-pistol"])
    table.act(
        "attack",
        "Ada",
        weapon="heavy-pistol",
        hand="both",
        dice=[s(1, of=4), s(0, of=3), s(1, of=4), s(2, of=3)],
    )
    assert (table["Mook"].harm.hp_lost, table.said[-1]) == (7, "A miss.")


def test_cover_aim_and_flames_end_with_a_death():
    table = table_with()
    table.act("start-fight", dice=[[6], [1]])
    table.act("take-cover", "Ada")
    table.act("aim", "Ada")
    table.act("add-effect", "Ada", condition="burning")
    table.act("edit", "Ada", dead=True)
    assert table["Ada"].effects == ()


def test_only_the_gm_restores_a_destroyed_drone():
    table = table_of(mage(*KIT))
    table.act("launch", "Mage")
    table.act("mark", "Gun drone", track="hp", marked=0)
    with pytest.raises(IllegalError, match="Only the GM"):
        table.act("mark", "Gun drone", by="Mage", track="hp", marked=5)


@pytest.mark.parametrize(
    ("house_rule", "winner", "line"),
    [(False, "whoever resists", "A miss."), (True, "the attacker", "A hit for 8 damage.")],
)
def test_a_tie_says_who_wins_it(house_rule, winner, line):
    table = table_with("weapons/heavy-pistol", house_rules={"ties_to_attacker": house_rule})
    table.act("attack", "Ada", dice=[s(2, of=8), s(2, of=3)])
    assert (table.entry.cards[1].verdict, table.said[0]) == (f"a tie, which goes to {winner}", line)

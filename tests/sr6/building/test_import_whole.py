"""Nothing in a character file is lost."""

import json
from base64 import b64encode

import pytest
from click.testing import CliRunner

from shadowtable.campaign.actions import updates
from shadowtable.campaign.commands import Prepared
from shadowtable.cli.sheet import sheet as sheet_command
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.state import World
from shadowtable.rulesets.sr6.system import SYSTEM
from tests.sr6.building.test_import import FILES, read, roll20_with, seated, sheet
from tests.support.dice import successes

GRADE = '<decision choice="c2d17c87-1cfe-4355-9877-a20fe09c170c" value="ALPHA"/>'
STREET = f"""
<item mode="IMPLANTED" ref="wired_reflexes">{GRADE}<decision choice="other" value="2"/></item>
<item mode="IMPLANTED" ref="cyberarm" variant="fullarm_obvious"><accessories>
  <item mode="EMBEDDED" ref="spurs" variant="retractable"/>
  <item mode="EMBEDDED" ref="armor_increase"><decision value="2"/></item>
  <item mode="EMBEDDED" ref="cyber_heavy_pistol"><accessories><item ref="colt_manhunter"/></accessories></item>
</accessories></item>
<item mode="IMPLANTED" ref="tail"/>
<item ref="bow"><decision value="2"/></item>
<item count="3" ref="ammo_rifles" variant="caseless"><decision value="apds"/></item>
"""


def commlink(items="", lists="", root='meta="elf"'):
    return FILES["commlink"].replace("<items>", f"{lists}<items>{items}").replace('meta="elf"', root)


def foundry_with(*items, **body):
    actor = json.loads(FILES["foundry"])
    actor["items"] += items
    actor["system"] |= body
    return json.dumps(actor)


def outline(content):
    return SYSTEM.cast.outline(World(), read(content).character)


def owned(content, kind):
    return [
        (each["name"], each["playable"]) for each in outline(content)["possessions"] if each["kind"] == kind
    ]


def test_implants_come_with_their_ratings_grades_and_contents():
    items = sheet(commlink(STREET))
    assert [items[name][0] for name in ("Essence", "Initiative", "Defense Rating")] == ["3.4", "9+3d6", "8"]
    assert {"Spurs", "Colt Manhunter", "Bow (rating 2)", "Rifles (10x) (Caseless) (APDS)"} <= items.keys()
    assert owned(commlink(STREET), "ware")[-1] == ("Tail", False)


def test_the_files_essence_holds():
    assert outline(commlink(STREET, root='meta="elf" essMax="2400"'))["essence"] == 2.4


@pytest.mark.parametrize(
    ("metatype", "level", "boxes"), [("ork", 1, 11), ("troll", 1, 12), ("troll", 3, 13), ("elf", 1, 11)]
)
def test_racial_built_tough_counts_once(metatype, level, boxes):
    content = commlink(
        lists=f'<qualities><quality ref="built_tough" value="{level}"/></qualities>', root=f'meta="{metatype}"'
    )
    assert outline(content)["monitors"] == {"physical": boxes, "stun": 10}


def test_papers_priorities_and_the_portrait_come_too():
    priorities = {"METATYPE": "C", "ATTRIBUTE": "A", "MAGIC": "E", "SKILLS": "B", "RESOURCES": "D"}
    content = commlink(
        lists=f"""<chargenSettings>{json.dumps({"priorities": priorities})}</chargenSettings>
        <sins><sin name="Jo Roe" quality="GOOD_MATCH" uniqueid="s"/></sins>
        <licenses><licenses name="Driver" rating="SECOND_LIFE" sin="s"/></licenses>
        <lifestyles><lifestyle ref="low" value="2"/></lifestyles>
        <image>{b64encode(b"picture").decode()}</image>"""
    )
    imported, items = read(content), sheet(content)
    assert ("".join(imported.character.build.priorities.values()), imported.portrait) == ("cabed", b"picture")
    assert items["Driver: Fake licence 6"][1].startswith("Under Jo Roe.")
    assert [len(owned(content, kind)) for kind in ("sin", "licence", "lifestyle")] == [1, 1, 1]


def test_namesakes_and_further_specializations_stay_apart():
    content = commlink().replace("</contacts>", '<contact loy="2" name="Dockhand" rat="1"/></contacts>')
    exotic = (
        '<skill ref="exotic_weapons" value="2"><skillspec ref="whips"/><skillspec ref="launchers"/></skill>'
    )
    content = content.replace("</skills>", f"{exotic}</skills>")
    assert owned(content, "contact") == [("Dockhand", False)] * 2
    assert sheet(content)["Exotic Weapons"][1] == "rank 2, Whips +2, Launchers +2"


@pytest.mark.parametrize("field", ["rifles", "rifle_assault"])
def test_a_german_rifle_with_no_skill_keeps_its_modes_and_its_specialization(field):
    rifle = {
        "name": "Onotari 9",
        "subtype": "RIFLE_ASSAULT",
        "skill": None,
        "damage": "5K",
        "attackRating": "4/9/9",
    }
    content = roll20_with(
        longRangeWeapons=[rifle | {"mode": "EM/HM/SM/AM"}, {"name": "Kampfaxt"}],
        skills=[{"id": "firearms", "rating": 1, "specializations": [{"id": field}]}],
    )
    assert sheet(content)["Onotari 9"] == ("10 dice", "5P, AR 4/9/9/–/–, SS/SA/BF/FA")
    assert ("Combat Axe", True) in owned(content, "weapon")


@pytest.mark.parametrize("name", ["Dermal Plating", "Scaled hide"])
def test_armor_that_is_an_implant_counts_once(name):
    content = roll20_with(
        armors=[{"name": "Lined coat", "rating": 3}, {"name": name, "rating": 2, "isIgnored": True}],
        augmentations=[{"name": name, "level": "2", "essence": 0.6}],
    )
    assert sheet(content)["Defense Rating"][0] == "8"


def test_a_spell_from_a_supplement_is_cast_by_the_files_figures():
    spell = {"category": "combat", "type": "mana", "drain": 4, "range": "line_of_sight", "damage": "stun"}
    actor = json.loads(foundry_with({"name": "Headache", "type": "spell", "system": spell}, mortype="magician"))
    actor["system"]["attributes"]["mag"]["base"], actor["system"]["skills"]["sorcery"] = 4, {"points": 4}
    table = seated(read(json.dumps(actor)))
    table.act("cast", "Möwe", target="Bob", dice=[successes(3, 8), successes(1, 8), successes(4, 7)])
    assert table.boxes("Bob") == (0, 2)


def test_a_drone_comes_armed():
    table = seated(read(FILES["genesis"]))
    table.act("launch", "Möwe")
    assert "AK-97" in table.items("Gull")


def test_what_came_by_name_is_given_figures():
    table = seated(read(commlink()))
    item, own = table.items("Möwe")["Harpoon gun"].button.values, "own-harpoon-gun"
    table.act("edit-item", "Möwe", by="Möwe", **item, **{f"{own}_table": "weapons", f"{own}_weapons_damage": 6})
    assert table.items("Möwe")["Harpoon gun"].note.startswith("6P")
    with pytest.raises(InputError, match="Damage: It must be a whole number from 0 to 99"):
        table.act("edit-item", "Möwe", item=f"weapons:{own}::::1", **{f"{own}_weapons_damage": "lots"})


def test_importing_again_keeps_wounds_and_the_ledger():
    table = seated(read(commlink()))
    table.act("mark", "Möwe", track="stun", marked=4)
    table.act("pay", karma=1, nuyen=80)
    newer = read(commlink('<item ref="katana"/>').replace('"stealth" value="3"', '"stealth" value="4"'))
    table.send(Prepared(action=updates.updating(updates.namesake(table.world, newer.character).id, newer)))
    assert table.said[:3] == [
        "New: Katana.",
        "Stealth: 7 → 8",
        "The ledger stays at 5 karma and 900¥. The file has 4 karma and 820¥.",
    ]
    assert (table.boxes("Möwe"), table["Möwe"].nuyen, len(table.world.characters)) == ((0, 4), 900, 4)


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ("".join(f'<item ref="thing_{number}x"/>' for number in range(301)), "at most 300 different things"),
        ('<item ref="club"/>' * 2001, "at most 2,000 items"),
        ('<item ref="box"><accessories>' * 20 + "</accessories></item>" * 20, "more than 10 deep"),
    ],
    ids=["different", "many", "deep"],
)
def test_a_file_past_the_limits_is_refused_whole(items, cause):
    with pytest.raises(InputError, match=cause):
        read(commlink(items))


def test_the_command_line_gives_essence_monitors_and_possessions(tmp_path):
    (file := tmp_path / "runner.json").write_text(FILES["roll20"], "utf-8")
    told = json.loads(CliRunner().invoke(sheet_command, [str(file), "--json"]).output)
    assert (told["essence"], told["monitors"]) == (5.6, {"physical": 10, "stun": 10})
    assert told["possessions"][:2] == [
        {"name": "Ares Predator VI", "kind": "weapon", "playable": True},
        {"name": "Harpoon gun", "kind": "weapon", "playable": False},
    ]


def test_who_they_are_and_what_they_wrote_is_on_the_sheet():
    lists = """<size>194</size><weight>84</weight><realname>Ada Lind</realname>
    <notes>Afraid of gulls and of boats</notes>
    <contacts><contact name="Tam" type="STREET"/>
    <contact name="Bo" type="GOVERNMENT" typename="Clerk"/></contacts>
    <rewards><reward exp="2"/></rewards>"""
    items = '<item count="5" ref="throwing_knives"><notes>In a boot</notes></item>'
    content = commlink(items, lists, 'meta="elf" gender="FEMALE" debt="15000"')
    shown = sheet(content)
    labels = ("Height", "Weight", "Gender", "Debt", "Real name", "On Throwing knives")
    assert [shown[each][0] for each in labels] == [
        "194 cm",
        "84 kg",
        "Female",
        "15,000¥",
        "Ada Lind",
        "In a boot",
    ]
    assert shown["Notes"][1] == "Afraid of gulls and of boats"
    assert [shown[each][1].partition(". ")[2] for each in ("Tam", "Bo")] == ["Street", "Clerk. Government"]
    assert "Throwing Knives × 5" in shown
    assert "Left out: the history of rewards and spending." in read(content).warnings


def test_the_json_formats_say_who_they_are_too():
    roll20 = json.dumps(json.loads(FILES["roll20"]) | {"age": "25", "heat": 0, "reputation": 3})
    assert (sheet(roll20)["Age"][0], sheet(roll20)["Reputation"][0], "Heat" in sheet(roll20)) == (
        "25",
        "3",
        False,
    )
    assert sheet(foundry_with(gender="female"))["Gender"][0] == "Female"


def test_a_file_with_no_priorities_is_not_blamed_for_the_wrong_ones():
    runner = read(FILES["foundry"]).character
    problems = " ".join(SYSTEM.builder.review(World(), runner).faults)
    assert "No priority is set for metatype" in problems and "mundane" not in problems


def test_an_unknown_detection_spell_gives_its_reach():
    figures = {"category": "detection", "drain": 3, "duration": "sustained", "type": "mana"}
    spell = {"name": "Far Eye", "type": "spell", "system": figures}
    awakened = json.loads(FILES["foundry"])["system"]["attributes"] | {"mag": {"base": 4}}
    table = seated(read(foundry_with(spell, attributes=awakened, skills={"sorcery": {"points": 4}})))
    table.dice.ahead = [5] * 60
    table.act("cast", "Möwe", spell="own-far-eye")
    table.answer_everything()
    (sense,) = (each for each in table["Möwe"].effects if each.name.startswith("Far Eye"))
    assert sense.doing == f"senses out to {sense.level + stats.value(table.world, table['Möwe'], 'magic')} m"

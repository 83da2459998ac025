"""Each other reading of the rules changes the result that it is about."""

import pytest

from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.building import prices
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.magic import conjuring, talent
from shadowtable.rulesets.minced.magic.tables import School
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Harm
from tests.support.dice import successes
from tests.support.minced import build, pick, review, shown, stat, table_with
from tests.support.minced_specialists import decker, mage, table_of


def quality_faults(settings):
    table = table_with("adrenaline-surge", "bad-luck", "addiction 4", house_rules=settings)
    return len([fault for fault in review(table).faults if "Qualities give" in fault])


def price_of_a_trolls_medkit(settings):
    return prices.price(
        table_with(house_rules=settings).world.settings, build(metatype="troll"), pick("gear/medkit")
    )


def karma_for_body_4(settings):
    table = table_with(house_rules=settings, state={"karma": 10})
    table.act("raise-attribute", "Ada", by="Ada", attribute="body")
    return 10 - table["Ada"].karma


def freefall_after_raising_body(settings):
    table = table_with(house_rules=settings, state={"karma": 10})
    table.act("raise-attribute", "Ada", by="Ada", attribute="body")
    return shown(table, test="freefall")


def pistols_limit_with_muscles(settings):
    rules = table_with(house_rules=settings).world.settings
    return passives.skill_cap(rules, build("ware/muscle-replacement 2"), rules.skills["pistols"])


def meeting_a_threshold(settings):
    table = table_with(house_rules=settings)
    table.act("test", "Ada", test="pistols", threshold=2, dice=[successes(2, 8)])
    return table.said[0]


def untrained_pool(settings):
    return shown(table_with(house_rules=settings), test="sneak")


def reaction_with_two_melee_skills(settings):
    return stat(table_with(skills={"blades": 5, "unarmed": 5}, house_rules=settings), "reaction")


def hp_lost_to_a_critical_hit(settings):
    table = table_with("weapons/heavy-pistol", mook=build("armor/armor-vest"), house_rules=settings)
    table.act("attack", "Ada", dice=[successes(4, 8), successes(0, 3), [4, 5, 6, 3]])
    return table["Mook"].harm.hp_lost


def wounded_dodge(settings):
    table = table_with(house_rules=settings, state={"harm": Harm(1, 1)})
    return table.form("attack", "Mook", extra_dice=-7).form.forecasts[0].chances["Hits"] * 81


def hp_lost_to_magic(settings):
    table = table_with("armor/armor-vest", house_rules=settings)
    table.act("damage", "Ada", kind="magical", amount=5)
    return table["Ada"].harm.hp_lost


def hp_lost_to_a_fall(settings):
    table = table_with(house_rules=settings)
    table.act("fall", "Ada", feet=31, throw="keep", dice=[successes(1, 6)])
    return table["Ada"].harm.hp_lost


def hp_of_a_car_door(settings):
    table = table_with(house_rules=settings)
    table.act("add-npcs", stock="barrier-car", name="Door")
    return stat(table, "hp", "Door")


def engulfed_by_a_turn_in_a_fire(settings):
    table = table_with("armor/armor-vest", house_rules=settings)
    table.act("damage", "Ada", kind="flames", amount=4)
    return bool(table["Ada"].effect("engulfed"))


def turns_of_burning(settings):
    table = table_with(armor=4, house_rules=settings | {"fire_pierces": 0})
    table.act("damage", "Ada", kind="fire", amount=4)
    return table["Ada"].effect("burning").details["turns"]


def potency_with_a_smartlink(settings):
    table = table_with("ware/smartlink", talent=Talent.MAGICIAN, house_rules=settings)
    return talent.potency(table.world, table["Ada"], School.COMBAT).value


def potency_of_a_wired_adept(settings):
    table = table_with("ware/muscle-replacement", talent=Talent.ADEPT, house_rules=settings)
    return talent.potency(table.world, table["Ada"], School.CHI).value


def a_black_mage_summons(settings):
    table = table_with(talent=Talent.ASPECTED, aspect="black", house_rules=settings)
    return conjuring.can_summon(table.world, table["Ada"])


def rounds_of_jamming(settings):
    table = table_with("gear/cyberdeck", "ware/datajack", house_rules=settings)
    table.act("jack-in", "Ada", dice=[[1]])
    table.act("jam-signals", "Ada", dice=[successes(2, 4)] if settings["jamming_is_rolled"] else [])
    return (table.world.matrix.jammed_until - table.world.clock) // ROUND


def a_tied_contest(settings):
    table = table_with(house_rules=settings)
    table.act("contest", "Ada", test="pistols", dice=[successes(1, 8), successes(1, 4)])
    return table.said[0]


def hp_lost_to_a_tied_attack(settings):
    table = table_with("weapons/heavy-pistol", house_rules=settings)
    table.act("attack", "Ada", dice=[successes(1, 8), successes(1, 3)])
    return table["Mook"].harm.hp_lost


def a_tie_with_a_lock(settings):
    table = table_with(house_rules=settings)
    table.act("bypass", "Ada", way="keypad", dice=[successes(1, 4), successes(1, 3)])
    return table.said[0]


def a_tied_summoning(settings):
    table = table_of(mage(spells=()), **settings)
    table.act("summon", "Mage", dice=[successes(1, 8), successes(1, 3)])
    return len(table.world.characters) - 1


def a_tied_counterspell(settings):
    table = table_of(mage(), mage(name="Rival", counterspell=4), **settings)
    table.act("cast", "Mage", spell="armor-1", dice=[successes(1, 8)])
    table.act("counterspell", "Rival", dice=[successes(1, 8)])
    return bool(table["Mage"].effects)


def ip_lost_to_a_tied_matrix_attack(settings):
    table = table_of(decker(), decker(name="Rival", npc=True), **settings)
    for name in ("Decker", "Rival"):
        table.act("jack-in", name, dice=[[3]])
    table.act("matrix-attack", "Decker", dice=[successes(2, 8), successes(2, 8)])
    return table["Rival"].persona.damage


def tired_twice(settings):
    return table_with(house_rules=settings, state={"fatigue": {"drain": 1, "running": 2}})


def fatigue_from_two_causes(settings):
    table = tired_twice(settings)
    return stats.fatigue(table.world, table["Ada"])


@pytest.mark.parametrize("adds", [False, True])
@pytest.mark.parametrize("stage", range(4))
def test_the_gm_marks_any_stage_of_fatigue(adds, stage):
    table = tired_twice({"fatigue_adds": adds})
    table.act("mark", "Ada", track="fatigue", marked=stage)
    assert stats.fatigue(table.world, table["Ada"]) == stage


@pytest.mark.parametrize(
    ("switch", "result", "off", "on"),
    [
        ("costs_offset_awards", quality_faults, 1, 0),
        ("surcharge_on_everything", price_of_a_trolls_medkit, 500, 1000),
        ("karma_by_new_rating", karma_for_body_4, 3, 4),
        ("innate_skills_follow", freefall_after_raising_body, "7 dice", "8 dice"),
        ("ware_raises_limits", pistols_limit_with_muscles, 4, 6),
        ("exceed_thresholds", meeting_a_threshold, "Passed.", "Failed."),
        ("ties_to_attacker", a_tied_contest, "Mook holds. Failed.", "Ada wins by 1."),
        ("ties_to_attacker", hp_lost_to_a_tied_attack, 0, 7),
        ("ties_to_attacker", a_tie_with_a_lock, "It stays shut.", "It opens."),
        ("ties_to_attacker", a_tied_summoning, 0, 1),
        ("ties_to_attacker", a_tied_counterspell, True, False),
        ("ties_to_attacker", ip_lost_to_a_tied_matrix_attack, 0, 25),
        ("fatigue_adds", fatigue_from_two_causes, 2, 3),
        ("untrained_on_fours", untrained_pool, "4 dice", "4 dice on 4+"),
        ("each_melee_skill_counts", reaction_with_two_melee_skills, 1, 2),
        ("critical_after_armor", hp_lost_to_a_critical_hit, 10, 9),
        ("wounds_stop_dodging", wounded_dodge, 8, 27),
        ("armor_stops_magic", hp_lost_to_magic, 5, 2),
        ("whole_fall_counts", hp_lost_to_a_fall, 2, 25),
        ("sturdy_barriers", hp_of_a_car_door, 4, 8),
        ("flames_after_armor", engulfed_by_a_turn_in_a_fire, True, False),
        ("short_burning", turns_of_burning, 2, 1),
        ("essence_costs_adepts", potency_of_a_wired_adept, 5, 1),
        ("every_aspect_summons", a_black_mage_summons, False, True),
        ("jamming_is_rolled", rounds_of_jamming, 3, 1),
        ("essence_rounds_up", potency_with_a_smartlink, 5, 3),
    ],
)
def test_a_switch_changes_its_result(switch, result, off, on):
    assert (result({switch: False}), result({switch: True})) == (off, on)

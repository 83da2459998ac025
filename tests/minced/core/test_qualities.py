"""What each quality does. Those that bear on magic, the Matrix and rigging are tested with them."""

from collections import Counter
from decimal import Decimal

import pytest

import shadowtable
from shadowtable.engine.model.clock import WEEK
from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Harm
from shadowtable.rulesets.minced.system import SYSTEM
from tests.support.dice import successes
from tests.support.minced import (
    budget,
    build,
    fields,
    fight_with,
    log,
    order,
    pick,
    review,
    shown,
    stat,
    table_with,
)

RULES = Settings.of({})
PISTOL = "weapons/heavy-pistol"


def test_all_162_are_there_and_described():
    rows = RULES.qualities.values()
    assert Counter(row.sign for row in rows) == {"positive": 91, "intermediate": 5, "negative": 66}
    assert all(row.about and len(row.points) == max(1, len(row.levels)) for row in rows)


def test_each_shows_on_the_sheet():
    for key, row in RULES.qualities.items():
        table = table_with(key)
        section = next(each for each in SYSTEM.sheet(table.world, table["Ada"]) if each.title == "Qualities")
        assert section.items[0].note == row.about


def test_prejudice_is_worth_3_to_10_points():
    names = ("Prejudiced (Specific Subconscious)", "Prejudiced (Broad Radical)")
    assert [shadowtable.resolve("minced.qualities", {"names": [name]}).result["points"] for name in names] == [
        3,
        10,
    ]


@pytest.mark.parametrize(
    ("quality", "name", "change"),
    [
        ("adrenaline-surge", "reaction", 1),
        ("bad-rep", "notoriety", 2),
        ("barren-rat", "concealability", 1),
        ("big-regret", "notoriety", 1),
        ("biggest-badass-on-the-streets", "street_cred", 2),
        ("cyber-devotion", "willpower", 2),
        ("fame-local", "public_awareness", 2),
        ("fame-national", "public_awareness", 3),
        ("hung-out-to-dry", "notoriety", 1),
        ("inspired", "street_cred", 2),
        ("lightning-reflexes", "reaction", 2),
        ("lucky", "edge", 1),
        ("magical-resistance 3", "mr", 3),
        ("natural-hardening", "biofeedback", 1),
        ("perfect-tempo", "free_actions", 1),
        ("poisoner", "notoriety", 1),
        ("redliner", "quickness", 1),
        ("redliner", "strength", 1),
        ("solid-rep", "street_cred", 1),
    ],
)
def test_a_stat_changes(quality, name, change):
    ware = ("ware/cyberarms", "ware/cybertorso")
    assert stat(table_with(quality, *ware), name) - stat(table_with(*ware), name) == change


@pytest.mark.parametrize(
    ("quality", "test", "pool"),
    [
        ("acrobatic-defender", "dodge", "7 dice"),
        ("agile-defender", "dodge", "4 dice"),
        ("aptitude=sneak", "sneak", "8 dice"),
        ("blind", "perception", "0 dice"),
        ("college-education", "history", "5 dice"),
        ("computer-illiterate", "hardware", "0 dice"),
        ("deaf", "perception", "5 dice"),
        ("double-jointed", "escape_artist", "6 dice"),
        ("drug-tolerance", "addiction", "5 dice on 4+"),
        ("gearhead=automobiles", "automobiles", "5 dice"),
        ("grease-monkey", "armorer", "5 dice"),
        ("grease-monkey", "engineering", "6 dice"),
        ("impassive", "etiquette", "7 dice"),
        ("incompetent=firearms", "pistols", "4 dice"),
        ("inspired", "artisan", "7 dice"),
        ("natural-athlete", "gymnastics", "10 dice"),
        ("natural-athlete", "swimming", "10 dice"),
        ("oblivious", "perception", "8 dice, −1 success"),
        ("paraplegic", "dodge", "0 dice"),
        ("paraplegic", "swimming", "4 dice"),
        ("perfect-tempo", "performance", "5 dice"),
        ("poseidon", "swimming", "12 dice"),
        ("poseidon", "diving", "8 dice"),
        ("poseidon", "breath", "5 dice on 4+"),
        ("schooled-on-the-streets", "street", "6 dice"),
        ("uncouth", "negotiation", "4 dice, −2 successes"),
        ("weak-immune-system", "pathogens", "1 die on 4+"),
    ],
)
def test_a_pool_changes(quality, test, pool):
    table, plain = (table_with(*picks, skills={"gymnastics": 4}) for picks in ([quality], []))
    assert shown(table, test=test) == pool != shown(plain, test=test)
    assert shown(table, test="freefall") == shown(plain, test="freefall")


@pytest.mark.parametrize(
    ("quality", "test", "switch", "pool"),
    [
        ("albinism", "perception", "if_glare", "6 dice"),
        ("animal-friend", "animal_handling", "if_calming", "7 dice"),
        ("big-regret", "etiquette", "if_past_known", "0 dice"),
        ("biggest-badass-on-the-streets", "intimidation", "badass", "10 dice"),
        ("cat-like", "sneak", "if_silent", "4 dice, +1 success"),
        ("city-slicker", "tracking", "if_urban", "6 dice"),
        ("deaf", "perception", "if_by_ear", "0 dice"),
        ("disreputable-authority", "intimidation", "if_old_victims", "10 dice"),
        ("elf-poser", "etiquette", "if_among_elves", "4 dice"),
        ("fame-local", "deceit", "if_audience", "6 dice"),
        ("fame-national", "deceit", "if_audience", "7 dice"),
        ("first-impression", "charisma", "if_first_meeting", "6 dice on 4+"),
        ("guts", "composure", "if_fear", "10 dice on 4+"),
        ("mistaken-identity", "deceit", "if_minor_character", "6 dice"),
        ("multicultural=Boston", "city", "interest", "6 dice"),
        ("aged 2", "history", "interest", "10 dice"),
        ("obsessed", "willpower", "if_obsession", "6 dice on 4+"),
        ("online-fame", "negotiation", "if_online", "6 dice"),
        ("ork-poser", "etiquette", "if_among_orks", "4 dice"),
        ("outdoorsman", "survival", "if_country", "10 dice"),
        ("paranoia", "etiquette", "if_stranger", "6 dice"),
        ("prejudiced", "etiquette", "if_prejudice", "6 dice"),
        ("prejudiced", "negotiation", "if_prejudice", "0 dice"),
        ("raging-mad", "deceit", "if_insulted", "4 dice, −1 success"),
        ("reduced-sense", "perception", "if_by_sense", "6 dice"),
        ("schooled-on-the-streets", "law", "streetwise", "3 dice"),
        ("social-stress", "etiquette", "if_stressed", "4 dice"),
        ("successful-profiler", "deceit", "if_profiled", "6 dice"),
    ],
)
def test_a_switch_is_on_just_the_tests_that_it_could_change(quality, test, switch, pool):
    table = table_with(quality)
    assert shown(table, test=test, **{switch: True}) == pool != shown(table, test=test)
    assert switch not in fields(table, test="pistols")


@pytest.mark.parametrize(
    ("quality", "switch", "dice"),
    [
        ("brand-loyalty", "if_brand", 9),
        ("phobia 1", "if_phobia", 7),
        ("phobia 5", "if_phobia", 5),
        ("phobia 6", "if_phobia", 2),
    ],
)
def test_a_switch_on_everything(quality, switch, dice):
    assert shown(table_with(quality, PISTOL), "attack", **{switch: True}) == f"{dice} dice"


@pytest.mark.parametrize(
    ("quality", "dice", "threshold"),
    [
        ("addiction 2", 3, 2),
        ("braggart", 4, 3),
        ("code-of-honor", 8, 3),
        ("compulsive", 4, 3),
        ("flashbacks 1", 6, 5),
        ("made-man", 8, 3),
        ("obsessed", 4, 4),
        ("pacifist", 8, 4),
        ("phobia 2", 8, 2),
        ("thrill-seeker", 4, 2),
        ("vindictive", 4, 3),
    ],
)
def test_a_test_to_make(quality, dice, threshold):
    table = table_with(quality, willpower=6 if quality == "flashbacks 1" else 4)
    table.act("quality-test", "Ada", dice=[successes(threshold, dice)])
    assert table.said == ["Ada manages it."]
    table.act("quality-test", "Ada", dice=[successes(threshold - 1, dice)])
    assert table.said == [f"Ada {RULES.qualities[pick(quality).key].failure}."]


@pytest.mark.parametrize(
    ("quality", "values", "pool"),
    [
        ("ambidextrous", {"hand": "off"}, "8 dice"),
        ("amnesia", {"hand": "off"}, "6 dice"),
        ("ambidextrous", {"hand": "both"}, "6 dice"),
        ("sharpshooter", {"called": True}, "8 dice, −2 successes"),
        ("eagle-eye", {"vision": 4}, "7 dice"),
        ("eagle-eye", {"vision": 1}, "8 dice"),
        ("night-blindness", {"vision": 2}, "5 dice"),
        ("night-blindness", {}, "8 dice"),
        ("blind", {}, "0 dice"),
        ("reduced-sense 3", {}, "6 dice"),
        ("reduced-sense 4", {"weapon": "unarmed"}, "2 dice"),
    ],
)
def test_an_attack_changes(quality, values, pool):
    assert shown(table_with(quality, PISTOL), "attack", **values) == pool


@pytest.mark.parametrize(
    ("quality", "knocks_out_at"),
    [("amnesia", 5), ("low-pain-tolerance", 3), ("tough-as-nails", 7), ("high-pain-tolerance 3", 8)],
)
def test_the_wound_modifier_that_knocks_out(quality, knocks_out_at):
    tables = (
        table_with(quality, state={"harm": Harm(wound=wound)}) for wound in (knocks_out_at - 1, knocks_out_at)
    )
    assert [stats.is_out(table.world, table["Ada"]) for table in tables] == [False, True]


@pytest.mark.parametrize(
    ("picks", "essence"),
    [
        (("ware/smartlink", "ware/datajack"), "5.4"),
        (("biocompatability 1", "ware/smartlink", "ware/datajack"), "5.51"),
        (("biocompatability 2", "ware/smartlink", "ware/orthoskin"), "5.35"),
        (("sensitive-system", "ware/smartlink"), "5"),
    ],
)
def test_essence(picks, essence):
    assert passives.essence(RULES, build(*picks)) == Decimal(essence)


@pytest.mark.parametrize(
    ("quality", "skill", "cap"),
    [
        ("indomitable 2", "pistols", 6),
        ("aged 2", "pistols", 2),
        ("aged 2", "decking", 4),
        ("inspired", "artisan", 9),
        ("would-i-lie-to-you", "deceit", 9),
        ("incompetent=firearms", "pistols", 0),
    ],
)
def test_a_skills_limit(quality, skill, cap):
    assert passives.skill_cap(RULES, build(quality), RULES.skills[skill]) == cap


@pytest.mark.parametrize(
    ("quality", "name", "most"),
    [("exceptional-attribute=body", "body", 7), ("aged 3", "strength", 3), ("dissonance", "charisma", 2)],
)
def test_an_attributes_maximum(quality, name, most):
    assert passives.maximum(RULES, build(quality), name) == most


@pytest.mark.parametrize(
    ("quality", "skill", "karma"),
    [
        ("hard-worker", "pistols", 10),
        ("uncouth", "deceit", 22),
        ("uneducated", "law", 33),
        ("technical-school-education", "chemistry", 9),
    ],
)
def test_the_karma_for_two_ranks_from_4(quality, skill, karma):
    table = table_with(quality, quickness=6, charisma=6, intelligence=6, skills={skill: 4}, state={"karma": 50})
    for _ in range(2):
        table.act("raise-skill", "Ada", by="Ada", skill=skill)
    assert table["Ada"].karma == 50 - karma


def test_what_skills_cost_at_creation():
    subjects = {"chemistry": 4, "medicine": 4, "law": 4}
    assert budget(table_with(skills=subjects), "Skill points")[0] == 7 + 4
    assert budget(table_with("technical-school-education", skills=subjects), "Skill points")[0] == 7
    assert budget(table_with("uneducated", skills={"law": 4}), "Skill points")[0] == 7 + 4
    assert budget(table_with("uncouth", skills={"deceit": 3}), "Skill points")[0] == 7 + 6
    assert budget(table_with("aptitude=pistols"), "Skill points")[0] == 3


def test_restricted_gear_allows_one_piece():
    assert not review(table_with("restricted-gear", "weapons/sniper-rifle")).faults
    assert review(table_with("restricted-gear", "weapons/sniper-rifle", "weapons/flamethrower")).faults


def test_adrenaline_surge_leads_only_the_first_round():
    table = fight_with("adrenaline-surge", dice=[[1], [6]])
    assert table.current == "Ada"
    table.act("next-turn")
    table.act("next-turn")
    assert (table.world.fight.round, table.current) == (2, "Mook")


def test_combat_paralysis_halves_initiative_and_goes_last():
    assert order(fight_with("combat-paralysis")) == [("Mook", 11), ("Ada", 8)]


def test_toughness_defends_without_cover_and_a_perceptive_defender_with_intelligence():
    table = table_with("toughness", "perceptive-defender", intelligence=6)
    table.act("attack", "Mook", dice=[successes(4, 8)])
    table.reply(dice=[successes(4, 6)])
    assert table.said == ["A miss."]


def test_too_pretty_to_hit_takes_a_success_from_attackers():
    table = table_with("too-pretty-to-hit")
    table.act("quality-test", "Ada", dice=[successes(2, 4)])
    assert shown(table, "attack", "Mook") == "8 dice, −1 success"


def test_unsteady_hands_drop_the_weapon_and_are_always_disarmed():
    table = fight_with("unsteady-hands", PISTOL, dice=[[6], [1], successes(3, 7)])
    assert table["Ada"].effect("disarmed")
    table.act("pick-up", "Ada")
    table.act("disarm", "Mook")
    assert table["Ada"].effect("disarmed")


def test_ambushes_on_the_deaf_and_by_those_out_for_themselves():
    table = table_with("deaf", "out-for-myself", mook=build(intelligence=6))
    table.act("ambush")
    table.act("ambush", ambushers=["Ada"], dice=[successes(4, 6)])
    assert all(table[name].effect("surprised") for name in ("Ada", "Mook"))
    table.act("reputation", "Ada", stat="notoriety", betrayal=True)
    assert stat(table, "notoriety") == 2


def test_a_natural_athlete_runs_without_tiring():
    table = fight_with("natural-athlete", body=1)
    for _ in range(3):
        table.act("run", "Ada", by="Ada")
        table.act("next-turn")
        table.act("next-turn")
    assert not table["Ada"].fatigue


@pytest.mark.parametrize(
    ("quality", "healed"),
    [("amnesia", 2), ("combat-healer", 4), ("quick-healer", 6), ("creature-of-comfort=high", 0)],
)
def test_first_aid_in_a_fight(quality, healed):
    table = fight_with(quality, state={"harm": Harm(10), "lifestyle": "medium"})
    table.act("first-aid", "Mook", dice=[successes(3, 4)])
    assert table["Ada"].harm.hp_lost == 10 - healed


def test_will_to_live_helps_a_trauma_patch():
    table = fight_with("will-to-live", mook=build("gear/trauma-patch"))
    table.act("damage", "Ada", amount=9)
    table.act("first-aid", "Mook", patch=True, dice=[successes(2, 4)])
    assert (table["Ada"].harm.wound, table["Mook"].build.picks) == (3, ())


@pytest.mark.parametrize(("quality", "dice", "left"), [("deus-vult", 4, 6), ("insomnia", 3, 10)])
def test_a_nights_rest(quality, dice, left):
    table = table_with(quality, state={"harm": Harm(10, 2)})
    table.act("pass-time", dice=[successes(1, dice)])
    assert table["Ada"].harm == Harm(left, 1)


@pytest.mark.parametrize(("quality", "harm"), [("insomnia", Harm(stun=2)), ("asthma", Harm(2, worn_down=2))])
def test_fatigue_does_more(quality, harm):
    table = table_with(quality)
    table.act("tire", "Ada", stages=2)
    assert table["Ada"].harm == harm


def test_elemental_focus_resists_its_element_and_a_poisoner_adds_damage():
    table = table_with("elemental-focus=cold", "poisoner")
    table.act("damage", "Ada", kind="cold", amount=3)
    table.act("damage", "Mook", kind="poison", amount=3, poisoner=True)
    assert (table["Ada"].harm.hp_lost, table["Mook"].harm.hp_lost) == (1, 5)


@pytest.mark.parametrize(
    ("quality", "action", "values", "dice"),
    [
        ("bad-luck", "edge", {}, 1),
        ("aggressively-passive-aggressive", "test", {"test": "deceit"}, 4),
        ("prejudiced 2", "test", {"test": "deceit", "if_prejudice": True}, 2),
    ],
)
def test_a_failure_is_critical(quality, action, values, dice):
    table = table_with(quality)
    table.act(action, "Ada", dice=[successes(0, dice)], **values)
    assert table.said[0].startswith("A critical failure")


def test_a_daredevil_rolls_again_for_free():
    table = table_with("daredevil")
    table.act("test", "Ada", by="Ada", test="pistols", if_daring=True, throw="roll", dice=[successes(0, 8)])
    table.reply("boost", option="reroll", by="Ada", dice=[successes(1, 8)])
    table.answer_everything()
    assert (table.said, table["Ada"].karma) == (["Passed."], 0)


@pytest.mark.parametrize(
    ("quality", "dice", "said"),
    [
        ("analytical-mind", [successes(1, 4)], "It takes 30 minutes."),
        ("dim-bulb 2", [successes(1, 4)], "It takes 1 hour 8 minutes."),
        ("lack-of-focus", [[5]], "Ada gets bored, and gives up."),
    ],
)
def test_an_extended_test(quality, dice, said):
    table = table_with(quality)
    table.act("test", "Ada", test="hardware", minutes=60, dice=dice)
    assert table.said[0] == said


def test_figures_that_the_form_asks_for():
    assert shown(table_with("aips"), test="perception", noise=3) == "5 dice"
    assert (
        shown(table_with("creature-of-comfort=high", state={"lifestyle": "low"}), test="etiquette") == "6 dice"
    )
    assert shown(table_with("accident-prone"), test="automobiles", vision=1) == "2 dice"
    assert (
        shown(table_with(mook=build("subtle-driver")), "contest", test="perception", against_unnoticed=True)
        == "5 dice"
    )


def test_a_lightweight_needs_three_more_successes_after_another_drug():
    table = table_with("lightweight")
    table.act("test", "Ada", test="addiction", chaser=True, dice=[successes(3, 3)])
    assert table.said == ["Failed."]


def test_confidence_is_lost_on_a_glitch_and_can_be_regained():
    table = table_with("loss-of-confidence")
    table.act("test", "Ada", test="pistols", dice=[successes(0, 8)])
    assert shown(table, test="pistols") == "6 dice"
    table.act("regain-confidence", "Ada")
    assert shown(table, test="pistols") == "8 dice"


def test_a_pacifists_violence_costs_charisma_and_willpower():
    table = table_with("pacifist")
    table.act("attack", "Ada", aggression=True, dice=[successes(0, 4)])
    assert (stat(table, "charisma"), stat(table, "willpower")) == (3, 3)


def test_a_noted_liar_is_disbelieved_one_time_in_six():
    table = table_with("noted-liar")
    table.act("be-believed", "Ada", dice=[[1]])
    assert table.said == ["The contact does not believe a word."]


@pytest.mark.parametrize(
    ("quality", "nuyen"),
    [("day-job", 1800), ("dependents-regular-inconvenience", -1500), ("dependents-resource-drain", -2000)],
)
def test_three_weeks_of_wages_and_dependents(quality, nuyen):
    table = table_with(quality, state={"lifestyle": "low"})
    table.act("pass-time", amount=21)
    table.answer_everything()
    assert table["Ada"].nuyen == nuyen


@pytest.mark.parametrize(("answer", "nuyen", "job"), [("worked", 600, 1), ("absent", 0, 1), ("fired", 0, 0)])
def test_the_gm_says_whether_a_day_job_was_worked(answer, nuyen, job):
    table = table_with("day-job")
    start = table.world.clock
    table.act("pass-time", amount=7)
    table.choose(answer)
    assert (table["Ada"].nuyen, table["Ada"].build.quality("day-job")) == (nuyen, job)
    assert table.world.clock == start + WEEK


@pytest.mark.parametrize(
    ("quality", "switch", "asked", "unasked"),
    [
        ("blind", "visual", "first_aid", ("history", "perception", "automobiles", "willpower")),
        ("analytical-mind", "puzzle", "hardware", ("sneak", "deceit")),
        ("aggressively-passive-aggressive", "social", "performance", ("deceit", "sneak")),
    ],
)
def test_a_switch_is_only_on_the_tests_in_doubt(quality, switch, asked, unasked):
    def has_switch(table, test):
        return any(field.name == switch for field in table.form("test", "Ada", test=test).form.fields)

    assert [test for test in (asked, *unasked) if has_switch(table_with(quality), test)] == [asked]
    assert not has_switch(table_with(), asked)


@pytest.mark.parametrize(("visual", "pool"), [(False, "4 dice"), (True, "0 dice")])
def test_the_blind_lose_dice_when_a_test_needs_sight(visual, pool):
    assert shown(table_with("blind"), test="first_aid", visual=visual) == pool


@pytest.mark.parametrize("puzzle", [False, True])
def test_an_analytical_mind_learns_more_only_from_a_puzzle(puzzle):
    table = table_with("analytical-mind")
    table.act("test", "Ada", test="hardware", puzzle=puzzle, dice=[successes(1, 4)])
    assert ("much more" in table.said[-1]) == puzzle


@pytest.mark.parametrize("social", [False, True])
def test_contempt_spoils_a_performance_only_if_it_is_social(social):
    table = table_with("aggressively-passive-aggressive")
    table.act("test", "Ada", test="performance", social=social, threshold=2, dice=[successes(1, 4)])
    assert ("critical" in table.said[0]) == social


def test_a_nuisance_takes_a_quarter_and_a_dry_addiction_returns():
    table = table_with("dependents-nuisance", "dry-addiction", state={"lifestyle": "low", "nuyen": 500})
    table.act("pay-dependent", "Ada", by="Ada")
    table.act("pass-time", amount=5)
    assert (table["Ada"].nuyen, "craving" in log(table)) == (0, True)


def test_a_pipeline_pays_eight_percent():
    table = table_with("black-market-pipeline", skills={"negotiation": 3})
    table.act("fence", "Ada", worth=1000, pipeline=True)
    assert table["Ada"].nuyen == 240


def test_a_debt_is_half_as_much_again_and_hurts_until_it_is_paid():
    table = table_with("in-debt=ware/smartlink", "ware/smartlink", state={"draft": True, "started": False})
    table.act("finish-build", "Ada", by="Ada")
    table.act("miss-payment", "Ada")
    assert (table["Ada"].nuyen, table["Ada"].debt, stat(table, "hp")) == (46_000, 6000, 20)
    table.act("repay", "Ada", by="Ada")
    assert (table["Ada"].nuyen, table["Ada"].build.quality("in-debt"), stat(table, "hp")) == (40_000, 0, 25)


def test_edge_can_be_the_exceptional_attribute():
    fault = "Edge 7 is above its maximum of 6."
    assert fault in review(table_with(edge=7)).faults
    assert fault not in review(table_with("exceptional-attribute=edge", edge=7)).faults


def test_a_flashback_roots_and_a_severe_phobia_drives_away():
    table = fight_with("flashbacks 2", "phobia 3")
    table.act("quality-test", "Ada", quality="flashbacks", dice=[successes(4, 4)])
    with pytest.raises(IllegalError, match="flashback"):
        table.act("move", "Ada", by="Ada")
    table.act("quality-test", "Ada", quality="phobia", dice=[successes(3, 8)])
    for _ in range(4):
        assert table["Ada"].effect("fleeing")
        table.act("next-turn")
    assert not table["Ada"].effect("fleeing")


def test_a_barren_rats_goods_are_easier_to_hide_and_harder_to_find():
    table = table_with("barren-rat")
    assert shown(table, test="palming", if_concealing=True) == "9 dice"
    assert shown(table, "contest", "Mook", test="perception", against_frisking=True) == "7 dice"


def test_a_natural_athletes_gymnastics_help_an_agile_defender():
    assert (
        shown(table_with("agile-defender", "natural-athlete", skills={"gymnastics": 4}), test="dodge")
        == "6 dice"
    )
    assert shown(table_with("natural-athlete", skills={"gymnastics": 4}), test="dodge") == "3 dice"


def test_a_paraplegic_cannot_run_or_escape_by_the_legs():
    table = fight_with("paraplegic")
    assert shown(table, test="escape_artist", if_by_legs=True) == "0 dice"
    with pytest.raises(IllegalError, match="paraplegic"):
        table.act("run", "Ada", by="Ada")


def test_a_legal_addiction_costs_a_level_of_lifestyle():
    table = table_with("addiction", state={"nuyen": 20_000})
    table.act("lifestyle", "Ada", by="Ada", lifestyle="low", months=1, habit=True)
    assert (table["Ada"].lifestyle, table["Ada"].nuyen) == ("low", 20_000 - RULES.lifestyles["medium"].price)


def test_a_beaten_badass_loses_the_quality_and_gains_notoriety():
    table = table_with("biggest-badass-on-the-streets")
    table.act("lose-challenge", "Ada")
    assert (table["Ada"].build.picks, stat(table, "street_cred"), stat(table, "notoriety")) == ((), 0, 2)


def test_gremlins_spoil_every_other_test_with_a_computer():
    table = table_with("gremlins 3")
    table.act("test", "Ada", test="hardware", dice=[successes(1, 4)])
    table.act("test", "Ada", test="hardware")
    assert table.said == ["Gremlins: the machine does something else entirely."]
    assert "gremlins" not in fields(table, test="pistols")


def test_a_pacifist_is_asked_about_attack_spells_too():
    table = table_with("pacifist", "spells/mana-bolt", talent=Talent.MAGICIAN)
    table.act("cast", "Ada", aggression=True, dice=[successes(0, 4)])
    assert (stat(table, "charisma"), stat(table, "willpower")) == (3, 3)


def test_a_dealer_connection_needs_no_licence_for_a_drone():
    drone = next(f"drones/{key}" for key, row in RULES.drones.items() if row.legality == "licensed")
    spent = [budget(table_with(drone, *more), "Resource points")[0] for more in ([], ["dealer-connection"])]
    assert spent == [5, 3]


@pytest.mark.parametrize(("picks", "resistance", "strength"), [((), 7, 4), (("redliner",), 2, 6)])
def test_a_redliners_limbs_are_stronger_and_resist_less(picks, resistance, strength):
    table = table_with("ware/cyberarms", "ware/cyberlegs", *picks)
    assert (stat(table, "object_resistance"), stat(table, "strength")) == (resistance, strength)
    assert shown(table, test="object_resistance") == f"{resistance} dice"
    assert "object_resistance" not in fields(table_with())["test"].options


@pytest.mark.parametrize(
    ("picks", "dice", "result"),
    [
        ((), [successes(1, of=8)], "The details are understood."),
        ((), [successes(0, of=8)], "Only the basic ideas are grasped."),
        (("photographic-memory",), [], "Photographic Memory: every detail is understood."),
    ],
)
def test_speed_reading_takes_a_test_for_the_details_or_a_photographic_memory(picks, dice, result):
    table = table_with("speed-reading", *picks)
    table.act("speed-read", "Ada", by="Ada", dice=dice)
    assert (table.entry.title, table.said) == ("Ada reads 500 pages in 5 seconds", [result])

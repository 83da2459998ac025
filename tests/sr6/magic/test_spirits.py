import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.magic import talent
from shadowtable.rulesets.sr6.settings import Settings
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built, faces, gm_plays, mage

FIRE = "Fire spirit"


def summoned(by_player=False):
    table = Sr6Table(ann=built(tradition="charisma", magic=6, conjuring=5, willpower=5, charisma=5))
    dice = faces("24256562532", "2562223415", "2411135542")
    if by_player:
        table.act("summon", "Ann", by="Ann", kind="fire", force=5, dice=dice)
    else:
        gm_plays(table, "Ann", "Cal").act("summon", "Ann", kind="fire", force=5, dice=dice)
    return table


def test_a_player_summons_a_spirit_and_plays_it():
    table = summoned(by_player=True)
    spirit = table[FIRE]
    own = stats.of(table.world, spirit)
    assert (spirit.bond.owed, table.boxes("Ann"), table.seat("Ann").plays(spirit)) == (2, (0, 1), True)
    assert [own.ratings[name] for name in ("body", "reaction", "intuition")] == [6, 8, 6]
    assert (own.sizes.physical, len(spirit.build.picked("spirit_powers"))) == (11, 4)
    (planes,) = table.view("Ann").board
    assert (planes.style, planes.items[0].spot.who) == ("planes", (spirit.id,))
    table.act("materialize", FIRE, by="Ann")
    own = stats.of(table.world, table[FIRE])
    assert (own.initiative.value, own.initiative_dice.value) == (14, 2)


def test_only_a_materialized_spirit_can_be_shot_and_its_armor_is_hardened():
    table = summoned()
    assert table.id(FIRE) not in table.form("attack", "Bob").form.fields[0].options
    table.act("materialize", FIRE)
    assert stats.defense_rating(table.world, table[FIRE]).value == 11
    table.act("attack", "Bob", target=FIRE, dice=[successes(1, 8), successes(0, 14)])
    assert table.boxes(FIRE) == (0, 0)
    table.act("attack", "Bob", target=FIRE, dice=[successes(5, 8), successes(0, 14), *faces("364322")])
    assert table.boxes(FIRE) == (2, 0)


def test_a_fight_is_one_service_and_the_spirit_leaves_after_its_last():
    table = summoned()
    table.act("materialize", FIRE)
    table.act("start-fight", dice=[[1], [2], [3], [6, 6]])
    table.act(
        "spirit-power",
        FIRE,
        power="engulf-fire",
        target="Bob",
        dice=[successes(1, 12), successes(0, 8), successes(4, 4)],
    )
    assert (table.boxes("Bob"), table.statuses("Bob")) == ((4, 0), ["Burning 1", "Immobilized"])
    table.end_round(successes(4, 4), successes(4, 4))
    assert (table.boxes("Bob"), table[FIRE].bond.owed) == ((7, 0), 1)
    table.act("break-free", "Bob", dice=[successes(2, 6), successes(1, 11)])
    table.act("lift-effect", "Bob", effect="burning")
    assert table.statuses("Bob") == []
    table.act("end-fight")
    table.act("spirit-power", FIRE, power="fear", target="Bob", dice=[successes(2, 10), successes(0, 6)])
    assert (table.statuses("Bob"), len(table.world.characters)) == (["Panicked", "Frightened (a spirit)"], 3)


def test_a_spirit_stays_for_a_sunrise_and_a_sunset():
    table = summoned()
    table.act("pass-time", amount=21, unit="hours", activity="busy")
    assert len(table.world.characters) == 4
    table.act("pass-time", amount=1, unit="hours", activity="busy")
    assert len(table.world.characters) == 3


def test_banishing_wears_services_down_and_drains_twice():
    table = gm_plays(Sr6Table(ann=built(conjuring=5, willpower=5)), "Ann")
    table.act("add-spirit", kind="fire", services=2)
    table.act("banish", "Ann", dice=faces("613562513", "15544361", "341234534"))
    assert (table[FIRE].bond.owed, table.boxes("Ann")) == (1, (5, 0))
    table.act("banish", "Ann", dice=[successes(1, 8), successes(0, 8)])
    assert len(table.world.characters) == 3


def test_an_astral_blow_is_soaked_with_willpower():
    table = gm_plays(Sr6Table(ann=built(willpower=5, magic=5, logic=5), bob=built(logic=3)), "Ann")
    table.act("project", "Ann")
    table.act("perceive-astrally", "Bob")
    table.act("astral-strike", "Ann", dice=faces("452426654", "1626231", "2544"))
    assert (table.edge("Ann"), table.boxes("Bob"), table.statuses("Bob")) == (
        5,
        (4, 0),
        ["Perceiving astrally"],
    )
    assert (table.pool("Bob", "firearms"), table.pool("Bob", "sorcery"), table.pool("Ann", "defense")) == (
        5,
        7,
        0,
    )


def test_the_hazed_cannot_return_and_lose_essence():
    table = Sr6Table()
    table.act("project", "Ann", by="Ann")
    table.give("Ann", "hazed", lasts=11, unit="hours")

    def after(hours):
        table.act("pass-time", amount=hours, unit="hours")
        return talent.essence(table.world, table["Ann"])

    assert after(8) == 6
    with pytest.raises(IllegalError, match="Hazed"):
        table.act("return", "Ann", by="Ann")
    assert after(3) == 3
    table.act("return", "Ann", by="Ann")
    assert (talent.magic(table.world, table["Ann"]), after(3), table.statuses("Ann")) == (4, 6, [])
    table.act("project", "Ann", by="Ann")
    after(14)
    assert table["Ann"].dead


def test_projecting_moves_initiative_and_leaves_only_mana_spells():
    table = Sr6Table(ann=built("spells clout", "spells stunbolt", logic=6)).fight()
    table.act("project", "Ann", by="Ann", dice=[[2, 3]])
    assert (table.order()[0], table.left("Ann")) == (("Ann", 14 + 2 + 5), "0 Majors, 4 Minors")
    assert list(table.form("cast", "Ann").form.fields[0].options) == ["stunbolt"]


def test_assensing_tells_only_the_one_who_looks():
    table = Sr6Table()
    table.act("perceive-astrally", "Ann", by="Ann")
    table.act("assense", "Ann", by="Ann", target="Bob", dice=[successes(4, 8)])
    assert "Essence 6. Magic 4." in table.view("Ann").log[0][0].lines[0].text
    assert not table.view("Cal").log[0][0].lines


def test_an_attribute_boost_stops_at_the_augmented_maximum_and_ends_in_drain():
    powers = (
        Pick("powers", "attribute-boost", 2, "agility"),
        Pick("powers", "improved-physical-attribute", 2, "agility"),
    )
    table = gm_plays(
        Sr6Table(ann=built(*powers, talent=Talent.ADEPT, magic=5, willpower=3, agility=5)), "Ann"
    ).fight()
    table.act("adept-power", "Ann", dice=faces("4363166"))
    for _ in range(3):
        table.end_round()
        assert (table.pool("Ann", "firearms"), stats.value(table.world, table["Ann"], "agility")) == (13, 7)
    table.end_round(*faces("2153213"))
    assert (table.pool("Ann", "firearms"), table.boxes("Ann")) == (11, (0, 1))


def adept(*picks):
    return gm_plays(Sr6Table(ann=built(*picks, talent=Talent.ADEPT)), "Ann")


def test_killing_hands_and_a_weapon_focus_pass_a_spirits_armor():
    focus = Pick("foci", "weapon-focus", 2, "katana", "bonded")
    table = adept("powers killing-hands", "powers critical-strike", "weapons katana", focus)
    table.act("add-spirit", kind="fire", force=6)
    table.act("materialize", FIRE)
    miss = successes(0, 16)
    table.act("attack", "Ann", target=FIRE, weapon="unarmed", dice=[successes(1, 8), miss])
    assert table.boxes(FIRE) == (0, 0)
    table.act("adept-power", "Ann")
    table.act("attack", "Ann", target=FIRE, weapon="unarmed", dice=[successes(1, 8), miss, successes(0, 7)])
    assert table.boxes(FIRE) == (4, 0)
    table.act("focus", "Ann")
    table.act("attack", "Ann", target=FIRE, weapon="katana", dice=[successes(1, 10), miss[1:], successes(5, 7)])
    assert table.boxes(FIRE) == (5, 0)


def test_passive_powers_and_a_qi_focus():
    qi = Pick("foci", "qi-focus", 4, "combat-sense", "bonded")
    table = adept("powers improved-reflexes", "ware reaction-enhancers", "powers pain-resistance", qi)
    table.act("mark", "Ann", track="stun", marked=3)
    assert table.pool("Ann", "defense") == 9
    table.act("focus", "Ann")
    assert table.pool("Ann", "defense") == 11


def test_a_power_is_learned_within_the_points_and_given_up_when_magic_falls():
    table = Sr6Table(ann=built(Pick("powers", "improved-reflexes", 3), talent=Talent.ADEPT))
    learn = {"by": "Ann", "kind": "power", "power": "improved-ability-combat", "option": "firearms"}
    table.act("improve", "Ann", **learn)
    assert table.pool("Ann", "firearms") == 9
    with pytest.raises(IllegalError, match="power points"):
        table.act("improve", "Ann", **learn)
    table.act("buy", "Ann", table="ware", key="datajack")
    table.choose("improved-reflexes:", by="Ann")
    assert table["Ann"].build.has("powers", "improved-reflexes").level == 2


# What 3 hits at Force 6 leave on someone who rolls none: boxes, and statuses but for Bleeding and Prone.
POWERS = {
    "flame": ((9, 0), {"Burning 3"}),
    "frost": ((9, 0), {"Chilled"}),
    "lightning": ((9, 0), {"Zapped"}),
    "acid": ((9, 0), {"Corrosive 3"}),
    "engulf-air": ((0, 11), {"Immobilized", "Fatigued I"}),
    "engulf-earth": ((11, 0), {"Immobilized", "Fatigued I"}),
    "engulf-fire": ((11, 0), {"Immobilized", "Burning 3"}),
    "engulf-water": ((0, 11), {"Immobilized", "Fatigued I", "Wet"}),
    "claws": ((7, 0), set()),
    "venom": ((7, 0), {"Poisoned 6", "Dazed"}),
    "noxious-breath": ((0, 6), {"Dazed", "Nauseated"}),
    "fear": ((0, 0), {"Panicked", "Frightened (a spirit)"}),
    "confusion": ((0, 0), {"Confused 3", "Dazed"}),
    "binding": ((0, 0), {"Immobilized"}),
}
SETTINGS = Settings.of({})


def uses(power):
    kind = next(each for each in SETTINGS.spirits.values() if power in (*each.powers, *each.optional))
    table = gm_plays(Sr6Table(ann=built(body=8, willpower=8)), "Ann")
    table.act("add-spirit", kind=kind.key, force=6, **{f"powers_{kind.key}": power * (power in kind.optional)})
    table.act("materialize", kind.name)
    table.dice.ahead = successes(3, 80)
    table.act("spirit-power", kind.name, power=power, target="Ann")
    return table


@pytest.mark.parametrize("power", sorted(SETTINGS.spirit_powers.keys() - {"innate-spell"}))
def test_every_power_of_a_spirit_lands(power):
    table = uses(power)
    assert (table.boxes("Ann"), {*table.statuses("Ann")} - {"Bleeding", "Prone"}) == POWERS[power]


def test_a_spirit_that_drops_its_form_lets_the_engulfed_go():
    table = uses("engulf-air")
    table.act("materialize", "Air spirit")
    assert "Immobilized" not in table.statuses("Ann")


def test_an_innate_spell_is_a_service_that_lasts_while_it_is_sustained():
    table = mage("armor")
    table.act(
        "summon", "Ann", kind="kin", force=3, powers_kin="innate-spell", dice=[successes(1, 9), successes(0, 6)]
    )
    table.act("materialize", "Kin spirit")
    table.act("cast", "Kin spirit", target="Cal", dice=[successes(2, 6), successes(6, 6)])
    assert (table["Kin spirit"].bond.owed, table.statuses("Cal")) == (0, ["Armor 2"])
    table.act("drop", "Kin spirit")
    assert (len(table.world.characters), table.statuses("Cal")) == (3, [])


def test_a_spirit_that_only_stands_by_in_a_fight_is_paid_nothing():
    table = summoned()
    table.act("start-fight", dice=[[1], [2], [3], [6, 6, 6]])
    table.end_round()
    table.act("end-fight")
    assert table[FIRE].bond.owed == 2


@pytest.mark.parametrize("blow", ["attack", "astral-strike"])
def test_its_first_blow_costs_the_service_and_later_ones_nothing(blow):
    table = summoned()
    table.dice.then_random = True
    table.act(*(("materialize", FIRE) if blow == "attack" else ("perceive-astrally", "Bob")))
    table.act("start-fight")
    table.answer_everything()
    owed = [table[FIRE].bond.owed]
    for _ in range(2):
        table.act("mark", "Bob", track="physical", marked=0)
        table.act(blow, FIRE, target="Bob")
        table.answer_everything()
        owed.append(table[FIRE].bond.owed)
    assert owed == [2, 1, 1]


@pytest.mark.parametrize(("resisted", "sequel"), [(3, []), (2, ["Takes 1 stun"])])
def test_a_summoning_leads_with_what_came(resisted, sequel):
    table = gm_plays(Sr6Table(ann=built(magic=6, conjuring=5, willpower=5, logic=5)), "Ann")
    table.act("summon", "Ann", force=5, dice=[successes(4, 11), successes(3, 10), successes(resisted, 10)])
    assert [line.verdict for line in table.entry.lines if line.verdict] == ["Comes: 1 service", *sequel]


def test_a_spirit_does_not_stay_for_a_summoner_whom_the_drain_fells():
    table = gm_plays(Sr6Table(ann=built(magic=6, conjuring=5, willpower=5, logic=5)), "Ann")
    table.act("mark", "Ann", track="stun", marked=10)
    table.act("summon", "Ann", force=5, dice=[successes(4, 8), successes(3, 10), successes(0, 7)])
    assert (len(table.world.characters), table.said[-1]) == (3, "Ann falls unconscious.")


def test_nobody_sustains_or_perceives_through_a_night():
    table = mage("armor")
    table.dice.ahead = [5] * 40
    table.act("cast", "Ann", spell="armor")
    table.act("perceive-astrally", "Ann")
    table.act("pass-time", amount=1, unit="hours")
    assert {"Sustaining Armor", "Perceiving astrally"} < set(table.statuses("Ann"))
    table.act("pass-time", amount=8, unit="hours")
    assert table.statuses("Ann") == []

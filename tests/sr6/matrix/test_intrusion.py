import pytest

from shadowtable.campaign.founding import demo_campaign
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Ground
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.matrix import overwatch, persona
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.system import SYSTEM
from shadowtable.simulation.matchups import attack_odds, marginal
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built, faces, gm_plays

HOST = "node-vault"
DECK = Pick(
    "devices",
    "own-deck",
    own={
        "name": "Deck",
        "rating": 3,
        "attack": 5,
        "sleaze": 7,
        "data_processing": 4,
        "firewall": 5,
        "slots": 4,
    },
)
TABLES = Settings.of({})


def decker(*programs, rating=2, ic=(), player=False, **ratings):
    """Ann hacks with 11 dice. At rating 2 the host has Data Processing 4 and Firewall 5."""
    picks = (DECK, *(f"programs {key}" for key in programs))
    table = Sr6Table(ann=built(*picks, talent=Talent.MUNDANE, cracking=6, logic=5, **ratings))
    table = table if player else gm_plays(table, "Ann")
    table.act("add-node", name="Vault", rating=rating, ic=list(ic))
    if programs:
        table.act("configure", "Ann", running=list(programs))
    return table


def hack(table, key, *dice, target=HOST, **values):
    table.act("hack", "Ann", hack=key, target=target, dice=dice, **values)


def score(table):
    return overwatch.score(table["Ann"])


def hunted(kind, mode="hot", **options):
    """A host of rating 4 has launched this IC at Ann, who has User access."""
    table = decker("toolbox", rating=4, ic=[kind], body=3, **options)
    table.act("matrix-mode", "Ann", mode=mode)
    hack(table, "brute-force", successes(1, 9), successes(0, 14))
    return table, list(table.world.characters)[-1]


def test_brute_force_straight_to_admin_draws_overwatch_each_round():
    table = decker().fight()
    hack(table, "brute-force", *faces("532326564", "154233356312"), leap=True)
    assert (table["Ann"].persona.access[HOST].level, score(table), table.edge("Ann")) == (2, 3, 4)
    for _ in range(3):
        table.end_round()
    assert (score(table), table.world.nodes[HOST].alarmed) == (12, True)


def test_a_backdoor_gives_admin_that_draws_none():
    table = decker()
    hack(table, "probe", *faces("52656234336", "1236221263"))
    hack(table, "backdoor", *faces("44634256215145", "6663412613"))
    table.fight()
    for _ in range(3):
        table.end_round()
    assert (table["Ann"].persona.access[HOST].level, score(table), table.world.nodes[HOST].alarmed) == (
        2,
        6,
        False,
    )


def test_black_ic_hurts_the_deck_and_the_hacker():
    table, ic = hunted("black")
    table.act("ic-attack", ic, dice=faces("53651361", "216364134", "34455", "2215"))
    assert (table["Ann"].device(DECK.key).damage, table.boxes("Ann")) == (4, (5, 0))
    assert (persona.damage_penalty(table.world, table["Ann"]), "Bleeding" in table.statuses("Ann")) == (
        -1,
        True,
    )
    own = stats.of(table.world, table[ic])
    assert (own.sizes.physical, own.initiative.value, own.initiative_dice.value) == (12, 12, 3)


def test_a_virus_and_held_access_bring_convergence():
    table = decker()
    table.act("matrix-mode", "Ann", mode="cold")
    hack(table, "brute-force", successes(1, 9), successes(0, 12), leap=True)
    table.act("set-overwatch", "Ann", score=35)
    table.give("Ann", "cybervirus", dice=[[6]])
    table.act("start-fight", dice=[[6, 6], [4], [1]])
    assert score(table) == 36
    hack(table, "snoop", successes(2, 11), [3, 4, 4, 6, 4, 4, 2, 2, 2])
    assert score(table) == 37
    table.end_round(*faces("5646"), [1])
    dazed = table["Ann"].effect("dazed")
    assert (table["Ann"].device(DECK.key).damage, table.boxes("Ann"), table["Ann"].persona.access) == (
        10,
        (0, 0),
        {},
    )
    assert (round((dazed.ends - table.world.clock) / 60_000), table["Ann"].effect("vr")) == (6, None)


AFTERWARDS = {
    "acid": "Firewall −2",
    "binder": "Data Processing −2",
    "jammer": "Attack −2",
    "marker": "Sleaze −2",
    "tar-baby": "Link-locked",
    "blaster": "Link-locked",
    "cerebropathic": "Cerebropathy 2",
    "psychotropic": "Psychotropic Conditioning (Brand Loyalty)",
    "infection": "Cybervirus I (Deck)",
}


@pytest.mark.parametrize(
    "row", [each for each in TABLES.ic.values() if each.key != "patrol"], ids=lambda row: row.key
)
def test_every_ic_lands(row):
    table, ic = hunted(row.key, "cold")
    table.dice.ahead = [*successes(2, 8), *[2] * 30]
    table.act("ic-attack", ic)
    ann = table["Ann"]
    assert (ann.device(DECK.key).damage, table.boxes("Ann")) == (
        6 * row.matrix_damage,
        (0, 6 * bool(row.biofeedback)),
    )
    assert row.key not in AFTERWARDS or AFTERWARDS[row.key] in table.statuses("Ann")
    assert (ann.persona.crashed == ("toolbox",), not ann.persona.access) == (
        row.key == "crash",
        row.key == "scramble",
    )
    assert "sychotropic" not in str(regions(table.view("Cal")))


def test_only_jacking_out_escapes_a_link_lock_and_the_ic_then_leaves():
    table, ic = hunted("tar-baby")
    table.act("ic-attack", ic, dice=[successes(1, 8), successes(0, 10)])
    assert "link-locked" in table.form("reboot", "Ann").form.warnings[0]
    table.act("jack-out", "Ann", dice=[successes(1, 8), successes(2, 10)])
    assert table["Ann"].effect("vr")
    table.act("jack-out", "Ann", dice=[successes(3, 8), successes(2, 10), successes(1, 4)])
    assert (table.boxes("Ann"), table.statuses("Ann"), ic in table.world.characters) == (
        (2, 0),
        ["Dazed"],
        False,
    )


def test_a_data_spike_destroys_ic():
    table, ic = hunted("killer")
    hack(table, "data-spike", successes(9, 9), successes(0, 13), successes(0, 7), target=ic)
    assert ic not in table.world.characters


def test_a_player_breaks_in_and_takes_a_file_by_the_buttons_alone():
    table = decker(player=True)
    table.act("add-file", name="Ledger", contents="It was the butler.", encryption=1)
    table.act("add-node", name="Back room", known=False)

    def press(spot, *dice):
        (network,) = table.view("Ann").board
        assert (network.style, "Back room" in str(network)) == ("network", False)
        button = network.items[spot].button
        table.act(button.action, "Ann", by="Ann", dice=dice, **button.values)

    assert table.view("Ann").moves[0].label == "Probe"
    press(0, successes(2, 11), successes(1, 10))
    press(0, successes(2, 12), successes(1, 10))
    press(0)
    press(1, successes(1, 11), successes(0, 2))
    press(1, successes(1, 9), successes(0, 8))
    assert "butler" in str(table.view("Ann").log[0][0].lines)
    assert "butler" not in str(regions(table.view("Cal")))
    assert (score(table), "Overwatch Score" in str(regions(table.view("Ann")))) == (2, False)
    assert ["Overwatch 2" in str(regions(table.view(seat))) for seat in (None, "Ann")] == [True, False]
    table.act(
        "hack", "Ann", by="Ann", hack="perceive", target="silent", dice=[successes(1, 8), successes(0, 12)]
    )
    assert table.world.nodes["node-back-room"].known


def test_a_data_bomb_goes_off_unless_it_is_disarmed():
    table = decker()
    table.act("grant-access", "Ann")
    table.act("add-file", name="Bait", bomb=2)
    hack(table, "disarm-bomb", successes(1, 11), successes(1, 4), successes(1, 5), target=f"{HOST}/bait")
    assert (table["Ann"].device(DECK.key).damage, table.world.nodes[HOST].files["bait"].bomb) == (3, 0)
    table.act("repair-device", "Ann", dice=[successes(2, 9), successes(1, 8)])
    assert table["Ann"].device(DECK.key).damage == 0


def test_programs_change_an_attack_and_add_to_overwatch():
    table = decker("blackout", "lockdown", "baby-monitor")
    table.act("matrix-mode", "Bob", mode="hot")
    hack(table, "data-spike", successes(2, 9), successes(1, 2), successes(0, 4), target="Bob")
    assert (table.boxes("Bob"), table.statuses("Bob")[-1], table.edge("Ann")) == ((0, 4), "Link-locked", 5)
    assert (score(table), table["Ann"].effect("overwatch").secret) == (2, False)


def test_taking_a_figure_swaps_two_but_not_under_hacked_access():
    table = decker(player=True)
    table.act("configure", "Ann", by="Ann", matrix_attack="sleaze")
    assert list(persona.figures(table.world, table["Ann"]).values()) == [7, 5, 4, 5]
    hack(table, "brute-force", successes(1, 11), successes(0, 10))
    with pytest.raises(IllegalError, match="fixed while hacked"):
        table.act("configure", "Ann", by="Ann", sleaze="sleaze")
    with pytest.raises(IllegalError, match="no connection"):
        table.act("hack", "Ann", by="Ann", hack="snoop", noise=5)


def test_patrol_ic_looks_each_minute_in_secret():
    table = decker(ic=["patrol"], player=True)
    table.act("enter-host", "Ann", by="Ann")
    table.act("pass-time", amount=2, unit="minutes", dice=[successes(0, 4), successes(2, 4), successes(1, 11)])
    assert (table.world.nodes[HOST].alarmed, "Patrol" in str(table.view("Ann").log)) == (True, False)


def technomancer(*forms):
    ann = built(*forms, talent=Talent.TECHNOMANCER, resonance=5, tasking=6, logic=5)
    table = gm_plays(Sr6Table(ann=ann), "Ann")
    table.act("add-node", name="Vault", rating=2, ic=[])
    return table


def test_a_sprite_is_compiled_and_registered():
    table = technomancer()
    table.act("compile", "Ann", kind="fault", level=4, dice=faces("55564331631", "16523446", "114144416"))
    sprite = table["Fault sprite"]
    own = stats.of(table.world, sprite)
    assert (sprite.bond.owed, table.boxes("Ann"), table.world.queue[0].at - table.world.clock) == (
        2,
        (0, 2),
        8 * 3_600_000,
    )
    assert list(persona.figures(table.world, sprite).values()) == [7, 4, 5, 6]
    assert (own.initiative.value, own.initiative_dice.value) == (9, 4)
    table.act("register", "Ann", dice=[successes(2, 11), successes(0, 8), successes(2, 9)])
    table.act("hack", sprite.name, hack="brute-force", target=HOST, dice=[successes(1, 8), successes(0, 10)])
    assert (table[sprite.name].bond.owed, table.world.queue) == (3, ())
    table.act("decompile", "Ann", target=sprite.name, dice=[successes(3, 11), successes(0, 9), successes(2, 9)])
    assert len(table.world.characters) == 3


def test_forms_change_figures_while_they_are_sustained():
    table = technomancer(
        Pick("forms", "diffusion", option="firewall"), "forms cleaner", "forms resonance-spike"
    )
    table.act(
        "thread",
        "Ann",
        form="diffusion:firewall",
        target=HOST,
        dice=[successes(3, 9), successes(1, 10), successes(4, 9)],
    )
    hack(table, "brute-force", successes(4, 7), successes(3, 6))
    table.act("drop", "Ann")
    table.act("thread", "Ann", form="cleaner", dice=[successes(3, 9), successes(2, 9)])
    assert score(table) == 3 + 1 - 3 + 1
    table.act(
        "thread",
        "Ann",
        form="resonance-spike",
        target="Bob",
        dice=[successes(3, 9), successes(0, 5), successes(1, 9)],
    )
    assert (table["Bob"].device("commlink").damage, table.boxes("Ann")) == (3, (0, 3))


def test_reconfiguring_in_vr_moves_initiative_with_data_processing():
    table = decker("armor")
    table.act("matrix-mode", "Ann", mode="hot")
    table.act("start-fight", dice=[[1, 1, 1], [1], [2]])
    table.act("configure", "Ann", data_processing="sleaze")
    table.act("matrix-mode", "Ann", mode="cold", dice=[[2]])
    assert dict(table.order())["Ann"] == 4 + 7 + 3 - 2


def test_a_simulated_hacker_and_ic_fight_each_other():
    table, ic = hunted("black")
    table.act("start-fight", who=["ann", ic], dice=[[1, 1, 1], [2, 2, 2]])
    assert SYSTEM.tactic(table.world, table[ic], [table["Ann"]], Ground()).action == "ic-attack"
    table.act("next-turn")
    assert SYSTEM.tactic(table.world, table["Ann"], [table[ic]], Ground()).order.hack.key == "data-spike"


@pytest.mark.parametrize(("attacker", "way"), [("patch", "data-spike"), ("juniper", "spell-flamestrike")])
def test_the_demos_decker_and_mage_have_exact_odds(attacker, way):
    form = Form(GM, {"attacker": attacker, "with": way}, showing=True)
    odds = attack_odds(form, "sr6", demo_campaign("sr6").world)
    assert sum(odds.values()) == 1
    assert 0 < marginal(odds, "hit")[True] < 1


def test_a_player_gets_only_the_verdict_of_a_hosts_defence():
    table = decker(player=True)
    hack(table, "brute-force", successes(3, 9), successes(2, 10))
    defence = table.view("Ann").log[0][0].cards[1]
    assert (defence.verdict, defence.dice, defence.numbers) == ("2 hits", (), ())
    assert len(table.entry.cards[1].dice) == 10


def test_a_data_bomb_spares_whoever_set_it():
    table = decker(player=True)
    table.act("add-file", name="Bait")
    for who in ("Ann", "Bob"):
        table.act("grant-access", who)
    hack(table, "set-bomb", successes(1, 9), successes(1, 4), target=f"{HOST}/bait")
    assert table.verdicts() == ["It holds"]
    hack(table, "set-bomb", successes(3, 9), successes(1, 4), target=f"{HOST}/bait")
    hack(table, "edit-file", successes(1, 9), successes(0, 8), target=f"{HOST}/bait")
    assert ["Data bomb 2" in str(table.view(who).board) for who in ("Ann", "Cal")] == [True, False]
    table.act("hack", "Bob", hack="edit-file", dice=[successes(1, 8), successes(0, 8), successes(0, 1)])
    assert (table["Ann"].device(DECK.key).damage, table["Bob"].device("commlink").damage) == (0, 4)


def test_a_spoofed_drone_holds_its_fire():
    table = decker()
    table.act("add-vehicle", vehicle="steel-lynx-combat-drone", name="Lynx", weapon="ak-97")
    hack(table, "spoof", successes(2, 11), successes(0, 8), target="Lynx")
    assert "no order to attack" in table.form("attack", "Lynx").form.warnings[0]


def test_a_spike_on_a_drone_is_called_matrix_damage():
    table = decker()
    table.act("add-vehicle", vehicle="steel-lynx-combat-drone", name="Lynx")
    table.dice.then_random = True
    hack(table, "data-spike", [6] * 11, [1] * 10, target="Lynx")
    boxes = table["Lynx"].monitor.physical
    assert f"Lynx takes {boxes} boxes of Matrix damage." in table.said
    assert f"{boxes} Matrix damage" in table.verdicts()
    assert "stun" not in " ".join([*table.said, *table.verdicts()]).lower()


def test_a_spike_on_a_living_persona_is_matrix_damage_that_lands_as_stun():
    table = Sr6Table(ann=built(DECK, talent=Talent.MUNDANE), bob=built(talent=Talent.TECHNOMANCER, resonance=4))
    gm_plays(table, "Ann").dice.then_random = True
    hack(table, "data-spike", [6] * 8, [1] * 10, target="Bob")
    assert f"Bob takes {table['Bob'].monitor.stun} boxes of Matrix damage, as Stun." in table.said


def test_a_spike_never_opens_on_a_teammate():
    table = Sr6Table(ann=built(DECK, talent=Talent.MUNDANE), bob=built())
    assert "no foe is in sight" in table.form("hack", "Ann", hack="data-spike").problem
    assert not table.form("hack", "Ann", hack="data-spike", target="Cal").problem
    looking = table.form("hack", "Ann", hack="perceive", target="Cal").form.pins
    assert "no foe is in sight" in table.form("hack", "Ann", hack="data-spike", **looking).problem


def test_a_jammer_and_a_data_tap_change_a_hack():
    table = Sr6Table(
        ann=built(DECK, "gear data-tap", talent=Talent.MUNDANE), bob=built(Pick("gear", "jammer-area", 3))
    )
    table.act("add-node", name="Vault")
    table.act("use", "Bob")
    pools = (
        table.form("hack", "Ann", hack="probe", **values).form.forecasts[0].dice.dice
        for values in ({}, {"fitting": "data-tap"}, {"jammed": True})
    )
    assert list(pools) == [8, 9, 5]


def test_a_mirrored_persona_adds_to_defense_and_a_pulse_storm_to_noise():
    table = technomancer("forms mirrored-persona", "forms pulse-storm")
    table.act("thread", "Ann", form="mirrored-persona", dice=[successes(3, 9), successes(3, 9)])
    table.act("hack", "Bob", hack="perceive", target="Ann", dice=[successes(1, 8), successes(2, 8 + 3)])
    dice = [successes(2, 7), successes(0, 5), successes(3, 9)]
    table.act("thread", "Ann", form="pulse-storm", target="Bob", dice=dice)
    assert table.form("hack", "Bob", hack="search").form.forecasts[0].dice.dice == 8 - 2


def test_a_static_bomb_shakes_off_a_host_and_its_ic():
    table = technomancer("forms static-bomb")
    table.act("edit-node", **{f"{HOST}.ic": "killer"})
    hack(table, "brute-force", successes(1, 9), successes(0, 10))
    assert len(table.world.characters) == 4
    resisted = [successes(0, 10), successes(3, 5), successes(1, 10)]
    table.act("thread", "Ann", dice=[successes(2, 9), *resisted, successes(6, 9)])
    assert (len(table.world.characters), table.world.nodes[HOST].alarmed) == (3, False)
    assert "bob" not in table["Ann"].persona.hiding_from
